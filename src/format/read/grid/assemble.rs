//! Groups rows into grids, so that a damaged grid never takes rows from the next.
//!
//! Counting off nine rows at a time would let one missing row shift every grid after it. Rows are
//! held until their run ends, and the run is then divided at its widest gaps, again and again,
//! until the parts are grids.

use super::row::{self, EMPTY, Row};
use crate::board::Board;
use crate::format::read::field;
use crate::format::{Flaw, Puzzle, Record};

/// The most rows that are held: 10,000 grids.
const MAX_ROWS: usize = 90_000;

/// What lies between two rows. A blank line divides more than any number of rules.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default)]
struct Gap {
    blank_lines: u8,
    rules: u8,
}

impl Gap {
    const NONE: Self = Self { blank_lines: 0, rules: 0 };

    /// Saturating at a few, which also bounds how often a run is divided.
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
    rows: Vec<(Gap, Row)>,
    gap: Gap,
    has_had_rows: bool,
}

impl Assembler {
    pub(in crate::format::read) fn blank_line(&mut self) {
        self.gap = self.gap.plus(Gap { blank_lines: 1, rules: 0 });
    }

    pub(in crate::format::read) fn rule(&mut self) {
        self.gap = self.gap.plus(RULE);
    }

    pub(in crate::format::read) fn is_inside_grid(&self) -> bool {
        self.gap == Gap::NONE && !self.rows.len().is_multiple_of(9)
    }

    pub(in crate::format::read) fn has_had_rows(&self) -> bool {
        self.has_had_rows
    }

    /// Gives records only if the run has grown too long to hold.
    pub(in crate::format::read) fn push(&mut self, row: Row) -> Vec<Record> {
        let mut records = Vec::new();
        self.has_had_rows = self.has_had_rows || !row.is_digitless();
        if self.rows.len() >= MAX_ROWS {
            // Wait for a gap between grids, if this file has them, but not for long.
            let widest = self.rows[1..100].iter().map(|(gap, _)| *gap).max().unwrap_or_default();
            let is_between_grids = self.gap >= widest
                && (widest > Gap::NONE || self.rows.len().is_multiple_of(9))
                && ends_in_step(&spaced(&self.rows[self.rows.len() - 180..]));
            // Giving up comes at no multiple of 9, which makes a run with no gaps invalid.
            if is_between_grids || self.rows.len() > MAX_ROWS + 90 {
                records = self.finish();
            }
        }
        self.rows.push((std::mem::take(&mut self.gap), row));
        records
    }

    /// Ends the run if it ends in a whole grid.
    pub(in crate::format::read) fn finish_if_complete(&mut self) -> Vec<Record> {
        let rows = spaced(&self.rows[self.rows.len().saturating_sub(20)..]);
        let widest = |rows: &[Spaced<'_>]| rows.iter().map(|(gap, _)| *gap).max();
        let is_complete = rows.len().checked_sub(9).is_some_and(|first| {
            // Labels, or an empty row, would make these nine one short of the grid.
            let may_be_heading = rows[first].1.counts_up()
                || rows[first].1.is_digitless()
                || rows[first].1.is_damaged;
            is_one_grid(&rows[first..])
                && !may_be_heading
                && (first == 0 || Some(rows[first].0) > widest(&rows[first + 1..]))
        });
        if is_complete { self.finish() } else { Vec::new() }
    }

    /// Ends the run of rows.
    pub(in crate::format::read) fn finish(&mut self) -> Vec<Record> {
        let mut records = Vec::new();
        divide(&spaced(&self.rows), &mut records);
        self.rows.clear();
        records
    }
}

/// Whether the rows end with the last row of a grid. Nine rows from two grids nearly always clash.
fn ends_in_step(rows: &[Spaced<'_>]) -> bool {
    let mut records = Vec::new();
    divide(rows, &mut records);
    let is_sound = |record: &&Record| matches!(&record.puzzle, Puzzle::Board(board) if board.conflicts().next().is_none());
    records.last().is_some_and(|record| record.flaw().is_none())
        && records.iter().filter(is_sound).count() * 2 > records.len()
}

/// The rows, with those that are really rules or empty spreadsheet rows turned into gaps.
fn spaced(rows: &[(Gap, Row)]) -> Vec<Spaced<'_>> {
    let is_blank_mark = |mark: char| {
        let mut worded =
            rows.iter().map(|(_, row)| row).filter(|row| !row.is_digitless() && !row.counts_up());
        // Empty fields around the nine cells are not blanks.
        worded.any(|row| {
            row.cells.contains(&mark)
                && (mark != EMPTY || row.cells.iter().filter(|&&cell| cell != EMPTY).count() < 9)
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
    without_titles(kept)
}

/// Turns into a gap each damaged row that has only whole grids on both sides. It is a title such
/// as `--- 12 ---` or a date, since no grid is short of it.
fn without_titles(mut rows: Vec<Spaced<'_>>) -> Vec<Spaced<'_>> {
    let runs: Vec<usize> = rows.split(|(_, row)| row.is_damaged).map(<[_]>::len).collect();
    let is_title =
        |runs: &[usize]| runs[0].is_multiple_of(9) && runs[1].is_multiple_of(9) && runs[1] > 0;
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

/// Nine rows with no gaps, with equal gaps between the bands, or with gaps between all rows.
fn is_one_grid(rows: &[Spaced<'_>]) -> bool {
    let gap = |index: usize| rows[index].0;
    rows.len() == 9
        && gap(3) == gap(6)
        && gap(3) >= gap(1)
        && [2, 4, 5, 7, 8].iter().all(|&index| gap(index) == gap(1))
}

fn divide(rows: &[Spaced<'_>], records: &mut Vec<Record>) {
    let rows = match rows {
        [] => return,
        [(_, labels), grid @ ..] if labels.counts_up() && is_one_grid(grid) => grid,
        _ => rows,
    };
    if is_one_grid(rows) {
        return records.push(record(rows));
    }
    let widest = rows[1..].iter().map(|(gap, _)| *gap).max().unwrap_or_default();
    let parts = || rows.chunk_by(move |_, (gap, _)| *gap < widest);
    if widest == Gap::NONE {
        divide_evenly(&without_empty_rows(rows), records);
    } else if parts().all(|part| part.len() <= 4)
        || rows.chunks(9).all(|grid| is_one_grid(grid) && grid[3].0 == widest)
    {
        // These gaps are between bands or rows, so they say nothing of where grids end.
        divide_evenly(rows, records);
    } else {
        parts().for_each(|part| divide(part, records));
    }
}

/// Where blanks are empty fields, drops the empty rows that lie between grids or around one.
fn without_empty_rows<'a>(rows: &[Spaced<'a>]) -> Vec<Spaced<'a>> {
    let is_filled = |(_, row): &Spaced<'_>| !row.is_digitless();
    let every_tenth_is_empty = !rows.iter().skip(9).step_by(10).any(is_filled);
    if every_tenth_is_empty && matches!(rows.len() % 10, 0 | 9) {
        return rows.chunks(10).flat_map(|grid| &grid[..9]).copied().collect();
    }
    // A grid whose first and last rows have digits can lie nowhere else.
    let (mut kept, mut rest) = (Vec::new(), rows);
    while let Some(first) = rest.iter().position(is_filled) {
        let Some((grid, after)) =
            rest[first..].split_at_checked(9).filter(|(grid, _)| is_filled(&grid[8]))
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
fn divide_evenly(rows: &[Spaced<'_>], records: &mut Vec<Record>) {
    if rows.len().is_multiple_of(9) && rows.chunks(9).all(is_one_grid) {
        return records.extend(rows.chunks(9).map(record));
    }
    let grids = ((rows.len() + 4) / 9).max(1);
    let flaw = if grids == 1 && rows.len() != 9 {
        Flaw::Rows(rows.len())
    } else {
        Flaw::RowRun(rows.len())
    };
    records.extend(
        rows.iter()
            .step_by(9)
            .take(grids)
            .map(|(_, row)| Record::bare(row.line, flaw.clone().into())),
    );
}

fn record(rows: &[Spaced<'_>]) -> Record {
    Record::bare(rows[0].1.line, board(rows).into())
}

fn board(rows: &[Spaced<'_>]) -> Result<Board, Flaw> {
    let rows: Vec<&Row> = rows.iter().map(|(_, row)| *row).collect();
    // Where no blank is an empty field, a comma after a row adds no cell.
    let is_nine = |row: &&Row| {
        row.cells.iter().position(|&cell| cell == EMPTY).unwrap_or(row.cells.len()) == 9
            && row.cells[9..].iter().all(|&cell| cell == EMPTY)
    };
    if rows.iter().all(is_nine) {
        return from_cells(rows.iter().flat_map(|row| &row.cells[..9]));
    }
    let width = rows[0].cells.len();
    if width < 9 || rows.iter().any(|row| row.cells.len() != width) {
        let odd = rows.iter().max_by_key(|row| row.cells.len().abs_diff(9)).unwrap_or(&rows[0]);
        return Err(Flaw::RowLength { line: odd.line, found: odd.cells.len() });
    }
    let column = |index: usize| rows.iter().map(move |row| row.cells[index]);
    let is_used = |index: &usize| column(*index).any(|cell| cell != EMPTY);
    let first_used = (0..width).find(is_used).unwrap_or(0);
    let end = (0..width).rfind(is_used).map_or(0, |last| last + 1);
    let first = match width {
        9 => 0,
        _ if width - first_used > 9 && row::counts_up(column(first_used)) => first_used + 1,
        _ if first_used == 0 || end - first_used == 9 => first_used,
        // Empty columns on both sides, and no telling which are the grid's own.
        _ => width,
    };
    if first + 9 > width || end > first + 9 {
        return Err(Flaw::RowLength { line: rows[0].line, found: width });
    }
    from_cells(rows.iter().flat_map(|row| &row.cells[first..first + 9]))
}

fn from_cells<'a>(cells: impl Iterator<Item = &'a char>) -> Result<Board, Flaw> {
    let cells: Vec<char> = cells.map(|&cell| if cell == EMPTY { '.' } else { cell }).collect();
    let board = Board::from_cells(&cells)?;
    let ascii: Vec<u8> = cells.iter().map(|&cell| cell as u8).collect();
    if field::has_digits_from_zero(&ascii) { Err(Flaw::DigitsFromZero) } else { Ok(board) }
}
