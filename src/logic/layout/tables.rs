//! The units and the peers of a puzzle of any size and any rules, as tables.

use std::fmt;
use std::sync::Arc;

use super::arithmetic::Arithmetic;

use crate::board::{GridCells, IndexSet, Key, Rules, Shape};

use crate::logic::unit::{Home, Unit, UnitKind, Units};

pub(super) const STRIDE: usize = Shape::MAX_SIZE;

pub(crate) struct Tables {
    pub(in crate::logic) shape: Shape,
    pub(in crate::logic) rules: Option<Arc<Rules>>,
    pub(in crate::logic) arithmetic: Option<Arithmetic>,
    pub(super) all_cells: GridCells,
    pub(super) first_column: usize,
    /// For each unit.
    pub(super) names: Vec<Unit>,
    pub(super) cells_of: Vec<GridCells>,
    pub(super) slots: Vec<[u16; STRIDE]>,
    /// For each cell.
    pub(super) homes: Vec<Vec<Home>>,
    pub(super) units_of: Vec<Units>,
    pub(super) peers: Vec<GridCells>,
    pub(super) loose_peers: Vec<Vec<u16>>,
}

impl Tables {
    pub(super) fn new(shape: Shape, rules: Option<Arc<Rules>>) -> Self {
        let (size, span) = (shape.size(), (shape.size() - 1) * STRIDE + shape.size());
        let mut tables = Self {
            shape,
            rules: rules.clone(),
            arithmetic: None,
            all_cells: GridCells::default(),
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
        tables.all_cells = (0..size * size).map(|index| tables.cell(index)).collect();
        let mut regions = vec![GridCells::default(); size];
        for (cell, region) in tables.all_cells.zip(rules.region_of_each_cell(shape)) {
            if let Some(region) = regions.get_mut(usize::from(region)) {
                *region |= GridCells::only(cell);
            }
        }
        // The boxes of a prime size are its rows.
        if rules.regions.is_some() || shape.box_rows() > 1 {
            let kind = if rules.regions.is_some() { UnitKind::Region } else { UnitKind::Box };
            regions.into_iter().for_each(|region| tables.add(kind, region));
        }
        tables.first_column = tables.names.len();
        for (kind, across, along) in [(UnitKind::Column, 1, STRIDE), (UnitKind::Row, STRIDE, 1)] {
            for line in 0..size {
                tables.add(kind, (0..size).map(|at| line * across + at * along).collect());
            }
        }
        for (key, cells) in tables.groups() {
            let kind = match key {
                Some(Key::FallingDiagonal | Key::RisingDiagonal) => UnitKind::Diagonal,
                Some(Key::Disjoint) => UnitKind::DisjointGroup,
                Some(_) => UnitKind::ExtraRegion,
                None => UnitKind::HiddenWindow,
            };
            tables.add(kind, cells);
        }
        for cell in tables.all_cells {
            let in_units = tables.units_of[cell].map(|unit| tables.cells_of[unit]);
            let loose = in_units.fold(tables.peers[cell], |peers, unit| peers - unit);
            tables.loose_peers[cell] = loose.map(|peer| peer as u16).collect();
        }
        if !rules.list.is_empty() {
            let units = Vec::from_iter(tables.names.iter().copied().zip(tables.cells_of.clone()));
            tables.arithmetic = Arithmetic::new(shape, rules, &units, |cells| tables.cells(cells));
        }
        tables
    }

    /// The number of the cell with this index in a puzzle's list.
    pub(in crate::logic) fn cell(&self, index: usize) -> usize {
        index / self.shape.size() * STRIDE + index % self.shape.size()
    }

    pub(in crate::logic) fn cells(&self, indices: &[u8]) -> GridCells {
        indices.iter().map(|&index| self.cell(index.into())).collect()
    }

    /// The cells whose digits differ by a rule of the puzzle's own.
    pub(in crate::logic) fn groups(&self) -> Vec<(Option<Key>, GridCells)> {
        let mut groups = Vec::new();
        if let Some(rules) = self.rules.as_deref().filter(|rules| !rules.list.is_empty()) {
            let [.., regions] = rules.houses(self.shape);
            rules.each_group(self.shape, &regions, |key, cells| {
                groups.push((key, self.cells(cells)))
            });
        }
        groups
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
        let mut slots = [0; STRIDE];
        for (slot, cell) in cells.enumerate() {
            slots[slot] = cell as u16;
            self.homes[cell].push((unit as u8, slot as u8));
            self.units_of[cell] = self.units_of[cell] | Units::only(unit);
        }
        let index = self.names.iter().filter(|name| name.kind == kind).count() as u8;
        self.names.push(Unit { kind, index });
        self.cells_of.push(cells);
        self.slots.push(slots);
    }
}

impl PartialEq for Tables {
    fn eq(&self, other: &Self) -> bool {
        (self.shape, &self.rules) == (other.shape, &other.rules)
    }
}

impl Eq for Tables {}

impl fmt::Debug for Tables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Tables").field(&self.shape).finish_non_exhaustive()
    }
}
