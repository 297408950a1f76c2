//! Sets of cells.

use std::ops::{BitAnd, BitOr, BitXor, Sub};

use super::Cells;

/// Bit `i` stands for the cell with index `i`.
#[derive(Clone, Copy, PartialEq, Eq, Default, Debug)]
pub(crate) struct CellSet(u128);

impl CellSet {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const ALL: Self = Self((1 << 81) - 1);

    /// The cells of a row at a mask of columns.
    #[inline]
    pub(crate) fn in_row(row: usize, columns: u16) -> Self {
        Self(u128::from(columns) << (9 * row))
    }

    /// A cell's row, column and box, itself included.
    #[inline]
    pub(crate) fn units_of(cell: usize) -> &'static [Self; 3] {
        &UNITS_OF[cell]
    }

    /// A cell's peers.
    #[inline]
    pub(crate) fn peers_of(cell: usize) -> Self {
        PEERS_OF[cell]
    }
}

impl Cells for CellSet {
    /// From a table, since shifting 128 bits takes eight instructions.
    #[inline]
    fn only(cell: usize) -> Self {
        ONLY[cell % ONLY.len()]
    }

    #[inline]
    fn contains(self, cell: usize) -> bool {
        !(self & Self::only(cell)).is_empty()
    }

    #[inline]
    fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline]
    fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }
}

/// Takes the cells' indices out of the set, in reading order.
impl Iterator for CellSet {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let cell = (self.0 != 0).then(|| self.0.trailing_zeros() as usize);
        self.0 &= self.0.wrapping_sub(1);
        cell
    }
}

impl FromIterator<usize> for CellSet {
    fn from_iter<I: IntoIterator<Item = usize>>(cells: I) -> Self {
        cells.into_iter().fold(Self::NONE, |set, cell| set | Self::only(cell))
    }
}

impl BitOr for CellSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for CellSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitXor for CellSet {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}

impl Sub for CellSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

static ONLY: [CellSet; 128] = {
    let mut table = [CellSet::NONE; 128];
    let mut cell = 0;
    while cell < table.len() {
        table[cell] = CellSet(1 << cell);
        cell += 1;
    }
    table
};

static UNITS_OF: [[CellSet; 3]; 81] = {
    let (top_row, left_column, first_box) = (0o777, CellSet::ALL.0 / 0o777, 0o007_007_007);
    let mut table = [[CellSet::NONE; 3]; 81];
    let mut cell = 0;
    while cell < 81 {
        let corner = cell / 27 * 27 + cell % 9 / 3 * 3;
        table[cell] = [
            CellSet(top_row << (cell / 9 * 9)),
            CellSet(left_column << (cell % 9)),
            CellSet(first_box << corner),
        ];
        cell += 1;
    }
    table
};

static PEERS_OF: [CellSet; 81] = {
    let mut table = [CellSet::NONE; 81];
    let mut cell = 0;
    while cell < 81 {
        let [row, column, own_box] = UNITS_OF[cell];
        table[cell] = CellSet((row.0 | column.0 | own_box.0) ^ 1 << cell);
        cell += 1;
    }
    table
};
