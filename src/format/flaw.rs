//! Why a record is not a puzzle.

use std::fmt;

use crate::board::{GridError, Shape};
use crate::error::Remedy;

/// One character for each number from 0 to the largest size.
const FROM_ZERO: &str = "0123456789ABCDEFGHIJKLMNOP";

const AS_TEXT: &str = "Go back to the original file; in a spreadsheet, import the column as text";

#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
pub(crate) enum Flaw {
    #[error("expected {expected} cells, found {found}")]
    Length { expected: usize, found: usize },
    #[error("{cell} holds {found}, which is neither a digit nor this puzzle's blank")]
    Character { cell: Place, found: String },
    #[error("the {0} cells are split into groups of unequal size")]
    Grouping(usize),
    #[error("there are cells left over below the puzzle, as when a jigsaw has its regions there")]
    Leftover,
    #[error(
        "this is a {found}x{found} puzzle, and only {expected}x{expected} puzzles are being read"
    )]
    OtherSize { expected: usize, found: usize },
    #[error("the puzzle is empty or missing")]
    Missing,
    #[error("there is no puzzle in this record")]
    NoPuzzle,
    #[error("a quote is opened here, and is closed on a later line in the middle of a field")]
    StrayQuote,
    #[error("expected {expected} fields, found {found}")]
    FieldCount { expected: usize, found: usize },
    #[error("{0} could each be the puzzle")]
    TwoPuzzles(String),
    #[error("{found} fields in a row look like cells, so it is unclear which are the {expected}")]
    UnclearCells { expected: usize, found: usize },
    #[error("the puzzle's column holds a full grid and another holds a puzzle")]
    ColumnsSwapped,
    #[error("the line holds a second puzzle, as if a line break were lost")]
    RunTogether,
    #[error(
        "expected {expected} cells, found {found}; if the puzzle was stored as a number, it has lost its leading zeros"
    )]
    ShortNumber { expected: usize, found: usize },
    #[error("{0}")]
    Unfit(String),
    #[error(
        "this is a reply, and no puzzle; to pair the two, put the turns of each chat in one list"
    )]
    Reply,
    #[error("there is no column {0}")]
    NoColumn(String),
    #[error("the record lists {0} solutions")]
    SeveralSolutions(usize),
    #[error("the line or record is longer than {} MiB", super::read::MAX_RECORD_BYTES >> 20)]
    TooLong,
    #[error("not valid JSON: {0}")]
    Json(String),
    #[error("expected {expected} rows in the grid, found {found}")]
    Rows { expected: usize, found: usize },
    #[error("the grid is in a run of {rows} rows that does not divide into grids of {size}")]
    RowRun { rows: usize, size: usize },
    #[error("the puzzle has boxes of {found}, and boxes of {expected} are asked for")]
    OtherBoxes { expected: Shape, found: Shape },
    #[error("{0:?} is no shape of a box, such as 3x2")]
    NoBoxes(String),
    #[error("expected {expected} cells in the row on line {line}, found {found}")]
    RowLength { line: u64, expected: usize, found: usize },
    #[error("position {0} of the pencilmarks holds neither its digit nor a blank")]
    Pencilmark(usize),
    #[error("the record has several puzzles, and it is unclear which is meant")]
    SeveralPuzzles,
    #[error("the game's data is in no form that OpenSudoku writes")]
    GameData,

    #[error(
        "a spreadsheet rewrote the digits as a number in scientific notation ({0}), \
         and they cannot be recovered. {AS_TEXT}"
    )]
    Scientific(String),
    #[error(
        "a spreadsheet rounded the digits to the first 15 or so, and they cannot be recovered. {AS_TEXT}"
    )]
    Rounded,
    #[error(
        "expected {expected} cells, found {found}: the puzzle was stored as a number and lost its leading zeros. \
         {AS_TEXT} (in pandas, dtype=str)"
    )]
    LeadingZeros { expected: usize, found: usize },
    #[error("this is a 729-character pencilmark puzzle, which this command does not take")]
    PencilmarksUnwanted,
    #[error(
        "this is a pencilmark grid of candidates, which does not tell clues from deductions; \
         export the puzzle's givens instead"
    )]
    PencilmarkGrid,
    #[error(
        "this is a HoDoKu library line, which mixes a player's entries with the clues; \
         export the puzzle's givens instead"
    )]
    Hodoku,
    #[error("this is a variant ({0}), and its rules are in no form that can be read")]
    Variant(String),
    #[error("{0}")]
    Rules(String),
    #[error(
        "the puzzle has zeros that look like clues, and no {}, so its digits seem to be {}",
        &FROM_ZERO[*.0..=*.0], &FROM_ZERO[..*.0]
    )]
    DigitsFromZero(usize),
    #[error("the puzzle seems to have 1 for a blank, and the numbers 2..10 for its digits")]
    DigitsFromTwo,
}

/// The cell with an index in a grid of some size. It displays as `r1c1`.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct Place {
    pub(crate) index: usize,
    pub(crate) size: usize,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.index / self.size + 1, self.index % self.size + 1)
    }
}

impl From<GridError> for Flaw {
    fn from(error: GridError) -> Self {
        Self::Rules(error.to_string())
    }
}

impl Flaw {
    /// The setting that would let the record be read.
    pub(crate) fn remedy(&self) -> Option<Remedy> {
        match self {
            Self::TwoPuzzles(_) | Self::ColumnsSwapped => Some(Remedy::ChooseColumn),
            Self::UnclearCells { .. } => Some(Remedy::ChooseFirstCell),
            Self::DigitsFromZero(_) | Self::DigitsFromTwo => Some(Remedy::ChooseSymbols),
            // At other sizes there is no one way to write the digits.
            Self::Character { cell, found }
                if cell.size != 9 && found.contains(char::is_alphabetic) =>
            {
                Some(Remedy::ChooseSymbols)
            }
            Self::Variant(_) | Self::Leftover => Some(Remedy::StateRules),
            Self::OtherSize { .. } => Some(Remedy::ChooseSize),
            Self::OtherBoxes { .. } => Some(Remedy::ChooseBoxes),
            _ => None,
        }
    }

    /// Whether this is usually true of a whole file, which is then refused once, not line by line.
    pub(crate) fn is_wholesale(&self) -> bool {
        matches!(
            self,
            Self::NoPuzzle
                | Self::UnclearCells { .. }
                | Self::NoColumn(_)
                | Self::Scientific(_)
                | Self::Rounded
                | Self::LeadingZeros { .. }
                | Self::PencilmarksUnwanted
                | Self::PencilmarkGrid
                | Self::Hodoku
                | Self::Variant(_)
                | Self::DigitsFromZero(_)
                | Self::DigitsFromTwo
                | Self::Leftover
                | Self::TooLong
        )
    }
}
