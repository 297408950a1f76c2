//! The boxed grid.

use gridmill::GridLocation;

use super::cells::symbol;
use super::game::Position;

#[derive(Clone, Copy)]
enum Role {
    Clue,
    Entry,
    Clash,
    Marks,
    Empty,
}

impl Role {
    /// Two columns wider than the text. Without color, the signs around it tell the roles apart.
    fn paint(self, text: &str, has_color: bool) -> String {
        match (self, has_color) {
            (Self::Clue, false) | (Self::Empty, _) => format!(" {text} "),
            (Self::Entry, false) => format!("({text})"),
            (Self::Clash, false) => format!("*{text}*"),
            (Self::Marks, false) => format!("{{{text}}}"),
            (Self::Clue, true) => format!(" \x1b[1m{text}\x1b[0m "),
            (Self::Entry, true) => format!(" \x1b[36m{text}\x1b[0m "),
            (Self::Clash, true) => format!("\x1b[1;31m*{text}*\x1b[0m"),
            (Self::Marks, true) => format!("\x1b[2m{{{text}}}\x1b[0m"),
        }
    }
}

pub fn grid(position: &Position, has_color: bool) -> String {
    let (cells, shape) = (cells(position), position.board.shape());
    let (size, width) = (shape.size(), shape.box_columns());
    let margin = format!("r{size}").len();
    // A column is as wide as its longest list of pencil marks.
    let widths = Vec::from_iter((0..size).map(|column| {
        cells[column..]
            .iter()
            .step_by(size)
            .map(|(_, text)| text.len())
            .fold(margin - 1, usize::max)
    }));
    let across = |between: &str, part: &dyn Fn(usize) -> String| {
        let stacks = (0..size)
            .step_by(width)
            .map(|first| (first..first + width).map(part).collect::<String>());
        Vec::from_iter(stacks).join(between)
    };
    let rule = |[left, middle, right]: [&str; 3]| {
        format!(
            "{:margin$} {left}{}{right}",
            "",
            across(middle, &|column| "─".repeat(widths[column] + 2))
        )
    };

    let heading = |column: usize| format!("c{:<1$}", column + 1, widths[column] + 1);
    let mut lines = vec![
        format!("{:margin$}  {}", "", across(" ", &heading).trim_end()),
        rule(["┌", "┬", "┐"]),
    ];
    for (index, row) in cells.chunks(size).enumerate() {
        let cell = |column: usize| {
            let (role, text) = &row[column];
            role.paint(text, has_color) + &" ".repeat(widths[column] - text.len())
        };
        lines.extend((index > 0 && index % shape.box_rows() == 0).then(|| rule(["├", "┼", "┤"])));
        lines.push(format!("{:margin$} │{}│", format!("r{}", index + 1), across("│", &cell)));
    }
    lines.push(rule(["└", "┴", "┘"]));
    let keys = [
        (Role::Clue, "clue"),
        (Role::Entry, "entry"),
        (Role::Clash, "clash"),
        (Role::Marks, "marks"),
    ];
    let legend = keys.map(|(role, word)| role.paint(word, has_color));
    lines.push(format!("    {}  {} empty", legend.join(" "), position.empty_count()));
    lines.join("\n")
}

fn cells(position: &Position) -> Vec<(Role, String)> {
    let clashing: Vec<(usize, usize)> =
        position.board.conflicts().flat_map(|clash| [clash.first, clash.second]).collect();
    let cell = |location: GridLocation| match position.board.at(location).map(symbol) {
        Some(digit) if clashing.contains(&(location.row(), location.column())) => {
            (Role::Clash, digit.to_string())
        }
        Some(digit) if position.clues.at(location).is_some() => (Role::Clue, digit.to_string()),
        Some(digit) => (Role::Entry, digit.to_string()),
        None => position
            .marks_text(location)
            .map_or((Role::Empty, ".".into()), |marks| (Role::Marks, marks)),
    };
    position.board.locations().map(cell).collect()
}
