//! Works out the layout of a puzzle of any size and any rules.

use std::sync::Arc;

use super::Layout;
use super::arithmetic::Arithmetic;
use crate::board::{GridCells, GridLocation, IndexSet, Key, Rules, Shape};
use crate::logic::storage::Storage;
use crate::logic::unit::{Unit, UnitKind, Units};

const STRIDE: usize = GridLocation::STRIDE;

impl Layout<GridLocation> {
    pub(super) fn new(shape: Shape, rules: Option<Arc<Rules>>) -> Self {
        let (size, span) = (shape.size(), (shape.size() - 1) * STRIDE + shape.size());
        let mut layout = Self {
            shape,
            rules: rules.clone(),
            arithmetic: None,
            all_cells: (0..span).filter(|cell| cell % STRIDE < size).collect(),
            first_column: 0,
            names: Vec::new(),
            cells_of: Vec::new(),
            slots: Vec::new(),
            homes: vec![Vec::new(); span],
            units_of: vec![Units::NONE; span],
            peers: vec![GridCells::default(); span],
            loose_peers: vec![Vec::new(); span],
        };
        let classic = Rules::NONE;
        let rules = rules.as_deref().unwrap_or(&classic);

        let mut regions = vec![GridCells::default(); size];
        for (cell, region) in layout.all_cells.zip(rules.region_of_each_cell(shape)) {
            if let Some(region) = regions.get_mut(usize::from(region)) {
                *region |= GridCells::only(cell);
            }
        }
        // The boxes of a prime size are its rows.
        if rules.regions.is_some() || shape.box_rows() > 1 {
            let kind = if rules.regions.is_some() { UnitKind::Region } else { UnitKind::Box };
            regions.into_iter().for_each(|region| layout.add(kind, region));
        }
        layout.first_column = layout.names.len();
        for (kind, across, along) in [(UnitKind::Column, 1, STRIDE), (UnitKind::Row, STRIDE, 1)] {
            for line in 0..size {
                layout.add(kind, (0..size).map(|at| line * across + at * along).collect());
            }
        }
        for (key, cells) in layout.groups() {
            let kind = match key {
                Some(Key::FallingDiagonal | Key::RisingDiagonal) => UnitKind::Diagonal,
                Some(Key::Disjoint) => UnitKind::DisjointGroup,
                Some(_) => UnitKind::ExtraRegion,
                None => UnitKind::HiddenWindow,
            };
            layout.add(kind, cells);
        }
        for cell in layout.all_cells {
            let in_units = layout.units_of[cell].map(|unit| layout.cells_of[unit]);
            let loose = in_units.fold(layout.peers[cell], |peers, unit| peers - unit);
            layout.loose_peers[cell] = loose.map(|peer| peer as u16).collect();
        }
        if !rules.list.is_empty() {
            let units = Vec::from_iter(layout.names.iter().copied().zip(layout.cells_of.clone()));
            layout.arithmetic =
                Arithmetic::new(shape, rules, &units, |cells| layout.cells(cells)).map(Box::new);
        }
        layout
    }

    /// Makes the cells peers, and a unit too if they hold every digit.
    fn add(&mut self, kind: UnitKind, cells: GridCells) {
        cells.for_each(|cell| self.peers[cell] |= cells - IndexSet::only(cell));
        let unit = self.names.len();
        let is_line = matches!(kind, UnitKind::Column | UnitKind::Row);
        if cells.len() != self.shape.size()
            || unit == Units::MOST
            || !is_line && self.cells_of.contains(&cells)
        {
            return;
        }

        for (slot, cell) in cells.enumerate() {
            self.homes[cell].push((unit as u8, slot as u8));
            self.units_of[cell].insert(unit);
        }
        let index = self.names.iter().filter(|name| name.kind == kind).count() as u8;
        self.names.push(Unit { kind, index });
        self.cells_of.push(cells);
        self.slots.push(cells.map(|cell| cell as u16).collect());
    }
}
