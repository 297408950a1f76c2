//! Why a record is not a puzzle.

use crate::board::{Location, ParseBoardError};
use crate::error::Remedy;

const AS_TEXT: &str = "Go back to the original file; in a spreadsheet, import the column as text";

#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
pub(crate) enum Flaw {
    #[error(transparent)]
    Cells(#[from] ParseBoardError),
    #[error("{location} holds {number}, which is neither a digit nor a blank")]
    NoDigit { location: Location, number: String },
    #[error("the puzzle is empty or missing")]
    Missing,
    #[error("there is no puzzle in this record")]
    NoPuzzle,
    #[error("a quote is opened and never closed")]
    OpenQuote,
    #[error("expected {expected} fields, found {found}")]
    FieldCount { expected: usize, found: usize },
    #[error("{0} could each be the puzzle")]
    TwoPuzzles(String),
    #[error("{0} fields in a row look like cells, so it is unclear which are the 81")]
    UnclearCells(usize),
    #[error("the puzzle's column holds a full grid and another holds a puzzle")]
    ColumnsSwapped,
    #[error("the line holds a second puzzle, as if a line break were lost")]
    RunTogether,
    #[error(
        "expected 81 cells, found {0}; if the puzzle was stored as a number, it has lost its leading zeros"
    )]
    ShortNumber(usize),
    #[error(
        "the solutions stand apart from the puzzles, so they cannot be checked; put each beside its puzzle"
    )]
    SolutionsApart,
    #[error("there is no column {0}")]
    NoColumn(String),
    #[error("the record lists {0} solutions")]
    SeveralSolutions(usize),
    #[error("the line is longer than {} MiB", super::read::MAX_RECORD_BYTES >> 20)]
    TooLong,
    #[error("not valid JSON: {0}")]
    Json(String),
    #[error("expected 9 rows in the grid, found {0}")]
    Rows(usize),
    #[error("the grid is in a run of {0} rows that does not divide into grids of 9")]
    RowRun(usize),
    #[error("expected 9 cells in the row on line {line}, found {found}")]
    RowLength { line: u64, found: usize },
    #[error("position {0} of the pencilmarks holds neither its digit nor a blank")]
    Pencilmark(usize),
    #[error("the text has several puzzles, and it is unclear which it asks about")]
    SeveralPuzzles,
    #[error("the game's data is in no form that OpenSudoku writes")]
    GameData,

    #[error(
        "a spreadsheet rewrote the 81 digits as a number in scientific notation ({0}), \
         and they cannot be recovered. {AS_TEXT}"
    )]
    Scientific(String),
    #[error(
        "a spreadsheet rounded the 81 digits to its first 15 or so, and they cannot be recovered. {AS_TEXT}"
    )]
    Rounded,
    #[error(
        "expected 81 cells, found {0}: the puzzle was stored as a number and lost its leading zeros. \
         {AS_TEXT} (in pandas, dtype=str)"
    )]
    LeadingZeros(usize),
    #[error("this is a {0}x{0} puzzle; only 9x9 is supported")]
    OtherSize(usize),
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
    #[error("this is {} {} puzzle, which has rules of its own; only classic Sudoku is supported", article(.0), .0)]
    Variant(&'static str),
    #[error("the puzzle has blanks and also zeros, but no 9, so its digits seem to be 012345678")]
    DigitsFromZero,
    #[error("the puzzle seems to have 1 for a blank, and the numbers 2..10 for its digits")]
    DigitsFromTwo,
    #[error("this is a puzzle on one line, not a row of a grid")]
    NotGrid,
    #[error("this is binary data, not text")]
    Binary,
}

impl Flaw {
    /// The setting that would let the record be read.
    pub(crate) fn remedy(&self) -> Option<Remedy> {
        match self {
            Self::TwoPuzzles(_) | Self::ColumnsSwapped => Some(Remedy::ChooseColumn),
            Self::UnclearCells(_) => Some(Remedy::ChooseFirstCell),
            Self::DigitsFromZero | Self::DigitsFromTwo => Some(Remedy::ChooseSymbols),
            _ => None,
        }
    }

    /// Whether this is usually true of a whole file, which is then refused once, not line by line.
    pub(crate) fn is_wholesale(&self) -> bool {
        matches!(
            self,
            Self::NoPuzzle
                | Self::UnclearCells(_)
                | Self::NoColumn(_)
                | Self::Scientific(_)
                | Self::Rounded
                | Self::LeadingZeros(_)
                | Self::OtherSize(_)
                | Self::PencilmarksUnwanted
                | Self::PencilmarkGrid
                | Self::Hodoku
                | Self::Variant(_)
                | Self::DigitsFromZero
                | Self::DigitsFromTwo
                | Self::NotGrid
                | Self::Binary
        )
    }
}

fn article(word: &str) -> &'static str {
    if word.starts_with(['a', 'e', 'i', 'o']) { "an" } else { "a" }
}
