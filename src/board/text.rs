//! A board as text: 81 cells on a line, or nine rows.

use std::fmt;
use std::str::FromStr;

use super::{Board, Location};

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

/// The characters that people write for an empty cell.
pub(crate) const BLANK_MARKS: [char; 10] = ['.', '0', '_', '-', '*', 'x', 'X', '?', '·', '•'];

impl Board {
    /// Reads digits, with `.` or `0` for a blank.
    ///
    /// No early exit, so that the loop is vectorized: this runs once for each line of a file.
    #[inline]
    pub(crate) fn from_ascii(text: &[u8; 81]) -> Option<Self> {
        let mut values = [0; 81];
        let mut largest = 0;
        for (value, &byte) in values.iter_mut().zip(text) {
            *value = if byte == b'.' { 0 } else { byte.wrapping_sub(b'0') };
            largest = largest.max(*value);
        }
        (largest <= 9).then_some(Self(values))
    }

    /// Reads a character for each cell.
    ///
    /// A board keeps to one blank mark, `.` and `0` counting as one. An `x` among dots is far
    /// likelier a damaged digit than a blank.
    pub(crate) fn from_cells(cells: &[char]) -> Result<Self, ParseBoardError> {
        if cells.len() != 81 {
            return Err(ParseBoardError::Length { found: cells.len() });
        }
        let is_digit = |cell: &char| matches!(cell, '1'..='9');
        let plain = |cell: char| if cell == '0' { '.' } else { cell };
        // A line of dashes or stars is decoration, not an empty board.
        let marks = if cells.iter().any(is_digit) { &BLANK_MARKS[..] } else { &BLANK_MARKS[..2] };
        let blank = marks.iter().copied().find(|mark| cells.contains(mark)).map(plain);
        let mut board = Self::EMPTY;
        for (location, &found) in Location::all().zip(cells) {
            if is_digit(&found) {
                board.0[location.index()] = found as u8 - b'0';
            } else if Some(plain(found)) != blank {
                return Err(ParseBoardError::Character { location, found });
            }
        }
        Ok(board)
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

    /// Appends nine rows with lines between the boxes, and no final newline.
    pub(crate) fn write_grid(self, out: &mut Vec<u8>) {
        for (cell, byte) in self.to_ascii().into_iter().enumerate() {
            out.extend_from_slice(match cell {
                0 => b"",
                _ if cell % 27 == 0 => b"\n------+-------+------\n",
                _ if cell % 9 == 0 => b"\n",
                _ if cell % 3 == 0 => b" | ",
                _ => b" ",
            });
            out.push(byte);
        }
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
        let is_rule = |line: &str| {
            line.chars().all(|c| "-+| ".contains(c))
                && (line.contains('+') || line.matches('-').count() > 9)
        };
        let groups: Vec<&str> = text
            .split(['\n', '\r'])
            .filter(|line| !is_rule(line))
            .flat_map(|line| line.split(|c: char| c.is_whitespace() || ",;|/[]()".contains(c)))
            .filter(|group| !group.is_empty())
            .collect();
        let cells: Vec<char> = groups.iter().flat_map(|group| group.chars()).collect();
        // A separator in place of a cell is best reported where it stands.
        if cells.len() < 81 && groups.len() <= 2 && text.trim().chars().count() == 81 {
            return Self::from_cells(&text.trim().chars().collect::<Vec<_>>());
        }
        let board = Self::from_cells(&cells)?;
        let even = groups.iter().all(|group| group.chars().count() * groups.len() == 81);
        if even { Ok(board) } else { Err(ParseBoardError::Grouping) }
    }
}

/// Writes 81 characters with `.` for a blank, or with `{:#}` nine boxed rows.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.alternate() {
            let mut grid = Vec::new();
            self.write_grid(&mut grid);
            f.write_str(&String::from_utf8_lossy(&grid))
        } else {
            f.pad(&String::from_utf8_lossy(&self.to_ascii()))
        }
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({self})")
    }
}
