//! Sets of cells, by their indices in reading order.

use super::wide::BitSet;
use super::word::word_set;
use crate::board::Shape;

/// Those of a grid of any size.
pub(crate) type GridCells = BitSet<{ Shape::LARGEST.cell_count().div_ceil(64) }>;

word_set! {
    /// Those of a grid up to 8x8.
    SmallCells(u64)
}

word_set! {
    /// Those of a 9x9 grid.
    CellSet(u128),
    /// Eight cells at a time, since a branch on each would often be mispredicted.
    #[inline]
    fn filled_in(cells: &[u8]) -> Self {
        let (runs, rest) = cells.as_chunks::<8>();
        let last = rest.iter().rev().fold(0, |set, &cell| set << 1 | u128::from(cell != 0));
        Self(runs.iter().rev().fold(last, |set, &run| {
            // The sum carries any digit into its byte's top bit, and the product gathers those.
            let tops = (u64::from_le_bytes(run) + 0x7f7f_7f7f_7f7f_7f7f) & 0x8080_8080_8080_8080;
            set << 8 | u128::from(tops.wrapping_mul(0x0002_0408_1020_4081) >> 56)
        }))
    }
}

impl CellSet {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const ALL: Self = Self((1 << 81) - 1);

    /// The cells of a row at a mask of columns.
    #[inline]
    pub(crate) fn in_row(row: usize, columns: u16) -> Self {
        Self(u128::from(columns) << (9 * row))
    }

    /// The boxes come first, then the columns and then the rows.
    #[inline]
    pub(crate) const fn of_unit(unit: usize) -> Self {
        UNITS[unit]
    }

    /// A cell's peers.
    #[inline]
    pub(crate) const fn peers_of(cell: usize) -> Self {
        PEERS_OF[cell]
    }
}

static UNITS: [CellSet; 27] = {
    let (top_row, left_column, first_box) = (0o777, CellSet::ALL.0 / 0o777, 0o007_007_007);
    let mut table = [CellSet::NONE; 27];
    let mut unit = 0;
    while unit < 9 {
        table[unit] = CellSet(first_box << (unit / 3 * 27 + unit % 3 * 3));
        table[9 + unit] = CellSet(left_column << unit);
        table[18 + unit] = CellSet(top_row << (9 * unit));
        unit += 1;
    }
    table
};

static PEERS_OF: [CellSet; 81] = {
    let mut table = [CellSet::NONE; 81];
    let mut cell = 0;
    while cell < 81 {
        let (row, column) = (cell / 9, cell % 9);
        let units = UNITS[row / 3 * 3 + column / 3].0 | UNITS[9 + column].0 | UNITS[18 + row].0;
        table[cell] = CellSet(units ^ 1 << cell);
        cell += 1;
    }
    table
};
