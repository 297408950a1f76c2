//! Sets of cells, as a bitboard for each band.

use std::array;
use std::ops::{BitAnd, BitOr, Not};

use super::band;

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

/// The nine rows, the nine columns and the nine boxes.
const UNITS: [Cells; 27] = {
    let mut units = [Cells::NONE; 27];
    let mut i = 0;
    while i < 9 {
        let column = band::LEFT_COLUMN << i;
        units[i].0[i / 3] = band::TOP_ROW << (i % 3 * 9);
        units[9 + i] = Cells([column, column, column, 0]);
        units[18 + i].0[i / 3] = band::LEFT_BOX << (i % 3 * 3);
        i += 1;
    }
    units
};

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
        let entry = &mut table[cell];
        entry.itself.0[cell / 27] = 1 << (cell % 27);
        let mut band = 0;
        while band < 3 {
            let row = UNITS[cell / 9].0[band];
            let column = UNITS[9 + cell % 9].0[band];
            let own_box = UNITS[18 + cell / 27 * 3 + cell % 9 / 3].0[band];
            entry.peers.0[band] = (row | column | own_box) & !entry.itself.0[band];
            entry.distant_peers.0[band] = (row ^ column ^ own_box) & !entry.itself.0[band];
            band += 1;
        }
        cell += 1;
    }
    table
};
