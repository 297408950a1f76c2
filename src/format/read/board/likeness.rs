//! How much a value resembles a puzzle.

use super::marks::{bare, is_cell};
use super::notation::Notation;
use super::ruled::{is_short_link, whole_puzzle};
use crate::board::{Grid, Shape};
use crate::format::boxes::fits_some_boxes;
use crate::format::read::row::Value;
use crate::format::{Flaw, Puzzle};

/// From this many cells in a row, a word is a piece of a board, and no date or id.
const LONG_RUN: usize = 24;

/// The likeliest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub(crate) enum Likeness {
    /// An undamaged board with blanks.
    Puzzle,
    DamagedPuzzle,
    Full,
    DamagedFull,
    Other,
}

impl Likeness {
    pub(crate) fn of(value: Value<'_>, notation: &Notation) -> Self {
        if let Some(whole) = whole_puzzle(value) {
            return if is_short_link(&whole) { Self::DamagedPuzzle } else { Self::Puzzle };
        }
        let text = value.text();
        let text = bare(&text);
        if text.len() < "1e+40".len() {
            return Self::Other;
        }
        match notation.puzzle(value) {
            Puzzle::Grid(grid) if notation.size.is_none() && may_be_id(&grid, text) => Self::Other,
            Puzzle::Grid(grid) => Self::of_grid(&grid),
            Puzzle::Pencilmarks(_) => Self::Puzzle,
            Puzzle::Invalid(flaw) => match *flaw {
                Flaw::Missing | Flaw::NoPuzzle => Self::Other,
                // The solution has zeros too, and must not be taken for the puzzle in its place.
                Flaw::DigitsFromZero(_)
                | Flaw::DigitsFromTwo
                | Flaw::Variant(_)
                | Flaw::Rules(_) => Self::Puzzle,
                Flaw::Scientific(_) => Self::DamagedPuzzle,
                Flaw::OtherSize { .. } | Flaw::OtherBoxes { .. } => {
                    match Self::of(value, &Notation::default()) {
                        Self::Puzzle => Self::DamagedPuzzle,
                        Self::Full => Self::DamagedFull,
                        other => other,
                    }
                }
                _ => Self::of_damaged(text),
            },
        }
    }

    fn of_damaged(text: &[u8]) -> Self {
        let count =
            |test: &dyn Fn(char) -> bool| text.iter().filter(|&&it| test(it.into())).count();
        let (cells, digits) = (count(&is_cell), count(&|sign| matches!(sign, '1'..='9')));
        let (letters, blanks) =
            (count(&|it| it.is_ascii_alphabetic() && !is_cell(it)), cells - digits);
        let is_word = !text.contains(&b' ');
        // A word of a board's length may have other symbols for its digits, or for its blanks.
        let is_spelled_otherwise = is_word
            && Shape::of_cell_count(text.len()).is_some()
            && (count(&|sign| sign == '.') * 8 > text.len() || text.len() == 81 && digits >= 17);
        let is_cells = cells >= 40 && letters * 6 <= cells && (digits > 0 || text.contains(&b'.'));
        let is_large =
            is_word && text.len() >= 90 && count(&|sign| ".0".contains(sign)) * 6 > text.len();
        match is_spelled_otherwise || is_large || is_cells || is_like_cells(text) {
            true if blanks > 0 || letters > 9 => Self::DamagedPuzzle,
            true => Self::DamagedFull,
            false => Self::Other,
        }
    }

    #[inline]
    pub(crate) fn of_grid(grid: &Grid) -> Self {
        if is_full(grid) { Self::Full } else { Self::Puzzle }
    }

    pub(crate) fn is_sound(self) -> bool {
        matches!(self, Self::Puzzle | Self::Full)
    }
}

#[inline]
pub(crate) fn is_full(grid: &Grid) -> bool {
    grid.clue_count() == grid.shape().cell_count()
}

/// Whether `grid`, standing next to `puzzle`, is its solution and so no record.
pub(crate) fn is_solution_of(grid: &Grid, puzzle: &Grid) -> bool {
    is_full(grid) && !is_full(puzzle) && puzzle.clue_count() > 0 && grid.solves(puzzle)
}

/// Whether `grid` is work on `puzzle`, however faulty. An unrelated one keeps few of its clues.
pub(crate) fn mostly_keeps(grid: &Grid, puzzle: &Grid) -> bool {
    let kept =
        grid.cells().iter().zip(puzzle.cells()).filter(|(digit, clue)| **clue > 0 && digit == clue);
    grid.shape() == puzzle.shape() && 4 * kept.count() > 3 * puzzle.clue_count()
}

/// Whether a word is some of a board's cells: many, or a few with more dots than a number has.
pub(crate) fn is_like_cells(word: &[u8]) -> bool {
    let dots = word.iter().filter(|&&byte| byte == b'.').count();
    word.iter().all(|&byte| is_cell(byte.into()))
        && word.iter().any(|byte| matches!(byte, b'1'..=b'9'))
        && (word.len() >= LONG_RUN && !word.contains(&b'-') || word.len() >= 9 && dots > 3)
}

/// Ids have 16 digits too. Few of them keep the rules, and a counter has all its digits at one end.
fn may_be_id(grid: &Grid, text: &[u8]) -> bool {
    let filled_rows = || grid.cells().chunks(4).filter(|row| *row != [0; 4]).count();
    text.len() == 16
        && text.iter().all(u8::is_ascii_alphanumeric)
        && (!fits_some_boxes(grid) || grid.clue_count() < 4 || filled_rows() < 2)
}
