//! Puts the runs of cells in a reply together.
//!
//! A *passage* is a series of runs with the same kind of label, or with none. It holds one grid or
//! several, whole or damaged, or just a few numbers.

use std::ops::Range;

use super::judge::{Attempt, Judge, Setting, counts_up};
use super::lines::{Cell, CellRun, Label, Line, Lines};
use crate::board::Grid;

/// In a text that `is_marked` as the answer, a copy of the puzzle counts if there is nothing else.
pub(super) fn last_attempt(
    mut lines: Lines<'_>,
    puzzle: &Grid,
    is_marked: bool,
) -> Option<Attempt> {
    let (judge, size, mut has_more) = (Judge::new(puzzle), puzzle.shape().size(), true);
    let mut passages = Passages { judge, size, open: Passage::default(), lead: Lead::default() };
    while has_more {
        has_more = lines.advance();
        passages.add_line(&mut lines.line, &lines.cells);
    }
    passages.close(&lines.cells, true);
    passages.judge.verdict(is_marked)
}

struct Passages<'a> {
    judge: Judge<'a>,
    size: usize,
    open: Passage,
    lead: Lead,
}

#[derive(Default)]
struct Passage {
    rows: Vec<Row>,
    /// That of its last row, and whether it stands right before the cells.
    label: Label,
    follows_label: bool,
    lead: Lead,
    /// Whether words have come since its last row.
    is_followed: bool,
}

/// What the lines before a run say about it.
#[derive(Clone, Default)]
struct Lead {
    /// What the last line with words ended in.
    heading: Label,
    /// The cells that end that line, as in `Answer: 3 2 4 1`.
    first_row: Option<Range<usize>>,
    is_after_gap: bool,
}

#[derive(Clone)]
struct Row {
    cells: Range<usize>,
    /// Whether an empty line or a rule comes before it, so that it may start another grid.
    is_after_gap: bool,
}

impl Passages<'_> {
    fn add_line(&mut self, line: &mut Line, cells: &[Cell]) {
        if line.runs.is_empty() && !line.has_words {
            return self.lead.is_after_gap = true;
        }
        let may_be_row = |run: &&CellRun| run.cells.len() >= self.size || !line.ends_in_words;
        let first_row = line.runs.iter().filter(|_| line.has_words).rfind(may_be_row);
        let first_row = first_row.map(|run| run.cells.clone());
        let is_alone = line.runs.len() == 1 && !line.has_words;
        self.keep_rows(&mut line.runs, cells, is_alone);
        for run in &line.runs {
            self.add_run(run, cells);
        }
        if line.runs.is_empty() || line.ends_in_words {
            self.open.is_followed = true;
        }
        // Numbered rows may have remarks between them.
        if line.runs.is_empty() && !matches!(self.open.label, Label::Row(_)) {
            self.close(cells, false);
        }
        let heading = match line.label {
            Label::Row(_) if !line.runs.is_empty() => Label::Words,
            label => label,
        };
        self.lead = Lead { heading, first_row, is_after_gap: false };
    }

    /// Keeps the runs that may be rows or grids.
    fn keep_rows(&self, runs: &mut Vec<CellRun>, cells: &[Cell], is_alone: bool) {
        let size = self.size;
        runs.retain(|run| match (run.label, run.cells.len()) {
            (Label::ColumnOrBox, count) => count == size * size,
            (Label::Row(_), _) if run.follows_label => true,
            (_, count) => count >= size || is_alone,
        });
        // Shorter runs beside a row are remarks, such as its sum.
        if runs.iter().any(|run| run.cells.len() >= size) {
            runs.retain(|run| run.cells.len() >= size);
        }
        // One row twice: with its blanks and then filled in, or followed by its sorted digits.
        if let [first, second] = &runs[..]
            && [first, second].iter().all(|run| run.cells.len() == size)
            && (first.label == second.label || !matches!(second.label, Label::Row(_)))
        {
            let worth = |run: &CellRun| {
                let digits = || cells[run.cells.clone()].iter().map(|cell| cell.digit);
                (digits().all(|digit| digit > 0), !counts_up(digits()))
            };
            let cells = if worth(first) > worth(second) { first } else { second }.cells.clone();
            *runs = vec![CellRun { cells, ..first.clone() }];
        }
    }

    fn add_run(&mut self, run: &CellRun, cells: &[Cell]) {
        // A numbered row may take several lines.
        if let (Label::Row(_), Label::None, Some(row)) =
            (self.open.label, run.label, self.open.rows.last_mut())
            && self.lead.heading == Label::None
            && row.cells.end == run.cells.start
            && row.cells.len() + run.cells.len() <= self.size
        {
            return row.cells.end = run.cells.end;
        }
        let label = match (run.label, self.lead.heading) {
            (Label::None, heading @ Label::Row(_)) => heading,
            (label, _) => label,
        };
        let is_long = |cells: &Range<usize>| cells.len() > self.size + 1;
        let last = self.open.rows.last().map(|row| &row.cells);
        let goes_on = match (self.open.label, label) {
            (Label::None, Label::None) => true,
            (Label::Row(before), Label::Row(number)) => before < number,
            (Label::Words, Label::Words) => !is_long(&run.cells) && !last.is_some_and(is_long),
            _ => false,
        };
        let is_grid = |cells: &Range<usize>| 4 * cells.len() > 3 * self.size * self.size;
        let is_after_gap =
            self.lead.is_after_gap || is_grid(&run.cells) || last.is_some_and(is_grid);
        if !goes_on || last.is_none() {
            self.close(cells, false);
            self.open.lead = self.lead.clone();
        }
        self.open.rows.push(Row { cells: run.cells.clone(), is_after_gap });
        (self.open.label, self.open.is_followed) = (label, false);
        self.open.follows_label = run.follows_label || label != run.label;
    }

    fn close(&mut self, cells: &[Cell], is_last: bool) {
        if self.open.rows.is_empty() {
            return;
        }
        let mut passage = std::mem::take(&mut self.open);
        passage.trim(cells, self.size);
        let (mut grid, whole) = (Vec::new(), self.size * self.size);
        let Passage { label, follows_label, lead: Lead { heading, .. }, .. } = passage;
        let mut judge = |grid: &[Cell], is_cut| {
            let are_grids = grid.chunks(whole).all(|it| it.len() == whole && it[0].starts_group);
            let setting = Setting { label, follows_label, heading, is_cut };
            let length = if are_grids { whole } else { grid.len() };
            grid.chunks(length).for_each(|cells| self.judge.see(cells, setting));
        };
        let mut is_left_over = false;
        for paragraph in passage.rows.chunk_by(|_, next| !next.is_after_gap) {
            let count: usize = paragraph.iter().map(|row| row.cells.len()).sum();
            if !grid.is_empty() && grid.len() + count > whole {
                judge(&grid, false);
                grid.clear();
                is_left_over = 2 * count > self.size;
            }
            paragraph.iter().for_each(|row| grid.extend_from_slice(&cells[row.cells.clone()]));
        }
        judge(&grid, is_left_over || is_last && !passage.is_followed);
    }
}

impl Passage {
    /// Takes away the numbers of the rows and columns, and adds a first row that words precede.
    fn trim(&mut self, cells: &[Cell], size: usize) {
        let digits = |row: &Row| cells[row.cells.clone()].iter().map(|cell| cell.digit);
        let is_header = |row: &Row| row.cells.len() == size && counts_up(digits(row));
        let count = |rows: &[Row]| rows.iter().map(|row| row.cells.len()).sum::<usize>();
        if let (Label::None, Some(first)) = (self.label, self.lead.first_row.take()) {
            let (own, next) = (count(&self.rows), self.rows[0].cells.len());
            let lacks_a_row = self.rows.len() + 1 == size && first.len() == next;
            if lacks_a_row || own + first.len() <= size * size && first.len() >= next.min(size) {
                self.rows.insert(0, Row { cells: first, is_after_gap: false });
            }
        }

        // The puzzle on the left, and the answer on the right.
        let has_blank_half = |row: &Row| digits(row).take(size).any(|digit| digit == 0);
        if self.rows.len() == size
            && self.rows.iter().all(|row| row.cells.len() == 2 * size)
            && self.rows.iter().any(has_blank_half)
        {
            self.rows.iter_mut().for_each(|row| row.cells.start += size);
        }

        let has_header = self.rows.len() > size && is_header(&self.rows[0]);
        let body = &mut self.rows[has_header.into()..];
        let is_numbered = body.len() == size
            && counts_up(body.iter().filter_map(|row| digits(row).next()))
            && (body.iter().all(|row| row.cells.len() == size + 1)
                || has_header && body.iter().any(|row| row.cells.len() != size));
        if is_numbered {
            body.iter_mut().for_each(|row| row.cells.start += 1);
        }

        let has_spare_row = self.rows.len() > 1 && count(&self.rows) % (size * size) == size;
        if has_header && (is_numbered || has_spare_row) {
            self.rows.remove(0);
        } else if has_spare_row && self.label == Label::Words {
            // As in "Each row has 1, 2, 3, 4".
            self.rows.pop_if(|row| is_header(row));
        }
    }
}
