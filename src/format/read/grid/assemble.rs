//! Groups rows into grids, so that a damaged grid never takes rows from the next.
//!
//! If rows were simply counted off, one missing row would shift every grid after it. So rows are
//! held until their run ends, where a run is a series of rows with only gaps between them. A gap is
//! blank lines, or rules such as `---+---`. The run is then divided at its widest gaps, again and
//! again, until the parts are grids.

use super::row::{self, EMPTY, Row};
use crate::board::{Grid, Shape};
use crate::format::read::field;
use crate::format::{Flaw, Record};

/// The most grids whose rows are held.
const MAX_GRIDS: usize = 10_000;

/// What lies between two rows. A blank line divides more than any number of rules.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default)]
struct Gap {
    blank_lines: u8,
    rules: u8,
}

impl Gap {
    const NONE: Self = Self { blank_lines: 0, rules: 0 };

    /// Adds two gaps. The counts stop at a small limit, which also bounds how often a run is
    /// divided.
    fn plus(self, other: Self) -> Self {
        Self {
            blank_lines: (self.blank_lines + other.blank_lines).min(4),
            rules: (self.rules + other.rules).min(4),
        }
    }
}

const RULE: Gap = Gap { blank_lines: 0, rules: 1 };

const TITLE: Gap = Gap { blank_lines: u8::MAX, rules: 0 };

/// A row, and the gap before it.
type Spaced<'a> = (Gap, &'a Row);

#[derive(Default)]
pub(in crate::format::read) struct Assembler {
    shape: Shape,
    rows: Vec<(Gap, Row)>,
    gap: Gap,
    has_had_rows: bool,
    /// That of the first row that has boxes drawn.
    box_width: Option<usize>,
}

impl Assembler {
    pub(in crate::format::read) fn new(shape: Shape) -> Self {
        Self { shape, ..Self::default() }
    }

    /// Forgets the rows after the last whole grid, in a text that was cut off.
    pub(in crate::format::read) fn drop_unfinished(&mut self) {
        self.rows.truncate(self.rows.len() - self.rows.len() % self.shape.size());
    }

    pub(in crate::format::read) fn blank_line(&mut self) {
        self.gap = self.gap.plus(Gap { blank_lines: 1, rules: 0 });
    }

    pub(in crate::format::read) fn rule(&mut self) {
        self.gap = self.gap.plus(RULE);
    }

    pub(in crate::format::read) fn is_inside_grid(&self) -> bool {
        self.gap == Gap::NONE && !self.rows.len().is_multiple_of(self.shape.size())
    }

    pub(in crate::format::read) fn has_had_rows(&self) -> bool {
        self.has_had_rows
    }

    /// Gives records only if the run has grown too long to hold.
    pub(in crate::format::read) fn push(&mut self, row: Row) -> Vec<Record> {
        let (mut records, size) = (Vec::new(), self.shape.size());
        self.has_had_rows = self.has_had_rows || !row.is_digitless();
        self.box_width = self.box_width.or(row.box_width);
        if self.rows.len() >= MAX_GRIDS * size {
            // Wait for a gap between grids, if this file has them, but not for long.
            let widest = self.rows[1..100].iter().map(|(gap, _)| *gap).max().unwrap_or_default();
            let is_between_grids = self.gap >= widest
                && (widest > Gap::NONE || self.rows.len().is_multiple_of(size))
                && ends_in_step(
                    &spaced(&self.rows[self.rows.len() - 20 * size..], size),
                    self.shape,
                );
            // The limit cuts the run at a length that is no multiple of the size. A run with no
            // gaps is then invalid, and is not divided at the wrong rows.
            if is_between_grids || self.rows.len() > (MAX_GRIDS + 10) * size {
                records = self.finish();
            }
        }
        self.rows.push((std::mem::take(&mut self.gap), row));
        records
    }

    /// Ends the run if it ends in a whole grid.
    pub(in crate::format::read) fn finish_if_complete(&mut self) -> Vec<Record> {
        let size = self.shape.size();
        let rows = spaced(&self.rows[self.rows.len().saturating_sub(2 * size + 2)..], size);

        let is_complete = rows.len().checked_sub(size).is_some_and(|first| {
            // Labels, or an empty row, would make these one row short of the grid.
            let may_be_heading = rows[first].1.counts_up(size)
                || rows[first].1.is_digitless()
                || rows[first].1.is_damaged;
            is_one_grid(&rows[first..], size)
                && !may_be_heading
                && (first == 0 || rows[first].0 > widest_gap(&rows[first..]))
        });
        if is_complete { self.finish() } else { Vec::new() }
    }

    /// Ends the run of rows.
    pub(in crate::format::read) fn finish(&mut self) -> Vec<Record> {
        let mut records = Vec::new();
        divide(&spaced(&self.rows, self.shape.size()), self.shape, &mut records);
        self.refuse_other_boxes(&mut records);
        self.rows.clear();
        records
    }

    /// A run has one shape, so a grid that is drawn with another would be solved by the wrong rules.
    fn refuse_other_boxes(&self, records: &mut [Record]) {
        let Some(expected) = self.box_width else { return };
        for record in records.iter_mut().filter(|record| record.flaw().is_none()) {
            let first = self.rows.partition_point(|(_, row)| row.line < record.line);
            let drawn =
                self.rows[first..].iter().take(self.shape.size()).find_map(|it| it.1.box_width);
            if let Some(found) = drawn.filter(|&found| found != expected) {
                record.puzzle = Flaw::OtherBoxes { expected, found }.into();
            }
        }
    }
}

/// Whether the rows end with the last row of a grid. Rows from two grids nearly always clash.
fn ends_in_step(rows: &[Spaced<'_>], shape: Shape) -> bool {
    let mut records = Vec::new();
    divide(rows, shape, &mut records);
    let is_sound =
        |record: &&Record| record.grid().is_some_and(|grid| field::is_credible(grid, b""));
    records.last().is_some_and(|record| record.flaw().is_none())
        && records.iter().filter(is_sound).count() * 2 > records.len()
}

/// The rows, with those that are really rules or empty spreadsheet rows turned into gaps.
fn spaced(rows: &[(Gap, Row)], size: usize) -> Vec<Spaced<'_>> {
    let is_blank_mark = |mark: char| {
        rows.iter().any(|(_, row)| {
            row.cells.contains(&mark)
                && !row.is_digitless()
                && !row.counts_up(size)
                // Empty fields around the cells are not blanks.
                && (mark != EMPTY || row.cells.iter().filter(|&&cell| cell != EMPTY).count() < size)
        })
    };
    let blank_marks: Vec<char> =
        [EMPTY, '-', '_', '*'].into_iter().filter(|&mark| is_blank_mark(mark)).collect();
    let mut kept = Vec::new();
    let mut gap = Gap::NONE;
    for (before, row) in rows {
        gap = gap.plus(*before);
        if row.is_digitless() && !blank_marks.contains(row.cells.iter().max().unwrap_or(&EMPTY)) {
            gap = gap.plus(RULE);
        } else {
            kept.push((std::mem::take(&mut gap), row));
        }
    }
    without_titles(kept, size)
}

/// Turns into a gap each damaged row that has only whole grids on both sides. It is a title such
/// as `--- 12 ---` or a date, since no grid is short of it.
fn without_titles(mut rows: Vec<Spaced<'_>>, size: usize) -> Vec<Spaced<'_>> {
    let runs: Vec<usize> = rows.split(|(_, row)| row.is_damaged).map(<[_]>::len).collect();
    let is_title = |runs: &[usize]| {
        runs[0].is_multiple_of(size) && runs[1].is_multiple_of(size) && runs[1] > 0
    };
    let mut titles = runs.windows(2).map(is_title);
    let mut follows_title = false;
    rows.retain_mut(|(gap, row)| {
        if follows_title {
            *gap = TITLE;
        }
        follows_title = row.is_damaged && titles.next() == Some(true);
        !follows_title
    });
    rows
}

/// A grid's rows with no gaps, with equal gaps between the bands, or with gaps between all rows.
fn is_one_grid(rows: &[Spaced<'_>], size: usize) -> bool {
    let gap = |index: usize| rows[index].0;
    let has_bands_of = |height: usize| {
        size.is_multiple_of(height)
            && gap(height) >= gap(1)
            && (1..size).all(|row| gap(row) == gap(if row % height == 0 { height } else { 1 }))
    };
    rows.len() == size && (2..=size / 2).any(has_bands_of)
}

/// The widest gap between any two of the rows.
fn widest_gap(rows: &[Spaced<'_>]) -> Gap {
    rows[1..].iter().map(|(gap, _)| *gap).max().unwrap_or_default()
}

fn divide(rows: &[Spaced<'_>], shape: Shape, records: &mut Vec<Record>) {
    let size = shape.size();
    let rows = match rows {
        [] => return,
        [(_, labels), grid @ ..] if labels.counts_up(size) && is_one_grid(grid, size) => grid,
        _ => rows,
    };
    if is_one_grid(rows, size) {
        return records.push(record(rows, shape));
    }
    let widest = widest_gap(rows);
    let parts = || rows.chunk_by(move |_, (gap, _)| *gap < widest);
    if widest == Gap::NONE {
        divide_evenly(&without_empty_rows(rows, size), shape, records);
    } else if parts().all(|part| part.len() <= size / 2)
        || rows.chunks(size).all(|grid| is_one_grid(grid, size) && widest_gap(grid) == widest)
    {
        // These gaps are between bands or rows, so they say nothing of where grids end.
        divide_evenly(rows, shape, records);
    } else {
        parts().for_each(|part| divide(part, shape, records));
    }
}

/// Where blanks are empty fields, drops the empty rows that lie between grids or around one.
fn without_empty_rows<'a>(rows: &[Spaced<'a>], size: usize) -> Vec<Spaced<'a>> {
    let is_filled = |(_, row): &Spaced<'_>| !row.is_digitless();
    let follows_each_grid = !rows.iter().skip(size).step_by(size + 1).any(is_filled);
    if follows_each_grid && [0, size].contains(&(rows.len() % (size + 1))) {
        return rows.chunks(size + 1).flat_map(|grid| &grid[..size]).copied().collect();
    }
    // A grid whose first and last rows have digits can lie nowhere else.
    let (mut kept, mut rest) = (Vec::new(), rows);
    while let Some(first) = rest.iter().position(is_filled) {
        let Some((grid, after)) =
            rest[first..].split_at_checked(size).filter(|(grid, _)| is_filled(&grid[size - 1]))
        else {
            return rows.to_vec();
        };
        kept.extend_from_slice(grid);
        rest = after;
    }
    kept
}

/// Divides a run that has no gaps between its grids. If a row is missing, nothing tells where,
/// so every grid of the run is invalid.
fn divide_evenly(rows: &[Spaced<'_>], shape: Shape, records: &mut Vec<Record>) {
    let size = shape.size();
    if rows.chunks(size).all(|grid| is_one_grid(grid, size)) {
        return records.extend(rows.chunks(size).map(|grid| record(grid, shape)));
    }
    let grids = ((rows.len() + (size - 1) / 2) / size).max(1);
    let flaw = if grids == 1 && rows.len() != size {
        Flaw::Rows { expected: size, found: rows.len() }
    } else {
        Flaw::RowRun { rows: rows.len(), size }
    };
    let firsts = rows.iter().step_by(size).take(grids);
    records.extend(firsts.map(|(_, row)| Record::bare(row.line, flaw.clone().into())));
}

fn record(rows: &[Spaced<'_>], shape: Shape) -> Record {
    Record::bare(rows[0].1.line, grid(rows, shape).into())
}

fn grid(rows: &[Spaced<'_>], shape: Shape) -> Result<Grid, Flaw> {
    let (rows, size): (Vec<&Row>, _) = (rows.iter().map(|(_, row)| *row).collect(), shape.size());
    let from_column = |first: usize| {
        let cells = rows.iter().flat_map(|row| &row.cells[first..first + size]);
        let marks: Vec<char> = cells.map(|&cell| if cell == EMPTY { '.' } else { cell }).collect();
        field::grid_of_marks(&marks, shape)
    };
    // Where no blank is an empty field, a comma after a row adds no cell.
    let is_whole = |row: &&Row| {
        row.cells.iter().position(|&cell| cell == EMPTY).unwrap_or(row.cells.len()) == size
            && row.cells[size..].iter().all(|&cell| cell == EMPTY)
    };
    if rows.iter().all(is_whole) {
        return from_column(0);
    }
    let width = rows[0].cells.len();
    if width < size || rows.iter().any(|row| row.cells.len() != width) {
        let odd = rows.iter().max_by_key(|row| row.cells.len().abs_diff(size)).unwrap_or(&rows[0]);
        return Err(Flaw::RowLength { line: odd.line, expected: size, found: odd.cells.len() });
    }
    let column = |index: usize| rows.iter().map(move |row| row.cells[index]);
    let is_used = |index: &usize| column(*index).any(|cell| cell != EMPTY);
    let first_used = (0..width).find(is_used).unwrap_or(0);
    let end = (0..width).rfind(is_used).map_or(0, |last| last + 1);
    let first = match first_used {
        _ if width == size => 0,
        labels if width - labels > size && row::counts_up(column(labels), size) => labels + 1,
        first if first == 0 || end - first == size => first,
        // Empty columns on both sides, and no telling which are the grid's own.
        _ => width,
    };
    if first + size > width || end > first + size {
        return Err(Flaw::RowLength { line: rows[0].line, expected: size, found: width });
    }
    from_column(first)
}
