//! The board and its vocabulary.

mod candidates;

mod check;
mod digit;
mod digit_set;
mod genre;
mod grid;
mod location;
mod marks;
mod rules;
#[cfg(test)]
pub(crate) mod samples;
// A hunt saves its boards in the resume file.
#[cfg(any(feature = "serde", feature = "batch"))]
mod serde;
mod sets;
mod shape;
mod sudoku;
mod text;

use std::ops::Index;

pub(crate) use candidates::{Candidates, GridCandidates, Masks, bits};
pub(crate) use check::is_solved;
pub use check::{Clash, GridClash};
pub use digit::Digit;
pub(crate) use digit_set::ANY_DIGIT;
pub use digit_set::DigitSet;
pub(crate) use genre::{Genre, Ruling};
pub(crate) use grid::symbol;
pub use grid::{Grid, GridError, GridLocation};
pub use location::Location;
pub(crate) use marks::BLANK_MARKS;
#[cfg(feature = "batch")]
pub(crate) use marks::read_groups;
pub(crate) use rules::{Groups, Key, NO_REGION, Rule, Rules, edges, moves};
pub use rules::{ParseVariantError, Variant};
#[cfg(feature = "batch")]
pub(crate) use rules::{is_link, is_solo};
pub(crate) use sets::{BitSet, CellSet, GridCells, IndexSet, ONLY, SmallCells, word_set};
pub(crate) use shape::PerShape;
pub use shape::{ParseShapeError, Shape};
pub use sudoku::Puzzle;
pub(crate) use sudoku::{Sudoku, by_shape, with_kind};
pub use text::ParseBoardError;

/// No puzzle with fewer clues has one solution (McGuire, Tugemann and Civario, 2012).
pub(crate) const FEWEST_CLUES: usize = 17;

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
    #[inline]
    pub fn get(&self, location: Location) -> Option<Digit> {
        Digit::new(self.0[location.index()])
    }

    /// Writes a digit in a cell, or empties it.
    #[inline]
    pub fn set(&mut self, location: Location, digit: Option<Digit>) {
        self.0[location.index()] = digit.map_or(0, Digit::get);
    }

    /// The number of filled cells.
    #[inline]
    pub fn clue_count(&self) -> usize {
        // In this order the bytes are added as five vectors; `count` would widen each to 64 bits.
        let mut clues = 0u8;
        for place in 0..16 {
            for run in 0..5 {
                clues += u8::from(self.0[16 * run + place] != 0);
            }
        }
        usize::from(clues) + usize::from(self.0[80] != 0)
    }

    /// The locations of the empty cells, in reading order.
    #[inline]
    pub fn empty_locations(&self) -> impl Iterator<Item = Location> + use<> {
        let board = *self;
        Location::all().filter(move |&location| board.get(location).is_none())
    }

    /// The locations of the filled cells, in reading order.
    #[inline]
    pub fn filled_locations(&self) -> impl Iterator<Item = Location> + use<> {
        let board = *self;
        Location::all().filter(move |&location| board.get(location).is_some())
    }

    /// The digits that an empty cell's peers leave for it. A filled cell has none.
    ///
    /// ```
    /// use gridmill::{Board, Location};
    ///
    /// let board: Board = format!("{:.<81}", "1234567").parse()?;
    /// let location = Location::new(0, 8).unwrap();
    /// assert_eq!(format!("{:?}", board.candidates(location)), "{8, 9}");
    /// assert_eq!(board.all_candidates()[location.index()], board.candidates(location));
    /// # Ok::<(), gridmill::ParseBoardError>(())
    /// ```
    pub fn candidates(&self, location: Location) -> DigitSet {
        match self.get(location) {
            Some(_) => DigitSet::EMPTY,
            None => DigitSet::ALL - location.peers().filter_map(|peer| self.get(peer)).collect(),
        }
    }

    /// The [`candidates`](Self::candidates) of each cell, by index.
    pub fn all_candidates(&self) -> [DigitSet; 81] {
        let mut all = [DigitSet::EMPTY; 81];
        self.empty_locations()
            .for_each(|location| all[location.index()] = self.candidates(location));
        all
    }
}

impl Default for Board {
    fn default() -> Self {
        Self::EMPTY
    }
}

/// Like [`get`](Board::get).
impl Index<Location> for Board {
    type Output = Option<Digit>;

    #[inline]
    fn index(&self, location: Location) -> &Option<Digit> {
        // Cells are plain bytes for the sake of vector code, so the reference is to a table.
        static CELLS: [Option<Digit>; 10] = {
            let mut cells = [None; 10];
            let mut value = 1;
            while value <= 9 {
                cells[value] = Digit::new(value as u8);
                value += 1;
            }
            cells
        };
        &CELLS[usize::from(self.0[location.index()])]
    }
}
