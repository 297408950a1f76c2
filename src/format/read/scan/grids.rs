//! Puts rows together into boards.
//!
//! A stretch of rows holds whole grids, or else is a part of one, such as a band between two rules.

use std::mem;

use super::context::Heading;
use super::run::{Run, counts_up};
use super::stretch::{
    are_4x4_boards, are_digits, cells_of, clashes, drop_margins, width_of, without_extras,
};
use crate::board::Shape;
use crate::format::Flaw;
use crate::format::read::board::{Mark, write_marks};
use crate::format::read::plan::are_boxes;

/// A longer stretch is taken apart before its end is seen.
const LONGEST_STRETCH: usize = 90_000;

/// What stands between two stretches. The values are bits.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Gap {
    Blank = 1,
    Rule = 2,
    Title = 4,
}

pub(super) struct Found {
    pub(super) line: u64,
    pub(super) text: Result<Vec<u8>, Flaw>,
    pub(super) heading: Heading,
    pub(super) is_in_rows: bool,
}

#[derive(Default)]
pub(super) struct Grids {
    pub(super) found: Vec<Found>,
    /// All that have been found, and all the runs that have come.
    pub(super) count: u64,
    pub(super) runs: u64,
    /// Whether the text is grids alone, so that even a single row is a damaged grid.
    pub(super) is_strict: bool,
    /// The variant that a title has named. It holds until another title names a Sudoku.
    pub(super) variant: Option<Flaw>,
    /// That of the last grid.
    size: usize,
    stretch: Vec<Run>,
    /// The gaps before the stretch.
    gaps: u8,
    /// The parts of an unfinished grid: their rows, its size, and the rows in the first part and
    /// the gaps after that.
    parts: Vec<Run>,
    parts_size: usize,
    band: usize,
    joint: Option<u8>,
}

impl Grids {
    pub(super) fn new(size: usize) -> Self {
        Self { size, is_strict: true, ..Self::default() }
    }

    pub(super) fn push(&mut self, run: Run) {
        self.runs += 1;
        let cells = run.marks.len();
        let is_whole = Shape::of_cell_count(cells).is_some();
        let has_digit =
            || !run.marks.iter().all(|mark| mark.is_blank() && *mark != Mark::Sign('.'));
        if cells <= Shape::MAX_SIZE + 1 {
            // The first cell of a header is empty, and the others count up.
            let is_header = matches!(&run.marks[..], [Mark::Empty, rest @ ..] if rest.len() > 3 && counts_up(rest.iter()));
            // A title may have a long number, and the next grid may have another size.
            let bare_rows = || self.stretch.iter().rev().take_while(|row| !row.is_worded).count();
            let follows_grid =
                || self.stretch.last().is_some_and(|last| last.marks.len() == bare_rows());
            if is_header || run.is_worded && follows_grid() {
                self.end_stretch(true);
            }
            self.stretch.extend((!is_header).then_some(run));
            if self.stretch.len() >= LONGEST_STRETCH
                || self.stretch.len().is_multiple_of(32) && are_4x4_boards(&self.stretch)
            {
                self.pause();
            }
        } else if !self.is_strict && run.is_other_numbers() {
            self.gap(Gap::Title);
        } else if cells < 81 && cells.is_multiple_of(9) && !is_whole && !self.is_strict {
            // A string of source code may be joined from pieces of several rows.
            self.stretch
                .extend(run.marks.chunks(9).map(|row| Run { marks: row.into(), ..run.clone() }));
        } else if is_whole || (cells >= 40 || self.is_strict && !run.is_worded) && has_digit() {
            self.gap(Gap::Title);
            self.add(&[run], cells);
        }
    }

    pub(super) fn gap(&mut self, gap: Gap) {
        self.end_stretch(true);
        self.gaps |= gap as u8;
        if gap == Gap::Title {
            self.end_parts();
        }
    }

    /// Gives the grids that are whole, although more rows may follow.
    pub(super) fn pause(&mut self) {
        let (size, rows) = (width_of(&self.stretch, self.size, self.count > 0), self.stretch.len());
        if are_4x4_boards(&self.stretch)
            || (self.parts.len() + rows).is_multiple_of(size)
            || rows >= LONGEST_STRETCH + size
        {
            self.end_stretch(rows < LONGEST_STRETCH);
        }
    }

    /// The line of the first row that waits for more, and whether enough wait to be sure of grids.
    pub(super) fn waiting(&self) -> Option<(u64, bool)> {
        let first = self
            .parts
            .iter()
            .chain(&self.stretch)
            .find(|row| row.marks.len() >= 4 && !row.is_worded)?;
        Some((first.line, self.stretch.len() > 2 * Shape::MAX_SIZE))
    }

    pub(super) fn finish(&mut self) {
        // A file may be cut off in the first row of a grid.
        if let ([row], []) = (&self.stretch[..], &self.parts[..])
            && self.is_strict
            && self.count > 0
            && row.marks.len() < self.size
            && row.is_surely_cells()
        {
            self.add_flaw(row.line, Flaw::Rows { expected: self.size, found: 1 });
        }
        self.gap(Gap::Title);
    }

    /// A puzzle that states its rules, whatever a title has said.
    pub(super) fn add_ruled(&mut self, line: u64, text: Vec<u8>) {
        self.gap(Gap::Title);
        self.count += 1;
        self.found.push(Found { line, text: Ok(text), heading: Heading::Other, is_in_rows: false });
    }

    pub(super) fn add_flaw(&mut self, line: u64, flaw: Flaw) {
        self.gap(Gap::Title);
        self.add_found(Found { line, text: Err(flaw), heading: Heading::Other, is_in_rows: true });
    }

    fn end_stretch(&mut self, has_ended: bool) {
        let mut rows = mem::take(&mut self.stretch);
        // Dashes are a rule, unless the other rows have them for blanks.
        for sign in ['-', '_', '*'].map(Mark::Sign) {
            let is_line = |row: &Run| row.marks.iter().all(|&mark| mark == sign);
            let is_blank = |row: &Run| row.marks.contains(&sign) && !is_line(row);
            if rows.iter().any(is_line) && !rows.iter().chain(&self.parts).any(is_blank) {
                rows.retain(|row| !is_line(row));
            }
        }
        if rows.is_empty() {
            return;
        }
        drop_margins(&mut rows, self.size);
        let (gaps, size) = (mem::take(&mut self.gaps), width_of(&rows, self.size, self.count > 0));
        if are_4x4_boards(&rows) {
            self.end_parts();
            let boards =
                rows.chunks(1).filter(|it| it[0].marks.len() == 16 || it[0].is_surely_cells());
            return boards.for_each(|board| self.add(board, board[0].marks.len()));
        }
        let before =
            if self.parts_size == size && rows.len() < size { self.parts.len() } else { 0 };
        let mut rows = without_extras(rows, size, before);
        // The last band of one grid may touch the first of the next.
        if self.band > 1 && rows.len() == 2 * self.band && self.parts.len() + self.band == size {
            let next = rows.split_off(self.band);
            self.add_part(rows, size, gaps);
            return self.add_part(next, size, 0);
        } else if rows.len() < size {
            return self.add_part(rows, size, gaps);
        }
        self.end_parts();
        for grid in rows.chunks(size).filter(|_| Shape::SIZES.contains(&size)) {
            // With a row missing, there is no telling which grid lacks it.
            if !rows.len().is_multiple_of(size) || !has_ended && clashes(grid, size) {
                self.add_damaged(grid, size, Flaw::RowRun { rows: rows.len(), size });
            } else {
                self.add(grid, size);
            }
        }
    }

    /// Whether so many rows, after these gaps, go on with the unfinished grid.
    fn joins(&self, rows: usize, size: usize, gaps: u8) -> bool {
        self.parts_size == size
            && self.parts.len() + rows <= size
            && self.joint.is_none_or(|joint| joint == gaps)
            && (rows == self.band
                || gaps & Gap::Rule as u8 != 0 && !self.parts.iter().all(Run::is_header))
    }

    fn add_part(&mut self, rows: Vec<Run>, size: usize, gaps: u8) {
        if self.joins(rows.len(), size, gaps) {
            self.joint = Some(gaps);
        } else {
            self.end_parts();
            (self.parts_size, self.band) = (size, rows.len());
        }
        self.parts.extend(rows);
        if self.parts.len() == size {
            self.end_parts();
        }
    }

    fn end_parts(&mut self) {
        let (mut rows, mut size) = (mem::take(&mut self.parts), mem::take(&mut self.parts_size));
        // With blank lines between both bands and grids, a lost band shifts the others.
        let may_be_shifted =
            self.joint.take() == Some(Gap::Blank as u8) && mem::take(&mut self.band) > 1;
        if rows.len() + 1 == size && counts_up(rows.iter().map(|row| &row.marks[0])) {
            rows.iter_mut().for_each(|row| row.marks.drain(..1).for_each(drop));
            size -= 1;
        }
        // A few rows in a sentence are a remark about a grid.
        let is_most = 3 * rows.len() >= 2 * size && rows.iter().any(|row| !row.is_header());
        let is_begun = self.is_strict && size == self.size && rows.iter().any(Run::is_surely_cells);
        match rows.len() {
            _ if !Shape::SIZES.contains(&size) => {}
            found if found == size && may_be_shifted && clashes(&rows, size) => self.add_damaged(
                &rows,
                size,
                Flaw::Unfit("the digits clash, as when rows of two grids are mixed".into()),
            ),
            found if found == size => self.add(&rows, size),
            found if is_most || is_begun => {
                self.add_damaged(&rows, size, Flaw::Rows { expected: size, found })
            }
            _ => {}
        }
    }

    fn add(&mut self, rows: &[Run], width: usize) {
        if let Some(row) = rows.iter().find(|row| !row.fits(width)) {
            let (line, found) = (row.line, row.marks.len());
            return self.add_damaged(rows, width, Flaw::RowLength { line, expected: width, found });
        }
        let Run { line, heading, box_width, boxes, .. } = rows[0];
        let (marks, is_in_rows) = (cells_of(rows, width), rows.len() > 1);
        let size = marks.len().isqrt();
        let clues = marks.iter().filter(|mark| !mark.is_blank()).count();
        // Source code and prose have many small tables that are no Sudoku.
        let is_chance =
            || !self.is_strict && marks.len() == 16 && (clues < 4 || clashes(rows, width));
        // A program may have a table of the box that each cell is in.
        let is_box_table = !self.is_strict && marks.first() != marks.last() && are_boxes(&marks);
        if is_box_table
            || size != self.size && (is_in_rows && !are_digits(rows, size) || is_chance())
        {
            return;
        }
        let drawn = Shape::new(size / box_width.max(1), box_width).filter(|it| it.size() == size);
        let boxes = boxes.or(drawn.filter(|_| is_in_rows && size != 9));
        let mut text = boxes.map_or(Vec::new(), |boxes| format!("{boxes}:").into());
        write_marks(&marks, &mut text);
        self.size = if size * size == marks.len() { size } else { self.size };
        self.add_found(Found { line, text: Ok(text), heading, is_in_rows });
    }

    fn add_damaged(&mut self, rows: &[Run], size: usize, flaw: Flaw) {
        let has_blank = || rows.iter().any(|row| row.marks.iter().any(|mark| mark.is_blank()));
        if size == self.size
            || are_digits(rows, size) && has_blank() && (self.is_strict || size > 4)
        {
            let Run { line, heading, .. } = rows[0];
            self.add_found(Found { line, text: Err(flaw), heading, is_in_rows: true });
        }
    }

    fn add_found(&mut self, mut found: Found) {
        found.text = self.variant.clone().map_or(found.text, Err);
        self.count += 1;
        self.found.push(found);
    }
}
