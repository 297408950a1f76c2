//! Decides from the first puzzles what one of them alone may not show: whether 0 is a digit, and
//! which way oblong boxes lie.

use super::Plan;
use crate::board::{Grid, Shape};
use crate::format::boxes::shapes_of;
use crate::format::read::board::Zero;
use crate::format::read::row::Row;
use crate::format::{Flaw, Record};

impl Plan {
    /// Gives the records of the `rows`, as they then are.
    pub(super) fn settle_notation(&mut self, rows: &[Row]) -> Vec<Record> {
        let mut records = self.records(rows);
        let grids = || records.iter().filter_map(Record::grid);
        if grids().any(|grid| grid.shape().size() > 9) {
            self.notation.zero = Zero::Never;
            let shows_zero = |record: &Record| match record.flaw() {
                Some(&Flaw::DigitsFromZero(size @ 10..)) => Some(Zero::AlwaysAtSize(size)),
                _ => None,
            };
            self.notation.zero = self.records(rows).iter().find_map(shows_zero).unwrap_or_default();
        }
        let usual_shapes = Shape::SIZES.iter().filter_map(|&size| Shape::of_size(size));
        for usual in usual_shapes.filter(|_| self.options.boxes.is_none()) {
            let own = records.iter().filter(|it| !is_whole(it) && it.shape() == Some(usual));
            self.notation.unusual.extend(better_boxes(usual, &Vec::from_iter(own)));
        }
        if let Some(first) = grids().find(|grid| grid.shape() == Shape::CLASSIC).or(grids().next())
            && let Ok(shape) = self.notation.beside(Some(first)).shape_of(first.cells().len(), None)
        {
            (self.notation.shape, self.notation.is_settled) = (shape, true);
        }
        // A puzzle that is whole in itself depends on none of that, and takes long to read.
        for (row, record) in rows.iter().zip(&mut records).filter(|(_, it)| !is_whole(it)) {
            *record = self.records([row]).remove(0);
        }
        records
    }
}

fn is_whole(record: &Record) -> bool {
    let rules = record.grid().and_then(Grid::rules);
    rules.is_some_and(|rules| rules.names.is_none() || rules.source.is_some())
}

/// The other way for oblong boxes to lie, if nearly all the puzzles fit that, and more than fit the
/// `usual` way.
fn better_boxes(usual: Shape, records: &[&Record]) -> Option<Shape> {
    let other =
        shapes_of(usual.size()).nth(1).filter(|_| usual.box_rows() != usual.box_columns())?;
    let fits = |shape: Shape, record: &Record| {
        let grid = record.grid().and_then(|grid| Grid::from_cells(shape, grid.cells()).ok());
        // A few clues may well not clash in either. Larger grids have enough of them.
        let is_solvable = |grid: &Grid| shape.size() > 8 || grid.solutions().next().is_some();
        grid.is_some_and(|grid| grid.conflicts().next().is_none() && is_solvable(&grid))
    };
    let fitting = |shape| records.iter().filter(|record| fits(shape, record)).count();
    let usually = Some(fitting(usual)).filter(|&count| count < records.len())?;
    Some(fitting(other))
        .filter(|&count| count > usually && 10 * count >= 9 * records.len())
        .and(Some(other))
}
