//! One digit in one cell.

use super::Place;
use super::place::DigitIndex;
use crate::board::{Location, symbol};

/// A digit in a cell: what a [`Step`](super::Step) places or eliminates.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub struct Candidate<L: Place = Location> {
    /// The cell.
    pub location: L,
    /// The digit.
    pub digit: L::Digit,
}

impl<L: Place> Candidate<L> {
    /// From the number of a cell and that of a digit.
    #[inline]
    pub(crate) fn at(cell: usize, digit: usize) -> Self {
        Self { location: L::of_cell(cell), digit: DigitIndex::of_index(digit) }
    }

    /// The number of the cell and that of the digit.
    #[inline]
    pub(crate) fn indices(self) -> (usize, usize) {
        (self.location.cell(), self.digit.to_index())
    }
}

/// The digit with this number, as the text of a grid has it.
pub(super) fn digit_name(digit: usize) -> char {
    symbol(digit as u8 + 1).into()
}
