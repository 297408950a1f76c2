//! One digit in one cell.

use super::mask::ones;
use crate::board::{Digit, Location};

/// A digit in a cell: what a [`Step`](super::Step) places or eliminates.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub struct Candidate {
    /// The cell.
    pub location: Location,
    /// The digit.
    pub digit: Digit,
}

impl Candidate {
    /// From the index of a cell and that of a digit.
    #[inline]
    pub(super) fn at(cell: usize, digit: usize) -> Self {
        Self { location: Location(cell as u8), digit: Digit::from_index(digit) }
    }

    /// The candidates that `masks` lists, cell by cell. It has a mask of digits for each cell.
    #[inline]
    pub(super) fn all_in(masks: &[u16; 81]) -> impl Iterator<Item = Self> {
        (0..81).flat_map(|cell| ones(masks[cell]).map(move |digit| Self::at(cell, digit)))
    }

    /// The index of the cell and that of the digit.
    #[inline]
    pub(super) fn indices(self) -> (usize, usize) {
        (self.location.index(), self.digit.index())
    }
}
