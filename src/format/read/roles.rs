//! Which of a record's fields is the puzzle, and which is its solution.

use std::fmt;
use std::num::NonZeroUsize;
use std::str::FromStr;

use super::field::Likeness;
use crate::board::Shape;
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
    pub(super) fn position(&self, names: &[String]) -> Option<usize> {
        match self {
            Self::Name(wanted) => names.iter().position(|name| name.eq_ignore_ascii_case(wanted)),
            Self::Number(number) => Some(number.get() - 1),
        }
    }

    /// Its position among `count` fields.
    fn among(&self, count: usize, names: &[String]) -> Result<usize, Flaw> {
        self.position(names)
            .filter(|&position| position < count)
            .ok_or_else(|| self.not_among(names))
    }

    pub(super) fn not_among(&self, names: &[String]) -> Flaw {
        let shown: Vec<_> = names.iter().take(20).map(|name| format!("{name:?}")).collect();
        Flaw::NoColumn(match self {
            Self::Name(_) if names.is_empty() => {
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
const PUZZLE_NAMES: [&str; 13] = [
    "puzzle", "given", "initial", "quiz", "question", "problem", "input", "mission", "unsolved",
    "sudoku", "board", "grid", "game",
];

/// What they call their solutions. The first few mean that even as a word of a longer name.
const SOLUTION_NAMES: [&str; 8] =
    ["solution", "answer", "solved", "sol", "output", "target", "label", "y"];

/// The rank of a name in `list`. Of a JSON path such as `data.puzzle`, the last part counts.
fn rank(name: &str, list: &[&str]) -> Option<usize> {
    let name = name.rsplit('.').next().unwrap_or(name).as_bytes();
    list.iter().position(|known| {
        let (stem, ending) = name.split_at(known.len().min(name.len()));
        stem.eq_ignore_ascii_case(known.as_bytes())
            && [&b""[..], b"s", b"zes"].iter().any(|plural| ending.eq_ignore_ascii_case(plural))
    })
}

pub(in crate::format) fn is_puzzle_name(name: &str) -> bool {
    rank(name, &PUZZLE_NAMES).is_some()
}

pub(in crate::format) fn is_solution_name(name: &str) -> bool {
    let mut words = name.rsplit('.').next().unwrap_or(name).split(['_', '-', ' ']);
    rank(name, &SOLUTION_NAMES).is_some()
        || words.any(|word| rank(word, &SOLUTION_NAMES[..3]).is_some())
}

/// The field that is named as the solution, beside the one that holds a model's `reply`.
pub(super) fn solution_beside(reply: Option<usize>, names: &[String]) -> Option<usize> {
    let others = (0..names.len()).filter(|&index| Some(index) != reply);
    others
        .filter_map(|index| Some((rank(&names[index], &SOLUTION_NAMES[..4])?, index)))
        .min()
        .map(|(_, index)| index)
}

pub(super) fn is_reply_name(name: &str) -> bool {
    const NAMES: [&str; 6] = ["prediction", "predicted", "pred", "reply", "response", "completion"];
    name.split(['.', '_', '-', ' ']).any(|word| rank(word, &NAMES).is_some())
}

/// Whether a field is an id by its name, in a size whose grids are no longer than ids.
pub(super) fn is_id(name: &str, shape: Shape) -> bool {
    let last_word = || name.rsplit(['.', '_', '-', ' ']).next().unwrap_or(name);
    shape.size() == 4
        && (rank(last_word(), &["id", "uid", "key", "serial", "seed"]).is_some()
            || name.ends_with("Id"))
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Roles {
    pub(super) puzzle: usize,
    pub(super) solution: Option<usize>,
    /// The puzzle is a full grid, taken for want of anything better: it may be a solution whose
    /// puzzle is missing.
    pub(super) tentative: bool,
}

/// The columns that the user has named.
#[derive(Clone, Copy, Default)]
pub(super) struct Chosen<'a> {
    pub(super) puzzle: Option<&'a Column>,
    pub(super) solution: Option<&'a Column>,
    /// Whether a record that lacks the solution's column is sound, and just has no solution.
    pub(super) is_solution_optional: bool,
}

impl Chosen<'_> {
    pub(super) fn is_any(self) -> bool {
        self.puzzle.is_some() || self.solution.is_some()
    }

    fn is_solution_left_out(self, names: &[String]) -> bool {
        self.is_solution_optional
            && self.solution.is_some_and(|column| column.position(names).is_none())
    }
}

impl Roles {
    /// Goes by what is `chosen`, then by content and names together. `names` may be empty.
    pub(super) fn assign(
        fields: &[Likeness],
        names: &[String],
        chosen: Chosen<'_>,
    ) -> Result<Self, Flaw> {
        let (puzzle, tentative) = match (chosen.puzzle, chosen.solution) {
            (Some(column), _) => (column.among(fields.len(), names)?, false),
            (None, Some(column)) if !chosen.is_solution_left_out(names) => {
                let mut fields = fields.to_vec();
                let (solution, mut names) = (column.among(fields.len(), names)?, names.to_vec());
                fields[solution] = Likeness::Other;
                names.get_mut(solution).map(String::clear);
                find_puzzle(&fields, &names)?
            }
            (None, _) => find_puzzle(fields, names)?,
        };
        Ok(Self { tentative, ..Self::around(puzzle, fields, names, chosen)? })
    }

    /// The roles where the field `puzzle` is known to be the puzzle.
    pub(super) fn around(
        puzzle: usize,
        fields: &[Likeness],
        names: &[String],
        chosen: Chosen<'_>,
    ) -> Result<Self, Flaw> {
        if chosen.is_solution_left_out(names) {
            return Ok(Self { puzzle, solution: None, tentative: false });
        } else if let Some(column) = chosen.solution {
            return Ok(Self {
                puzzle,
                solution: Some(column.among(fields.len(), names)?),
                tentative: false,
            });
        }
        let others = || (0..fields.len()).filter(|&index| index != puzzle);
        let named = |&index: &usize| names.get(index).is_some_and(|name| is_solution_name(name));
        let solution = others()
            .find(|index| named(index) && fields[*index] != Likeness::Other)
            .or_else(|| {
                others()
                    .find(|&index| matches!(fields[index], Likeness::Full | Likeness::DamagedFull))
            })
            .or_else(|| {
                others().find(|&index| {
                    names.get(index).is_some_and(|name| rank(name, &SOLUTION_NAMES[..2]).is_some())
                })
            });
        Ok(Self { puzzle, solution, tentative: false })
    }
}

pub(super) fn two_puzzles(first: usize, second: usize, names: &[String]) -> Flaw {
    let label = |index: usize| match names.get(index).filter(|name| !name.is_empty()) {
        Some(name) => format!("{name:?}"),
        None => (index + 1).to_string(),
    };
    Flaw::TwoPuzzles(format!("columns {} and {}", label(first), label(second)))
}

fn find_puzzle(fields: &[Likeness], names: &[String]) -> Result<(usize, bool), Flaw> {
    let name = |index: usize| names.get(index).map_or("", String::as_str);
    let all = |wanted: &'static [Likeness]| {
        (0..fields.len())
            .filter(move |&index| wanted.contains(&fields[index]) && !is_solution_name(name(index)))
    };
    let best_named = |wanted| {
        all(wanted).filter_map(|index| Some((rank(name(index), &PUZZLE_NAMES)?, index))).min()
    };

    // The best name decides. Without one, or between equals, there must be only one puzzle.
    let best = best_named(&[Likeness::Puzzle, Likeness::DamagedPuzzle]);
    let mut puzzles = all(&[Likeness::Puzzle]).filter(|&index| {
        best.is_none_or(|(best, _)| rank(name(index), &PUZZLE_NAMES) == Some(best))
    });
    if let (Some(first), Some(second)) = (puzzles.next(), puzzles.next()) {
        return Err(two_puzzles(first, second, names));
    }
    let sure = best
        .map(|(_, index)| index)
        .into_iter()
        .chain(all(&[Likeness::Puzzle]))
        .chain(all(&[Likeness::DamagedPuzzle]))
        .chain(best_named(&[Likeness::Full, Likeness::DamagedFull]).map(|(_, index)| index))
        .chain(best_named(&[Likeness::Other]).map(|(_, index)| index))
        .next();
    // Beside a full grid, a board with blanks is the puzzle whatever it is called.
    let last_resort = || {
        let full = all(&[Likeness::Full, Likeness::DamagedFull]).next()?;
        Some(
            fields
                .iter()
                .position(|&field| field == Likeness::Puzzle)
                .map_or((full, true), |index| (index, false)),
        )
    };
    sure.map(|index| (index, false)).or_else(last_resort).ok_or(Flaw::NoPuzzle)
}
