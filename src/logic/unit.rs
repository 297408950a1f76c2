//! Rows, columns and boxes.

use std::fmt;

use super::mask::ones;
use crate::board::{CellSet, Location};

/// A row, a column or a box. It is displayed as `row 3` or `box 9`, counted from 1.
// Boxes, then columns, then rows, which is the order in which techniques look at them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Unit(u8);

impl Unit {
    /// The nine locations, in reading order.
    pub(super) fn locations(self) -> impl Iterator<Item = Location> + Clone {
        CELLS[self.index()].into_iter().map(Location)
    }

    pub(super) const fn from_index(index: usize) -> Self {
        Self(index as u8)
    }

    pub(super) const fn index(self) -> usize {
        self.0 as usize
    }

    /// The box, the column and the row of a cell. Each comes with the cell's *slot*, which is its
    /// position in that unit, from 0 to 8.
    #[inline]
    pub(super) fn homes_of(cell: usize) -> [(Self, u8); 3] {
        HOMES[cell]
    }

    /// The cell at one of the nine slots.
    #[inline]
    pub(super) fn cell(self, slot: usize) -> usize {
        CELLS[self.index()][slot].into()
    }

    /// The cells at a mask of slots.
    pub(super) fn cells_at(self, slots: u16) -> CellSet {
        ones(slots).map(|slot| self.cell(slot)).collect()
    }

    #[inline]
    pub(super) fn cells(self) -> CellSet {
        CellSet::units_of(self.cell(0))[2 - self.index() / 9]
    }

    /// The slots of those of `cells` that are in this unit.
    pub(super) fn slots_of(self, cells: CellSet) -> u16 {
        (cells & self.cells()).fold(0, |slots, cell| slots | 1 << HOMES[cell][self.index() / 9].1)
    }

    pub(super) fn is_box(self) -> bool {
        self.0 < 9
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", ["box", "column", "row"][self.index() / 9], self.0 % 9 + 1)
    }
}

impl fmt::Debug for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A set of units: bit `i` stands for the unit with index `i`.
#[derive(Clone, Copy, PartialEq, Eq, Default, Debug)]
pub(super) struct Units(pub(super) u32);

impl Units {
    pub(super) const BOXES: Self = Self(0o777);
    pub(super) const COLUMNS: Self = Self(0o777 << 9);
    pub(super) const ROWS: Self = Self(0o777 << 18);
    pub(super) const LINES: Self = Self(Self::COLUMNS.0 | Self::ROWS.0);
    pub(super) const ALL: Self = Self(Self::BOXES.0 | Self::LINES.0);

    /// The three units of a cell.
    #[inline]
    pub(super) fn of(cell: usize) -> Self {
        static UNITS: [Units; 81] = {
            let mut units = [Units(0); 81];
            let mut home = 0;
            while home < 81 * 3 {
                units[home / 3].0 |= 1 << HOMES[home / 3][home % 3].0.index();
                home += 1;
            }
            units
        };
        UNITS[cell]
    }

    /// The units that hold every one of `cells`.
    pub(super) fn shared_by(cells: CellSet) -> Self {
        cells.fold(Self::ALL, |shared, cell| shared & Self::of(cell))
    }

    #[inline]
    pub(super) fn iter(self) -> impl Iterator<Item = Unit> + Clone {
        ones(self.0).map(Unit::from_index)
    }

    /// The cells of all these units.
    pub(super) fn cells(self) -> CellSet {
        self.iter().fold(CellSet::NONE, |cells, unit| cells | unit.cells())
    }
}

impl From<Unit> for Units {
    fn from(unit: Unit) -> Self {
        Self(1 << unit.0)
    }
}

impl FromIterator<Unit> for Units {
    fn from_iter<I: IntoIterator<Item = Unit>>(units: I) -> Self {
        Self(units.into_iter().fold(0, |set, unit| set | 1 << unit.0))
    }
}

impl std::ops::BitAnd for Units {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

static HOMES: [[(Unit, u8); 3]; 81] = {
    let mut homes = [[(Unit(0), 0); 3]; 81];
    let mut cell = 0;
    while cell < 81 {
        let (row, column) = (cell / 9, cell % 9);
        homes[cell as usize] = [
            (Unit(row / 3 * 3 + column / 3), row % 3 * 3 + column % 3),
            (Unit(9 + column), row),
            (Unit(18 + row), column),
        ];
        cell += 1;
    }
    homes
};

static CELLS: [[u8; 9]; 27] = {
    let mut cells = [[0; 9]; 27];
    let mut home = 0;
    while home < 81 * 3 {
        let (unit, slot) = HOMES[home / 3][home % 3];
        cells[unit.index()][slot as usize] = (home / 3) as u8;
        home += 1;
    }
    cells
};
