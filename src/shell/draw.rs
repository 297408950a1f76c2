//! The boxed grid.

use gridmill::Location;

use super::game::Position;

#[derive(Clone, Copy)]
enum Role {
    Clue,
    Entry,
    Clash,
}

impl Role {
    /// Three columns wide. Without color, the marks around a digit tell the roles apart.
    fn paint(self, digit: impl std::fmt::Display, has_color: bool) -> String {
        match (self, has_color) {
            (Self::Clue, false) => format!(" {digit} "),
            (Self::Entry, false) => format!("({digit})"),
            (Self::Clash, false) => format!("*{digit}*"),
            (Self::Clue, true) => format!(" \x1b[1m{digit}\x1b[0m "),
            (Self::Entry, true) => format!(" \x1b[36m{digit}\x1b[0m "),
            (Self::Clash, true) => format!("\x1b[1;31m*{digit}*\x1b[0m"),
        }
    }
}

pub fn grid(position: &Position, has_color: bool) -> String {
    let clashing: Vec<Location> =
        position.board.conflicts().flat_map(|clash| [clash.first, clash.second]).collect();
    let cell = |location: Location| {
        let role = match position.clues.get(location) {
            _ if clashing.contains(&location) => Role::Clash,
            Some(_) => Role::Clue,
            None => Role::Entry,
        };
        position.board.get(location).map_or(" . ".to_owned(), |digit| role.paint(digit, has_color))
    };
    let cells: Vec<String> = Location::all().map(cell).collect();
    let rule = |[left, middle, right]: [char; 3]| {
        let bar = "─".repeat(9);
        format!("   {left}{bar}{middle}{bar}{middle}{bar}{right}")
    };

    let mut lines = vec!["    c1 c2 c3  c4 c5 c6  c7 c8 c9".to_owned()];
    for (index, row) in cells.chunks(9).enumerate() {
        if index % 3 == 0 {
            lines.push(rule(if index == 0 {
                ['┌', '┬', '┐']
            } else {
                ['├', '┼', '┤']
            }));
        }
        let stacks: Vec<String> = row.chunks(3).map(<[String]>::concat).collect();
        lines.push(format!("r{} │{}│", index + 1, stacks.join("│")));
    }
    lines.push(rule(['└', '┴', '┘']));
    let keys = [(Role::Clue, "clue"), (Role::Entry, "entry"), (Role::Clash, "clash")];
    let legend = keys.map(|(role, word)| role.paint(word, has_color));
    lines.push(format!("    {}  {} empty", legend.join(" "), 81 - position.board.clue_count()));
    lines.join("\n")
}
