//! What a *stretch*, which is rows with nothing between them, shows of itself.

use super::run::Run;
use crate::board::Shape;
use crate::format::boxes::fits_some_boxes;
use crate::format::read::board::{Mark, Notation};

/// The width that most rows can have. `usual` is that of the last grid, if one `has_come`.
pub(super) fn width_of(rows: &[Run], usual: usize, has_come: bool) -> usize {
    let first = rows.first().map_or(usual, |row| row.marks.len());
    if rows.iter().all(|row| row.marks.len() == first && row.slack == 0) {
        return first;
    }
    let filled = rows.iter().filter(|row| !row.is_header()).count();
    let merit = |&width: &usize| {
        let fitting = rows.iter().filter(|row| row.fits(width)).count();
        // An empty row may be a part of a grid, or stand between two.
        let divides = [filled, rows.len()].map(|count| count.is_multiple_of(width));
        let is_size = Shape::SIZES.contains(&width);
        let is_usual = width == usual;
        (fitting, is_usual && has_come, divides.contains(&true), is_usual, is_size, divides[0])
    };
    (4..=Shape::MAX_SIZE + 1).max_by_key(merit).unwrap_or(first)
}

/// Leaves out the titles, headers and notes that look like rows. `before` rows of the first grid
/// have come already.
pub(super) fn without_extras(rows: Vec<Run>, size: usize, before: usize) -> Vec<Run> {
    let is_doubtful = |row: &Run| row.is_worded || row.is_header();
    if rows.iter().all(|row| row.fits(size) && !is_doubtful(row)) {
        return rows;
    }
    let leaving_out = |(most, keeps_ends): (usize, bool)| {
        let (mut kept, mut left_out) = (Vec::new(), 0);
        for (at, row) in rows.iter().enumerate() {
            let is_between = (before + kept.len()).is_multiple_of(size);
            let is_kept =
                keeps_ends && (at == 0 && row.slack == row.marks.len() || at + 1 == rows.len());
            if row.fits(size) && is_between && is_doubtful(row) && left_out < most && !is_kept {
                left_out += 1;
            } else if row.fits(size) || !is_between && !row.is_worded {
                kept.push(row.clone());
                left_out = 0;
            }
        }
        kept
    };
    let fault = |kept: &Vec<Run>| {
        let is_uneven =
            kept.is_empty() || !kept.len().is_multiple_of(size) && !size.is_multiple_of(kept.len());
        (
            is_uneven,
            kept.len() < size,
            !is_uneven && kept.chunks_exact(size).any(|grid| clashes(grid, size)),
        )
    };
    // An empty row stands between the grids of a sheet sooner than above the first.
    let ways = [(0, false), (1, true), (1, false), (usize::MAX, false)];
    ways.map(leaving_out).into_iter().min_by_key(fault).unwrap_or_default()
}

/// Takes away the empty columns beside a sheet's grids, if it is clear which leave them the `usual` size.
pub(super) fn drop_margins(rows: &mut [Run], usual: usize) {
    let end = rows.iter().map(|row| row.marks.len().saturating_sub(row.slack)).max().unwrap_or(0);
    let Some(left) = end.checked_sub(usual).filter(|&left| left > 0) else { return };
    let is_indented = |row: &Run| {
        let is_digit = |mark: &Mark| {
            mark.is_blank() || matches!(*mark, Mark::Number(it) if it <= usual as f32)
        };
        row.marks.len() >= end
            && row.marks[..left].iter().all(|&mark| mark == Mark::Empty)
            && row.marks.iter().all(is_digit)
    };
    let is_clear = || {
        rows.iter().all(|row| row.marks.len() == end)
            || rows.iter().any(|row| row.marks[left] != Mark::Empty)
    };
    if rows.iter().all(is_indented) && is_clear() {
        for row in rows {
            row.slack = row.slack.saturating_sub(row.marks.len() - end).min(usual);
            row.marks = row.marks[left..end].into();
        }
    }
}

pub(super) fn cells_of(rows: &[Run], width: usize) -> Vec<Mark> {
    let mut cells = Vec::with_capacity(rows.len() * width);
    rows.iter().for_each(|row| cells.extend_from_slice(&row.marks[..width.min(row.marks.len())]));
    cells
}
pub(super) fn clashes(rows: &[Run], width: usize) -> bool {
    let grid = Notation::default().of_marks(&cells_of(rows, width), None);
    !grid.is_ok_and(|grid| fits_some_boxes(&grid))
}

/// Whether few numbers of these rows are too large for the size.
pub(super) fn are_digits(rows: &[Run], size: usize) -> bool {
    let marks = || rows.iter().flat_map(|row| &row.marks);
    marks().filter(|mark| matches!(mark, Mark::Number(it) if *it > size as f32 + 1.0)).count() * 12
        <= marks().count()
}

/// Rows of 16 cells are whole 4x4 boards if few of them have a digit past 4.
pub(super) fn are_4x4_boards(rows: &[Run]) -> bool {
    let is_small = |mark: &Mark| {
        mark.is_blank() || matches!(mark, Mark::Number(..5.0) | Mark::Sign('A'..='D' | 'a'..='d'))
    };
    let is_board =
        |row: &&Run| row.marks.len() == 16 && row.slack == 0 && row.marks.iter().all(is_small);
    let long = rows.iter().filter(|row| row.marks.len() > 4).count();
    rows.iter().filter(is_board).count() * 2 > long
}
