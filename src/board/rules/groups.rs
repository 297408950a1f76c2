//! The cells whose digits differ, for the searches. The check of a grid does not use this.

use super::names::Variant;
use super::rule::{Key, Rule};
use super::set::{NO_REGION, Rules};
use crate::board::Shape;

/// Sets of cells, each in reading order.
pub(crate) type Groups = Vec<Vec<u8>>;

impl Rules {
    /// The rows, the columns and the regions.
    pub(crate) fn houses(&self, shape: Shape) -> [Groups; 3] {
        let size = shape.size();
        let lines =
            |across: usize, along: usize| {
                Vec::from_iter((0..size).map(|line| {
                    Vec::from_iter((0..size).map(|at| (line * across + at * along) as u8))
                }))
            };
        let mut regions = Vec::from_iter((0..size).map(|_| Vec::with_capacity(size)));
        for (cell, region) in
            (0..=u8::MAX).zip(self.region_of_each_cell(shape)).filter(|it| it.1 != NO_REGION)
        {
            regions[usize::from(region)].push(cell);
        }
        regions.retain(|region| !region.is_empty());
        [lines(size, 1), lines(1, size), regions]
    }

    /// The windows of windoku leave cells over in their rows and in their columns, which then have each
    /// digit once too. A search does not find that out by itself.
    fn between_windows(&self, shape: Shape) -> Groups {
        let (size, side) = (shape.size(), shape.box_rows());
        let has_all = |windows: Vec<Rule>| windows.iter().all(|it| self.list.contains(it));
        if self.of(Key::ExtraRegion).next().is_none()
            || !Variant::WINDOKU.rules(shape).is_ok_and(has_all)
        {
            return Vec::new();
        }
        // The lines between the windows are the last class.
        let class =
            |line: usize| if line.is_multiple_of(side + 1) { side - 1 } else { line / (side + 1) };
        let house = |classes| {
            Vec::from_iter(
                (0..size * size)
                    .filter(|cell| (class(cell / size), class(cell % size)) == classes)
                    .map(|cell| cell as u8),
            )
        };
        (0..size)
            .map(|at| (at / side, at % side))
            .filter(|(a, b)| a.max(b) + 1 == side)
            .map(house)
            .collect()
    }

    /// Shows each other set of cells in which no digit comes twice, with the rule that states it, if any.
    pub(crate) fn each_group(
        &self,
        shape: Shape,
        regions: &Groups,
        mut show: impl FnMut(Option<Key>, &[u8]),
    ) {
        let size = shape.size();
        self.between_windows(shape).iter().for_each(|house| show(None, house));
        let diagonal =
            |first: usize, step| Vec::from_iter((0..size).map(|at| (first + at * step) as u8));
        for Rule { key, cells, .. } in &self.list {
            let mut visit = |group: &[u8]| show(Some(*key), group);
            match key {
                Key::FallingDiagonal => visit(&diagonal(0, size + 1)),
                Key::RisingDiagonal => visit(&diagonal(size - 1, size - 1)),
                Key::AntiKnight => {
                    moves(size, &[(1, 2), (1, -2), (2, 1), (2, -1)]).for_each(|pair| visit(&pair))
                }
                Key::AntiKing => moves(size, &[(1, 1), (1, -1)]).for_each(|pair| visit(&pair)),
                Key::Disjoint => {
                    (0..size).for_each(|at| visit(&Vec::from_iter(regions.iter().map(|it| it[at]))))
                }
                Key::Cage | Key::ExtraRegion => visit(cells),
                Key::Thermometer | Key::Renban | Key::Nabner => {
                    let mut cells = cells.clone();
                    cells.sort_unstable();
                    cells.dedup();
                    visit(&cells);
                }
                _ => {}
            }
        }
    }
}

/// The two cells of each pair that share a side.
pub(crate) fn edges(size: usize) -> impl Iterator<Item = [u8; 2]> {
    moves(size, &[(0, 1), (1, 0)])
}

/// The two cells of each move by so many rows and columns.
pub(crate) fn moves(size: usize, moves: &'static [(i32, i32)]) -> impl Iterator<Item = [u8; 2]> {
    let size = size as i32;
    let from = move |(row, column): (i32, i32)| {
        let targets = moves.iter().map(move |(down, right)| (row + down, column + right));
        let inside = targets
            .filter(move |(row, column)| (0..size).contains(row) && (0..size).contains(column));
        inside.map(move |target| {
            [(row, column), target].map(|(row, column)| (row * size + column) as u8)
        })
    };
    (0..size).flat_map(move |row| (0..size).map(move |column| (row, column))).flat_map(from)
}
