//! The units and the peers of a puzzle: all that most techniques know of its size and its rules.
//!
//! Units are numbered in the order in which techniques look at them: boxes or regions, columns, rows,
//! and then any others. A *slot* is a cell's position in a unit, from 0.

mod arithmetic;
mod build;
mod classic;
mod shared;

use std::fmt;
use std::sync::Arc;

pub(super) use arithmetic::{Area, Arithmetic, Clue, ClueKind};
pub(crate) use shared::HasLayout;

use super::mask::ones;
use super::storage::Storage;
use super::unit::{Home, Unit, Units};
use crate::board::{Key, Rules, Shape};

pub(crate) struct Layout<S: Storage> {
    shape: Shape,
    rules: Option<Arc<Rules>>,
    /// Boxed, or its lock would keep the compiler from taking a board's layout for a constant.
    arithmetic: Option<Box<Arithmetic>>,
    all_cells: S::Cells,
    first_column: usize,
    /// For each unit.
    names: S::List<Unit, 27>,
    cells_of: S::List<S::Cells, 27>,
    slots: S::List<S::List<u16, 9>, 27>,
    /// For each cell.
    homes: S::List<S::List<Home, 3>, 81>,
    units_of: S::List<Units, 81>,
    peers: S::List<S::Cells, 81>,
    loose_peers: S::List<S::List<u16, 0>, 81>,
}

/// What is the same for all boards is spelt out, so that their code needs no look at the layout for it.
impl<S: Storage> Layout<S> {
    /// Those of a variant.
    #[inline]
    pub(super) fn rules(&self) -> Option<&Rules> {
        self.rules.as_deref().filter(|_| !S::IS_BOARD)
    }

    #[inline]
    pub(super) fn arithmetic(&self) -> Option<&Arithmetic> {
        self.arithmetic.as_deref().filter(|_| !S::IS_BOARD)
    }

    #[inline]
    pub(super) fn size(&self) -> usize {
        if S::IS_BOARD { 9 } else { self.shape.size() }
    }

    /// The rows follow the columns.
    #[inline]
    pub(super) fn first_column(&self) -> usize {
        if S::IS_BOARD { 9 } else { self.first_column }
    }

    #[inline]
    pub(super) fn all_cells(&self) -> S::Cells {
        self.all_cells
    }

    /// One more than the number of the last cell.
    #[inline]
    pub(super) fn span(&self) -> usize {
        self.homes.as_ref().len()
    }

    /// Where a puzzle's list of cells has this one.
    #[inline]
    pub(super) fn index_of(&self, cell: usize) -> usize {
        if S::IS_BOARD { cell } else { cell / S::STRIDE * self.size() + cell % S::STRIDE }
    }

    #[inline]
    pub(super) fn unit_count(&self) -> usize {
        self.names.as_ref().len()
    }

    #[inline]
    pub(super) fn name(&self, unit: usize) -> Unit {
        self.names[unit]
    }

    /// In the order of the units.
    #[inline]
    pub(super) fn homes(&self, cell: usize) -> &[Home] {
        self.homes[cell].as_ref()
    }

    #[inline]
    pub(super) fn units_of(&self, cell: usize) -> Units {
        self.units_of[cell]
    }

    #[inline]
    pub(super) fn cell_at(&self, unit: usize, slot: usize) -> usize {
        self.slots[unit][slot].into()
    }

    #[inline]
    pub(super) fn cells_of(&self, unit: usize) -> S::Cells {
        self.cells_of[unit]
    }

    /// The cells that cannot have the same digit.
    #[inline]
    pub(super) fn peers(&self, cell: usize) -> S::Cells {
        self.peers[cell]
    }

    /// The peers that share no unit with the cell, as by a knight's move or a small cage.
    #[inline]
    pub(super) fn loose_peers(&self, cell: usize) -> &[u16] {
        self.loose_peers[cell].as_ref()
    }

    #[inline]
    pub(super) fn any_digit(&self) -> u32 {
        (1 << self.size()) - 1
    }

    #[inline]
    pub(super) fn all_units(&self) -> Units {
        Units::range(0..self.unit_count())
    }

    #[inline]
    pub(super) fn first_row(&self) -> usize {
        self.first_column() + self.size()
    }

    /// The cells at a mask of slots.
    #[inline]
    pub(super) fn cells_at(&self, unit: usize, slots: u32) -> S::Cells {
        ones(slots).map(|slot| self.cell_at(unit, slot)).collect()
    }

    /// The slots of those of `cells` that are in a unit.
    pub(super) fn slots_of(&self, unit: usize, cells: S::Cells) -> u32 {
        let homes = (cells & self.cells_of(unit)).flat_map(|cell| self.homes(cell));
        homes.filter(|home| usize::from(home.0) == unit).fold(0, |slots, home| slots | 1 << home.1)
    }

    #[inline]
    pub(super) fn cells_of_all(&self, units: Units) -> S::Cells {
        units.fold(S::Cells::default(), |cells, unit| cells | self.cells_of(unit))
    }

    /// The units that hold every one of `cells`.
    #[inline]
    pub(super) fn shared_units(&self, cells: S::Cells) -> Units {
        cells.fold(self.all_units(), |shared, cell| shared & self.units_of(cell))
    }

    /// The cells that are peers of all of these.
    #[inline]
    pub(super) fn common_peers(&self, cells: S::Cells) -> S::Cells {
        cells.fold(self.all_cells(), |common, cell| common & self.peers(cell))
    }

    /// The cell's unit of the same kind as another unit.
    #[inline]
    pub(super) fn home_like(&self, cell: usize, other: usize) -> Option<usize> {
        let mut units = self.homes(cell).iter().map(|home| usize::from(home.0));
        units.find(|&unit| self.name(unit).kind == self.name(other).kind)
    }

    /// The cells at some indices of a puzzle's list.
    fn cells(&self, indices: &[u8]) -> S::Cells {
        let cell = |index: usize| index / self.size() * S::STRIDE + index % self.size();
        indices.iter().map(|&index| cell(index.into())).collect()
    }

    /// The cells whose digits differ by a rule of the puzzle's own.
    pub(super) fn groups(&self) -> Vec<(Option<Key>, S::Cells)> {
        let mut groups = Vec::new();
        if let Some(rules) = self.rules().filter(|rules| !rules.list.is_empty()) {
            let [.., regions] = rules.houses(self.shape);
            rules.each_group(self.shape, &regions, |key, cells| {
                groups.push((key, self.cells(cells)))
            });
        }
        groups
    }
}

impl<S: Storage> PartialEq for Layout<S> {
    fn eq(&self, other: &Self) -> bool {
        (self.shape, &self.rules) == (other.shape, &other.rules)
    }
}

impl<S: Storage> Eq for Layout<S> {}

impl<S: Storage> fmt::Debug for Layout<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Layout").field(&self.shape).finish_non_exhaustive()
    }
}
