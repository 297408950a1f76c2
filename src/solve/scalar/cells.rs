//! Sets of cells, as a bitboard for each band.

use std::array;
use std::ops::{BitAnd, BitOr, Not};

use super::band;
use crate::board::CellSet;

/// A set of cells. The fourth word stays empty; with it, a set fills a 128-bit register.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(align(16))]
pub(super) struct Cells(pub(super) [u32; 4]);

impl Cells {
    pub(super) const NONE: Self = Self([0; 4]);
    pub(super) const ALL: Self = Self([band::ALL, band::ALL, band::ALL, 0]);

    #[inline(always)]
    pub(super) fn only(cell: usize) -> Self {
        GEOMETRY[cell].itself
    }

    #[inline(always)]
    pub(super) fn peers(cell: usize) -> Self {
        GEOMETRY[cell].peers
    }

    /// The peers that share one unit with a cell, not two.
    #[inline(always)]
    pub(super) fn distant_peers(cell: usize) -> Self {
        GEOMETRY[cell].distant_peers
    }

    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        self == Self::NONE
    }

    #[inline(always)]
    pub(super) fn len(self) -> u32 {
        self.halves().map(u64::count_ones).iter().sum()
    }

    /// The cells' indices, in reading order.
    #[inline(always)]
    pub(super) fn iter(self) -> impl Iterator<Item = usize> {
        let [top, middle, bottom, _] = self.0.map(u128::from);
        let mut bits = top | middle << 27 | bottom << 54;
        std::iter::from_fn(move || {
            let cell = (bits != 0).then(|| bits.trailing_zeros() as usize);
            bits &= bits.wrapping_sub(1);
            cell
        })
    }

    #[inline(always)]
    fn halves(self) -> [u64; 2] {
        let [a, b, c, d] = self.0.map(u64::from);
        [a | b << 32, c | d << 32]
    }
}

impl BitAnd for Cells {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|band| self.0[band] & other.0[band]))
    }
}

impl BitOr for Cells {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(array::from_fn(|band| self.0[band] | other.0[band]))
    }
}

impl Not for Cells {
    type Output = Self;

    /// Also sets bits that are no cell, so the result is only good as a mask.
    #[inline(always)]
    fn not(self) -> Self {
        Self(self.0.map(|band| !band))
    }
}

/// From a bit for each cell.
const fn in_bands(cells: u128) -> Cells {
    let [top, middle, bottom] = [cells as u32, (cells >> 27) as u32, (cells >> 54) as u32];
    Cells([top & band::ALL, middle & band::ALL, bottom, 0])
}

#[derive(Clone, Copy)]
struct Geometry {
    itself: Cells,
    peers: Cells,
    distant_peers: Cells,
}

static GEOMETRY: [Geometry; 81] = {
    let mut table =
        [Geometry { itself: Cells::NONE, peers: Cells::NONE, distant_peers: Cells::NONE }; 81];
    let mut cell = 0;
    while cell < 81 {
        let (itself, row, column) = (1 << cell, cell / 9, cell % 9);
        let own_box = CellSet::of_unit(row / 3 * 3 + column / 3);
        let in_one = own_box.0 ^ CellSet::of_unit(9 + column).0 ^ CellSet::of_unit(18 + row).0;
        table[cell] = Geometry {
            itself: in_bands(itself),
            peers: in_bands(CellSet::peers_of(cell).0),
            distant_peers: in_bands(in_one ^ itself),
        };
        cell += 1;
    }
    table
};
