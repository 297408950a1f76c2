//! The layout of a classic 9x9 puzzle, worked out at compile time.

use super::Layout;
use crate::board::{CellSet, Location, Shape};
use crate::logic::unit::{Unit, UnitKind, Units};

pub(super) static CLASSIC: Layout<Location> = {
    let mut layout = Layout::<Location> {
        shape: Shape::CLASSIC,
        rules: None,
        arithmetic: None,
        all_cells: CellSet::ALL,
        first_column: 9,
        names: [Unit { kind: UnitKind::Box, index: 0 }; 27],
        cells_of: CellSet::UNITS,
        slots: [[0; 9]; 27],
        homes: [[(0, 0); 3]; 81],
        units_of: [Units::NONE; 81],
        peers: [CellSet::NONE; 81],
        loose_peers: [[]; 81],
    };
    let mut home = 0;
    while home < 81 * 3 {
        let (cell, family) = (home / 3, home % 3);
        let (row, column) = (cell / 9, cell % 9);
        let (kind, index, slot) = [
            (UnitKind::Box, row / 3 * 3 + column / 3, row % 3 * 3 + column % 3),
            (UnitKind::Column, column, row),
            (UnitKind::Row, row, column),
        ][family];
        let unit = 9 * family + index;
        layout.names[unit] = Unit { kind, index: index as u8 };
        layout.slots[unit][slot] = cell as u16;
        layout.homes[cell][family] = (unit as u8, slot as u8);
        layout.units_of[cell].0 |= 1 << unit;
        layout.peers[cell] = CellSet::peers_of(cell);
        home += 1;
    }
    layout
};
