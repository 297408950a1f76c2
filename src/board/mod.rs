//! The board and its vocabulary.

mod candidates;
mod check;
mod digit;
mod location;
mod text;

pub(crate) use candidates::{ANY_DIGIT, Candidates};
pub use check::Clash;
pub use digit::Digit;
pub use location::Location;
pub(crate) use text::BLANK_MARKS;
pub use text::ParseBoardError;

/// 81 cells, each empty or holding a digit: a puzzle, a solution or anything between.
///
/// A board may break the rules; [`conflicts`](Self::conflicts) says where.
///
/// ```
/// use gridmill::{Board, Digit, Location};
///
/// let mut board = Board::EMPTY;
/// board.set(Location::new(0, 2).unwrap(), Digit::new(5));
/// assert!(board.to_string().starts_with("..5."));
/// assert_eq!(board.to_string().parse(), Ok(board));
/// ```
// A byte for each cell in reading order: 0 when empty, else the digit. Never above 9.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board(pub(crate) [u8; 81]);

impl Board {
    /// The board with no digit.
    pub const EMPTY: Self = Self([0; 81]);

    /// The digit in a cell.
    pub fn get(&self, location: Location) -> Option<Digit> {
        Digit::new(self.0[location.index()])
    }

    /// Writes a digit in a cell, or empties it.
    pub fn set(&mut self, location: Location, digit: Option<Digit>) {
        self.0[location.index()] = digit.map_or(0, Digit::get);
    }

    /// The number of filled cells.
    pub fn clue_count(&self) -> usize {
        // Summed as bytes, which is vectorized; `count` would widen each cell to 64 bits.
        self.0.iter().map(|&value| u8::from(value != 0)).sum::<u8>().into()
    }
}

impl Default for Board {
    fn default() -> Self {
        Self::EMPTY
    }
}
