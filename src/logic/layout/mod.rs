//! The units and the peers of a puzzle: all that most techniques know of its size and its rules.
//!
//! Units are numbered in the order in which techniques look at them: boxes or regions, columns, rows,
//! and then any others. A *slot* is a cell's position in a unit, from 0.

mod arithmetic;
mod classic;
mod tabled;
mod tables;

use std::fmt::Debug;

pub(super) use arithmetic::{Area, Clue, ClueKind};
pub(crate) use classic::Classic;
pub(crate) use tables::Tables;

use super::Unit;
use super::mask::ones;
use super::unit::{Home, Units};
use crate::board::{IndexSet, Sudoku};

pub(crate) trait Layout: Clone + Debug + Eq + Send + Sync {
    type Cells: IndexSet;

    fn of(puzzle: &impl Sudoku) -> Self;

    /// The tables of a puzzle with rules of its own.
    fn variant(&self) -> Option<&Tables>;

    fn size(&self) -> usize;

    fn all_cells(&self) -> Self::Cells;

    /// One more than the number of the last cell.
    fn span(&self) -> usize;

    /// Where a puzzle's list of cells has this one.
    fn index_of(&self, cell: usize) -> usize;

    fn unit_count(&self) -> usize;

    /// The rows follow the columns.
    fn first_column(&self) -> usize;

    fn name(&self, unit: usize) -> Unit;

    /// In the order of the units.
    fn homes(&self, cell: usize) -> &[Home];

    fn units_of(&self, cell: usize) -> Units;

    fn cell_at(&self, unit: usize, slot: usize) -> usize;

    fn cells_of(&self, unit: usize) -> Self::Cells;

    /// The cells of a row at a mask of columns.
    fn in_row(&self, row: usize, columns: u32) -> Self::Cells;

    /// The cells that cannot have the same digit.
    fn peers(&self, cell: usize) -> Self::Cells;

    /// The peers that share no unit with the cell, as by a knight's move or a small cage.
    fn loose_peers(&self, cell: usize) -> &[u16];

    #[inline]
    fn any_digit(&self) -> u32 {
        (1 << self.size()) - 1
    }

    #[inline]
    fn all_units(&self) -> Units {
        Units::range(0..self.unit_count())
    }

    #[inline]
    fn first_row(&self) -> usize {
        self.first_column() + self.size()
    }

    /// The cells at a mask of slots.
    #[inline]
    fn cells_at(&self, unit: usize, slots: u32) -> Self::Cells {
        ones(slots).map(|slot| self.cell_at(unit, slot)).collect()
    }

    /// The slots of those of `cells` that are in a unit.
    fn slots_of(&self, unit: usize, cells: Self::Cells) -> u32 {
        let homes = (cells & self.cells_of(unit)).flat_map(|cell| self.homes(cell));
        homes.filter(|home| usize::from(home.0) == unit).fold(0, |slots, home| slots | 1 << home.1)
    }

    #[inline]
    fn cells_of_all(&self, units: Units) -> Self::Cells {
        units.fold(Self::Cells::default(), |cells, unit| cells | self.cells_of(unit))
    }

    /// The units that hold every one of `cells`.
    #[inline]
    fn shared_units(&self, cells: Self::Cells) -> Units {
        cells.fold(self.all_units(), |shared, cell| shared & self.units_of(cell))
    }

    /// The cells that are peers of all of these.
    #[inline]
    fn common_peers(&self, cells: Self::Cells) -> Self::Cells {
        cells.fold(self.all_cells(), |common, cell| common & self.peers(cell))
    }

    /// The cell's unit of the same kind as another unit.
    #[inline]
    fn home_like(&self, cell: usize, other: usize) -> Option<usize> {
        let mut units = self.homes(cell).iter().map(|home| usize::from(home.0));
        units.find(|&unit| self.name(unit).kind == self.name(other).kind)
    }
}
