//! The two kinds of location that steps can speak of, and the storage that each is fastest with.
//!
//! The techniques are written once. They number a *cell* as `row * STRIDE + column`, and a *digit*
//! from 0. At 9x9 every list is an array and every answer of the layout a constant.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::IndexMut;
use std::sync::Arc;

use super::layout::{Classic, Layout, Tables};
use super::mask::Mask;
use crate::board::{
    Board, CellSet, Digit, Grid, GridCells, GridLocation, IndexSet, Location, Shape, Sudoku,
};

/// A [`Location`] on a [`Board`], or a [`GridLocation`] on a [`Grid`] of any size or variant.
#[expect(private_bounds, reason = "other crates are not to implement it")]
pub trait Place: Storage + Copy + Ord + Hash + Debug + Display + Send + Sync + 'static {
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

pub(crate) trait Storage: Sized {
    const STRIDE: usize;
    const IS_BOARD: bool = Self::STRIDE == 9;

    type Cells: IndexSet;
    type Layout: Layout<Cells = Self::Cells>;
    type Mask: Mask;
    /// A mask for each digit or slot. Those past the size are 0.
    type Masks: Copy + Default + Debug + Send + Sync + AsRef<[Self::Mask]> + AsMut<[Self::Mask]>;
    /// A list that has `N` items on a board, where it needs no allocation.
    type List<T: Clone + Debug + Send + Sync, const N: usize>: Clone
        + Debug
        + Send
        + Sync
        + IndexMut<usize, Output = T>
        + AsRef<[T]>
        + AsMut<[T]>;

    fn list<T: Clone + Debug + Send + Sync, const N: usize>(
        len: usize,
        item: impl FnMut(usize) -> T,
    ) -> Self::List<T, N>;

    fn of_cell(cell: usize) -> Self;

    fn cell(self) -> usize;

    /// The number of bits in a mask.
    #[inline]
    fn count(mask: u32) -> usize {
        Self::Mask::of(mask).count()
    }
}

impl Storage for Location {
    const STRIDE: usize = 9;

    type Cells = CellSet;
    type Layout = Classic;
    type Mask = u16;
    type Masks = [u16; 9];
    type List<T: Clone + Debug + Send + Sync, const N: usize> = [T; N];

    #[inline(always)]
    fn list<T: Clone + Debug + Send + Sync, const N: usize>(
        _: usize,
        item: impl FnMut(usize) -> T,
    ) -> [T; N] {
        std::array::from_fn(item)
    }

    #[inline]
    fn of_cell(cell: usize) -> Self {
        Self(cell as u8)
    }

    #[inline]
    fn cell(self) -> usize {
        self.index()
    }
}

impl Storage for GridLocation {
    const STRIDE: usize = Shape::MAX_SIZE;

    type Cells = GridCells;
    type Layout = Arc<Tables>;
    type Mask = u32;
    type Masks = [u32; Shape::MAX_SIZE];
    type List<T: Clone + Debug + Send + Sync, const N: usize> = Vec<T>;

    #[inline]
    fn list<T: Clone + Debug + Send + Sync, const N: usize>(
        len: usize,
        item: impl FnMut(usize) -> T,
    ) -> Vec<T> {
        (0..len).map(item).collect()
    }

    #[inline]
    fn of_cell(cell: usize) -> Self {
        Self(cell as u16)
    }

    #[inline]
    fn cell(self) -> usize {
        self.0.into()
    }
}
