//! The layout of a classic 9x9 puzzle, as constants.

use super::{Layout, Tables};
use crate::board::{CellSet, Sudoku};
use crate::logic::unit::{Home, Unit, UnitKind, Units};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct Classic;

impl Layout for Classic {
    type Cells = CellSet;

    #[inline]
    fn of(_: &impl Sudoku) -> Self {
        Self
    }

    #[inline]
    fn variant(&self) -> Option<&Tables> {
        None
    }

    #[inline]
    fn size(&self) -> usize {
        9
    }

    #[inline]
    fn all_cells(&self) -> CellSet {
        CellSet::ALL
    }

    #[inline]
    fn span(&self) -> usize {
        81
    }

    #[inline]
    fn index_of(&self, cell: usize) -> usize {
        cell
    }

    #[inline]
    fn unit_count(&self) -> usize {
        27
    }

    #[inline]
    fn first_column(&self) -> usize {
        9
    }

    #[inline]
    fn name(&self, unit: usize) -> Unit {
        let kind = [UnitKind::Box, UnitKind::Column, UnitKind::Row][unit / 9];
        Unit { kind, index: (unit % 9) as u8 }
    }

    #[inline]
    fn homes(&self, cell: usize) -> &[Home] {
        &HOMES[cell]
    }

    #[inline]
    fn units_of(&self, cell: usize) -> Units {
        static UNITS: [u32; 81] = {
            let mut units = [0; 81];
            let mut home = 0;
            while home < 81 * 3 {
                units[home / 3] |= 1 << HOMES[home / 3][home % 3].0;
                home += 1;
            }
            units
        };
        Units(UNITS[cell].into())
    }

    #[inline]
    fn cell_at(&self, unit: usize, slot: usize) -> usize {
        CELLS[unit][slot].into()
    }

    #[inline]
    fn cells_of(&self, unit: usize) -> CellSet {
        CellSet::of_unit(unit)
    }

    #[inline]
    fn in_row(&self, row: usize, columns: u32) -> CellSet {
        CellSet::in_row(row, columns as u16)
    }

    #[inline]
    fn peers(&self, cell: usize) -> CellSet {
        CellSet::peers_of(cell)
    }

    #[inline]
    fn loose_peers(&self, _: usize) -> &[u16] {
        &[]
    }
}

static HOMES: [[Home; 3]; 81] = {
    let mut homes = [[(0, 0); 3]; 81];
    let mut cell = 0;
    while cell < 81 {
        let (row, column) = (cell / 9, cell % 9);
        homes[cell as usize] = [
            (row / 3 * 3 + column / 3, row % 3 * 3 + column % 3),
            (9 + column, row),
            (18 + row, column),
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
        cells[unit as usize][slot as usize] = (home / 3) as u8;
        home += 1;
    }
    cells
};
