//! The two kinds of location that steps can speak of.

use std::fmt::{Debug, Display};
use std::hash::Hash;

use super::layout::HasLayout;
use crate::board::{Board, Digit, Grid, GridLocation, Location, Sudoku};

/// A [`Location`] on a [`Board`], or a [`GridLocation`] on a [`Grid`] of any size or variant.
#[expect(private_bounds, reason = "other crates are not to implement it")]
pub trait Place: HasLayout + Copy + Ord + Hash + Debug + Display + Send + Sync + 'static {
    /// A [`Digit`] on a board, and a number from 1 on a grid.
    type Digit: Copy + Ord + Hash + Debug + Send + Sync + DigitIndex;
    /// What the location lies in.
    type Puzzle: Sudoku + Debug;
}

impl Place for Location {
    type Digit = Digit;
    type Puzzle = Board;
}

impl Place for GridLocation {
    type Digit = u8;
    type Puzzle = Grid;
}

pub(crate) trait DigitIndex {
    fn of_index(index: usize) -> Self;

    fn to_index(self) -> usize;
}

impl DigitIndex for Digit {
    #[inline]
    fn of_index(index: usize) -> Self {
        Self::from_index(index)
    }

    #[inline]
    fn to_index(self) -> usize {
        self.index()
    }
}

impl DigitIndex for u8 {
    #[inline]
    fn of_index(index: usize) -> Self {
        index as u8 + 1
    }

    #[inline]
    fn to_index(self) -> usize {
        self.wrapping_sub(1).into()
    }
}
