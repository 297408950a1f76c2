//! A board as text: 81 cells on a line, or nine rows.

use std::fmt;
use std::str::FromStr;

use super::marks::{Misfit, read_groups};
use super::{Board, Grid, Location};

/// Why some text is not a board.
#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ParseBoardError {
    /// There are more or fewer than 81 cells.
    #[error("expected 81 cells, found {found}")]
    #[non_exhaustive]
    Length {
        /// The number of cells.
        found: usize,
    },
    /// A cell holds neither a digit nor the board's mark for a blank.
    #[error("{location} holds {found:?}, which is neither a digit nor this puzzle's blank")]
    #[non_exhaustive]
    Character {
        /// The cell.
        location: Location,
        /// What it holds.
        found: char,
    },
    /// There are 81 cells, but in groups of unequal size, so some may belong to other data.
    #[error("the 81 cells are split into groups of unequal size")]
    Grouping,
}

impl Board {
    /// Reads digits, with `.` or `0` for a blank.
    #[inline]
    pub(crate) fn from_ascii(text: &[u8; 81]) -> Option<Self> {
        let mut values = [0; 81];
        (Self::read_ascii(text, &mut values) <= 9).then_some(Self(values))
    }

    /// Gives the largest value, which is above 9 if a byte is neither a digit nor `.`.
    ///
    /// This runs once for each line of a file. In this order, and with no early exit, the compiler
    /// takes the first 80 cells as five vectors.
    #[inline]
    pub(crate) fn read_ascii(text: &[u8; 81], values: &mut [u8; 81]) -> u8 {
        let value_of = |byte: u8| if byte == b'.' { 0 } else { byte.wrapping_sub(b'0') };
        let mut largest = 0;
        for place in 0..16 {
            for run in 0..5 {
                let cell = 16 * run + place;
                values[cell] = value_of(text[cell]);
                largest = largest.max(values[cell]);
            }
        }
        values[80] = value_of(text[80]);
        largest.max(values[80])
    }

    /// The digits, with `.` for a blank.
    #[inline]
    pub(crate) fn to_ascii(self) -> [u8; 81] {
        let mut text = self.0;
        for byte in &mut text {
            // Arithmetic takes fewer vector instructions than a choice.
            *byte += b'0' - u8::from(*byte == 0) * (b'0' - b'.');
        }
        text
    }
}

/// Takes 81 cells in reading order: on one line, or in equal groups set apart by white space,
/// commas, bars, slashes or brackets, with rules such as `---+---+---` on lines of their own.
/// A blank is `.` or `0`, or else one of `_ - * x X ?` throughout.
impl FromStr for Board {
    type Err = ParseBoardError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if let Some(board) = text.as_bytes().try_into().ok().and_then(Self::from_ascii) {
            return Ok(board);
        }
        let mut board = Self::EMPTY;
        read_groups(text, &mut board.0).map_err(|misfit| match misfit {
            Misfit::Length(found) => ParseBoardError::Length { found },
            Misfit::Character(cell, found) => {
                let location = Location::from_index(cell).expect("a board has 81 cells");
                ParseBoardError::Character { location, found }
            }
            Misfit::Grouping => ParseBoardError::Grouping,
        })?;
        Ok(board)
    }
}

/// Writes 81 characters with `.` for a blank, or with `{:#}` nine boxed rows.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.alternate() {
            write!(f, "{:#}", Grid::from(*self))
        } else {
            f.pad(str::from_utf8(&self.to_ascii()).map_err(|_| fmt::Error)?)
        }
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({self})")
    }
}
