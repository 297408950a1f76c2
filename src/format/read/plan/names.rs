//! What the name of a column says of it, and how a user names one.

use std::fmt;
use std::num::NonZeroUsize;
use std::str::FromStr;

use crate::format::Flaw;

/// The column that holds the puzzle or its solution, for files that leave it in doubt.
#[derive(Clone, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Column {
    /// A name in the header, or a JSON key. Case does not matter.
    Name(String),
    /// A position, from 1.
    Number(NonZeroUsize),
}

impl Column {
    /// False for a position.
    pub(crate) fn is_named(&self, name: &[u8]) -> bool {
        matches!(self, Self::Name(own) if own.as_bytes().eq_ignore_ascii_case(name))
    }

    pub(super) fn position(&self, names: &[String]) -> Option<usize> {
        match self {
            Self::Name(_) => names.iter().position(|name| self.is_named(name.as_bytes())),
            Self::Number(number) => Some(number.get() - 1),
        }
    }

    pub(super) fn among(&self, names: &[String]) -> Result<usize, Flaw> {
        self.position(names)
            .filter(|&position| position < names.len())
            .ok_or_else(|| self.not_among(names))
    }

    fn not_among(&self, names: &[String]) -> Flaw {
        let shown: Vec<_> = names.iter().take(20).map(|name| format!("{name:?}")).collect();
        Flaw::NoColumn(match self {
            Self::Name(_) if names.iter().all(String::is_empty) => {
                format!("{self}: the file has no header, so give the column's number")
            }
            Self::Name(_) => format!("{self} among {}", shown.join(", ")),
            Self::Number(_) => self.to_string(),
        })
    }
}

impl FromStr for Column {
    type Err = std::convert::Infallible;

    /// A number from 1 up is a position, and anything else a name.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Ok(text.parse().map_or_else(|_| Self::Name(text.into()), Self::Number))
    }
}

impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => write!(f, "{name:?}"),
            Self::Number(number) => write!(f, "{number}"),
        }
    }
}

/// What data sets call their puzzles, the surest first. Plurals count too.
const PUZZLE_NAMES: [&str; 17] = [
    "puzzle",
    "given",
    "clue",
    "initial",
    "quiz",
    "question",
    "problem",
    "input",
    "mission",
    "unsolved",
    "fpuzzle",
    "sudoku",
    "board",
    "grid",
    "game",
    "prompt",
    "instruction",
];

/// What they call their solutions. The first few mean that even as a word of a longer name.
const SOLUTION_NAMES: [&str; 9] =
    ["solution", "answer", "solved", "sol", "output", "target", "label", "y", "ideal"];

/// The rank of a name in `list`. Of a JSON path such as `data.puzzle`, the last part counts.
fn rank(name: &str, list: &[&str]) -> Option<usize> {
    let name = name.rsplit('.').next().unwrap_or(name).as_bytes();
    name.last().filter(|last| last.is_ascii_alphabetic())?;
    list.iter().position(|known| {
        let (stem, ending) = name.split_at(known.len().min(name.len()));
        stem.eq_ignore_ascii_case(known.as_bytes())
            && [&b""[..], b"s", b"zes"].iter().any(|plural| ending.eq_ignore_ascii_case(plural))
    })
}

pub(crate) fn is_solution_name(name: &str) -> bool {
    let mut words = name.rsplit('.').next().unwrap_or(name).split(['_', '-', ' ']);
    rank(name, &SOLUTION_NAMES).is_some()
        || words.any(|word| rank(word, &SOLUTION_NAMES[..3]).is_some())
}

/// How surely a name means the solution, whatever its column holds. The surest is 0.
pub(super) fn solution_rank(name: &str) -> Option<usize> {
    rank(name, &SOLUTION_NAMES[..4])
}

fn is_reply_name(name: &str) -> bool {
    const NAMES: [&str; 6] = ["prediction", "predicted", "pred", "reply", "response", "completion"];
    name.split(['.', '_', '-', ' ']).any(|word| rank(word, &NAMES).is_some())
}

/// Whether it holds examples or a model's working, and so never the puzzle that is asked.
pub(super) fn is_aside(name: &str) -> bool {
    const NAMES: [&str; 7] =
        ["system", "example", "reasoning", "chosen", "rejected", "attempt", "generation"];
    is_reply_name(name) || name.split(['.', '_', '-', ' ']).any(|word| rank(word, &NAMES).is_some())
}

pub(crate) fn is_id(name: &str) -> bool {
    let last_word = name.rsplit(['.', '_', '-', ' ']).next().unwrap_or(name);
    rank(last_word, &["id", "uid", "key", "serial", "seed", "index"]).is_some()
        || name.ends_with("Id")
}

/// How surely a name means the puzzle. The surest is 0.
pub(crate) fn puzzle_rank(name: &str) -> Option<usize> {
    rank(name, &PUZZLE_NAMES)
}

pub(super) fn two_puzzles(first: usize, second: usize, names: &[String]) -> Flaw {
    let label = |index: usize| match names.get(index).filter(|name| !name.is_empty()) {
        Some(name) => format!("{name:?}"),
        None => (index + 1).to_string(),
    };
    Flaw::TwoPuzzles(format!("columns {} and {}", label(first), label(second)))
}
