//! The shell's commands, and how they are typed.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use gridmill::logic::Difficulty;
use gridmill::{Grid, GridLocation, Shape};

use super::cells::{Digits, digit, digits, location, range_of_digits};

#[derive(PartialEq, Debug)]
pub enum Command {
    Help(Option<String>),
    Load { file: String, number: usize },
    Preset(Option<String>),
    New { difficulty: Option<Difficulty>, seed: Option<u64>, shape: Shape },
    Show,
    Candidates(Option<GridLocation>),
    Set { location: GridLocation, digit: u8, is_forced: bool },
    Clear(GridLocation),
    Mark(GridLocation, Digits),
    Unmark(GridLocation, Digits),
    Check,
    Hint(Detail),
    Step,
    Deduce,
    Solve,
    Undo,
    Redo,
    Restart,
    Save { file: String, is_forced: bool },
    Quit,
}

/// How much a hint gives away.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Detail {
    Technique,
    Region,
    Everything,
}

/// Each command's name, its arguments and what it does.
pub const MANUAL: [(&str, &str, &str); 20] = [
    ("new", "[LEVEL [SEED]] [6x6]", "make a puzzle: easy, medium, hard or expert"),
    ("preset", "[NAME]", "start a built-in puzzle, or list them"),
    ("load", "FILE [N]", "start puzzle N of a file, or a typed puzzle"),
    ("show", "", "draw the board"),
    ("candidates", "[r1c1]", "show the candidates of all cells, or of one"),
    ("set", "r1c1 5", "write 5 in row 1, column 1; r1c1 5 will do; ! allows a clash"),
    ("clear", "r1c1", "rub out an entry"),
    ("mark", "r1c1 357", "pencil in some digits"),
    ("unmark", "r1c1 [35]", "rub out those pencil marks, or all of the cell's"),
    ("check", "", "look for clashes and wrong entries"),
    ("hint", "[technique|region]", "tell the next deduction, or only what or where it is"),
    ("step", "", "make the next deduction"),
    ("deduce", "", "go as far as logic does"),
    ("solve", "", "use logic, then search"),
    ("undo", "", "take back the last change"),
    ("redo", "", "make it again"),
    ("restart", "", "go back to the clues"),
    ("save", "FILE", "write the game, for load to go on with"),
    ("help", "[COMMAND]", "list these commands, or one"),
    ("quit", "", "leave; so does Ctrl-D"),
];

impl Command {
    /// `None` for a blank line or a comment. `size` is that of the board.
    pub fn parse(line: &str, size: usize) -> Result<Option<Self>> {
        let line = line.trim();
        if line.is_empty() || line.starts_with('#') {
            return Ok(None);
        }
        let (name, rest) = match line.split_once(char::is_whitespace).unwrap_or((line, "")) {
            _ if is_move(line) => ("set", line),
            parts => parts,
        };
        let (name, rest) = (name.to_lowercase(), rest.trim());
        let (unforced, is_forced) =
            rest.strip_suffix('!').map_or((rest, false), |rest| (rest.trim(), true));
        let words: Vec<&str> =
            unforced.split([' ', '\t', '=']).filter(|word| !word.is_empty()).collect();
        Ok(Some(match (name.as_str(), &words[..]) {
            ("help" | "?", _) => Self::Help(words.first().map(|topic| topic.to_lowercase())),
            ("load", [_, ..]) => load(rest)?,
            ("preset", [] | [_]) => Self::Preset(words.first().map(|name| name.to_lowercase())),
            ("new", [] | [_] | [_, _] | [_, _, _]) => new(&words)?,
            ("show", []) => Self::Show,
            ("candidates", []) => Self::Candidates(None),
            ("candidates", [cell]) => Self::Candidates(Some(location(cell, size)?)),
            ("set", [cell]) => bail!("Which digit? Type, say, set {} 5.", location(cell, size)?),
            ("set", [cell, value]) => {
                let location = location(cell, size)?;
                let digit = digit(value, size).with_context(|| {
                    format!("{location} cannot hold {value}: {}.", range_of_digits(size))
                })?;
                Self::Set { location, digit, is_forced }
            }
            ("clear", [cell]) => Self::Clear(location(cell, size)?),
            ("mark" | "unmark", [cell, marks @ ..]) if !marks.is_empty() => {
                let change = if name == "mark" { Self::Mark } else { Self::Unmark };
                change(location(cell, size)?, digits(&marks.join(","), size)?)
            }
            ("unmark", [cell]) => Self::Unmark(location(cell, size)?, (1..=size as u8).collect()),
            ("check", []) => Self::Check,
            ("hint", []) => Self::Hint(Detail::Everything),
            ("hint", [word]) if word.eq_ignore_ascii_case("technique") => {
                Self::Hint(Detail::Technique)
            }
            ("hint", [word]) if word.eq_ignore_ascii_case("region") => Self::Hint(Detail::Region),
            ("step", []) => Self::Step,
            ("deduce", []) => Self::Deduce,
            ("solve", []) => Self::Solve,
            ("undo", []) => Self::Undo,
            ("redo", []) => Self::Redo,
            ("restart", []) => Self::Restart,
            ("save", [_, ..]) => Self::Save { file: file_name(unforced), is_forced },
            ("quit" | "exit", []) => Self::Quit,
            _ => return Err(misuse(&name, line)),
        }))
    }
}

/// Whether the line starts as a cell's name does, which no command's does.
fn is_move(line: &str) -> bool {
    matches!(line.as_bytes(), [b'r' | b'R', b'0'..=b'9', ..])
}

fn misuse(name: &str, line: &str) -> anyhow::Error {
    let line: String = line.chars().take(60).flat_map(char::escape_debug).collect();
    let rest = line.find(' ').map_or("", |space| &line[space..]);
    let distances =
        MANUAL.map(|(known, form, _)| (strsim::damerau_levenshtein(name, known), known, form));
    let advice = match distances.into_iter().min_by_key(|&(distance, ..)| distance) {
        Some((0, known, form)) => {
            return anyhow!("\"{line}\" does not fit the form: {}", [known, form].join(" ").trim());
        }
        Some((1 | 2, known, _)) => format!("Did you mean: {known}{rest}"),
        _ => "Type help for the list.".to_owned(),
    };
    anyhow!("\"{line}\" is no command. {advice}")
}

fn new(words: &[&str]) -> Result<Command> {
    let is_size = |word: &&str| {
        word.starts_with(|sign: char| sign.is_ascii_digit()) && word.contains(['x', 'X'])
    };
    let (sizes, words): (Vec<&str>, Vec<&str>) = words.iter().copied().partition(is_size);
    ensure!(
        sizes.len() < 2 && words.len() < 3,
        "new takes a difficulty, a seed and a size, one of each."
    );
    let is_named =
        |shape: &Shape, name: &str| name.eq_ignore_ascii_case(&format!("{0}x{0}", shape.size()));
    let shape = sizes.first().map(|name| {
        let mut usual = Shape::SIZES.iter().filter_map(|&size| Shape::of_size(size));
        usual
            .find(|shape| is_named(shape, name))
            .with_context(|| format!("{name} is no size: try 4x4, 6x6, 9x9 or 16x16."))
    });
    let difficulty =
        words.first().map(|name| name.parse().with_context(|| format!("{name} is no difficulty")));
    let seed = words
        .get(1)
        .map(|seed| seed.parse().map_err(|_| anyhow!("The seed {seed} is not a whole number.")));
    Ok(Command::New {
        difficulty: difficulty.transpose()?,
        seed: seed.transpose()?,
        shape: shape.transpose()?.unwrap_or_default(),
    })
}

fn load(text: &str) -> Result<Command> {
    let is_whole = Path::new(&file_name(text)).exists() || text.parse::<Grid>().is_ok();
    let numbered = text.rsplit_once(char::is_whitespace).filter(|_| !is_whole);
    let numbered = numbered.and_then(|(file, number)| Some((file.trim(), number.parse().ok()?)));
    let (file, number) = numbered.unwrap_or((text, 1));
    ensure!(number > 0, "Puzzles are counted from 1.");
    Ok(Command::Load { file: file_name(file), number })
}

/// A name may hold spaces as they are, or be quoted or escaped as for a system shell.
fn file_name(text: &str) -> String {
    let unquoted =
        ['"', '\''].into_iter().find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote));
    let name = unquoted.map_or_else(|| unescape(text), str::to_owned);
    match (name.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest).display().to_string(),
        _ => name,
    }
}

/// Undoes the backslashes that completion puts in.
fn unescape(text: &str) -> String {
    rustyline::completion::unescape(text, cfg!(unix).then_some('\\')).into_owned()
}
