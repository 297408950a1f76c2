//! The storage that each kind of location is fastest with.
//!
//! The techniques are written once. They number a *cell* as `row * STRIDE + column`, and a *digit*
//! from 0. At 9x9 every list is an array and every answer of the layout a constant.

use std::fmt::Debug;
use std::ops::IndexMut;

use super::mask::{Mask, ones};
use crate::board::{CellSet, GridCells, GridLocation, IndexSet, Location, Shape};

pub(crate) trait Storage: Sized {
    const STRIDE: usize;
    const IS_BOARD: bool = Self::STRIDE == 9;

    type Cells: IndexSet;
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

    /// The cells of a row at a mask of columns.
    #[inline]
    fn in_row(row: usize, columns: u32) -> Self::Cells {
        ones(columns).map(|column| row * Self::STRIDE + column).collect()
    }

    /// The number of bits in a mask.
    #[inline]
    fn count(mask: u32) -> usize {
        Self::Mask::of(mask).count()
    }
}

impl Storage for Location {
    const STRIDE: usize = 9;

    type Cells = CellSet;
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

    #[inline]
    fn in_row(row: usize, columns: u32) -> CellSet {
        CellSet(u128::from(columns as u16) << (9 * row))
    }
}

impl Storage for GridLocation {
    const STRIDE: usize = Shape::MAX_SIZE;

    type Cells = GridCells;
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
