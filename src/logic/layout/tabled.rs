//! Any other layout, which looks its answers up in tables.

use std::cell::Cell;
use std::sync::Arc;

use super::Layout;
use super::tables::{STRIDE, Tables};
use crate::board::{Grid, GridCells, Sudoku};
use crate::logic::mask::ones;
use crate::logic::unit::{Home, Unit, Units};

impl Layout for Arc<Tables> {
    type Cells = GridCells;

    /// The next puzzle often has the same tables. Each thread has its own, since threads that counted
    /// references together would wait for each other.
    fn of(puzzle: &impl Sudoku) -> Self {
        thread_local! {
            static LAST: Cell<Option<Arc<Tables>>> = const { Cell::new(None) };
        }
        let (shape, rules) = (puzzle.shape(), puzzle.as_grid().and_then(Grid::rules));
        let same = LAST.take().filter(|last| last.shape == shape && last.rules.as_ref() == rules);
        let tables = same.unwrap_or_else(|| Tables::new(shape, rules.cloned()).into());
        LAST.set(Some(Arc::clone(&tables)));
        tables
    }

    #[inline]
    fn variant(&self) -> Option<&Tables> {
        self.rules.is_some().then_some(self)
    }

    #[inline]
    fn size(&self) -> usize {
        self.shape.size()
    }

    #[inline]
    fn all_cells(&self) -> GridCells {
        self.all_cells
    }

    #[inline]
    fn span(&self) -> usize {
        self.homes.len()
    }

    #[inline]
    fn index_of(&self, cell: usize) -> usize {
        cell / STRIDE * self.size() + cell % STRIDE
    }

    #[inline]
    fn unit_count(&self) -> usize {
        self.names.len()
    }

    #[inline]
    fn first_column(&self) -> usize {
        self.first_column
    }

    #[inline]
    fn name(&self, unit: usize) -> Unit {
        self.names[unit]
    }

    #[inline]
    fn homes(&self, cell: usize) -> &[Home] {
        &self.homes[cell]
    }

    #[inline]
    fn units_of(&self, cell: usize) -> Units {
        self.units_of[cell]
    }

    #[inline]
    fn cell_at(&self, unit: usize, slot: usize) -> usize {
        self.slots[unit][slot].into()
    }

    #[inline]
    fn cells_of(&self, unit: usize) -> GridCells {
        self.cells_of[unit]
    }

    #[inline]
    fn in_row(&self, row: usize, columns: u32) -> GridCells {
        ones(columns).map(|column| row * STRIDE + column).collect()
    }

    #[inline]
    fn peers(&self, cell: usize) -> GridCells {
        self.peers[cell]
    }

    #[inline]
    fn loose_peers(&self, cell: usize) -> &[u16] {
        &self.loose_peers[cell]
    }
}
