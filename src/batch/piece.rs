//! A piece of a job: some records, or the lines that hold them, and what a worker makes of them.

use std::mem;
use std::sync::Arc;

use super::plan::Plan;
use super::task::Backlog;
use super::work::{Place, Product};
use crate::board::Grid;
use crate::error::Failure;
use crate::format::read::{LineSyntax, Lines};
use crate::format::{Flaw, Puzzle, Record};
use crate::output::Position;
use crate::solve::Outcome;

/// The records that one worker handles at a time. Its buffers are reused for later pieces.
#[derive(Default)]
pub(super) struct Piece<'a> {
    pub(super) span: Span<'a>,
    /// How to read `text`, and which lines it is, if the worker is to parse them.
    pub(super) raw: Option<(Arc<LineSyntax>, Lines<'static>)>,
    pub(super) text: Vec<u8>,
    /// The records, if they come parsed. After the worker, those that it did not get to.
    pub(super) records: Vec<Record>,
    /// One for each record. For raw lines they are worked out only if they are needed.
    pub(super) stops: Vec<Stop>,
    pub(super) product: Product,
    pub(super) done: Done<'a>,
}

/// Where a piece lies in its job.
#[derive(Clone, Copy, Default)]
pub(super) struct Span<'a> {
    pub(super) input: &'a str,
    pub(super) is_reference: bool,
    pub(super) start: Position,
    pub(super) end: Position,
    /// The share of the job that is done at its end, if that is known.
    pub(super) fraction: Option<f64>,
}

/// The place just after a record, where a resumed run could start.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    pub(super) position: Position,
    /// The number of comments and other skipped lines since the previous record.
    pub(super) passed_over: u64,
}

/// How far the worker came.
#[derive(Default)]
pub(super) struct Done<'a> {
    /// The records that the task took, from the first on.
    pub(super) taken: usize,
    /// Those of them that are no puzzle.
    pub(super) invalid: Vec<Invalid>,
    /// The number of comments and other skipped lines in the whole piece.
    pub(super) passed_over: u64,
    pub(super) backlog: Option<Box<dyn Backlog + 'a>>,
    /// Why the job ends after the records that were taken.
    pub(super) failure: Option<Failure>,
}

pub(super) struct Invalid {
    /// Which of the piece's records it is.
    pub(super) index: usize,
    pub(super) line: u64,
    pub(super) flaw: Box<Flaw>,
}

/// Buffers that one thread reuses for every piece, so that they stay in its cache.
#[derive(Default)]
pub(super) struct Scratch {
    records: Vec<Record>,
    outcomes: Vec<Outcome<Grid>>,
}

impl<'a> Span<'a> {
    pub(super) fn place(&self) -> Place<'a> {
        Place { input: self.input, is_reference: self.is_reference, units_before: self.start.units }
    }
}

impl<'a> Piece<'a> {
    /// Empties the piece, for the records of `span`.
    pub(super) fn reset(&mut self, span: Span<'a>) {
        (self.span, self.raw) = (span, None);
        self.stops.clear();
    }

    /// Does the worker's part: parses the records if need be, and runs the task on them.
    pub(super) fn perform(&mut self, plan: &Plan<'a>, Scratch { records, outcomes }: &mut Scratch) {
        records.append(&mut self.records);
        let passed_over = match &self.raw {
            Some((syntax, lines)) => syntax.parse(lines.with_text(&self.text), records),
            None => self.stops.iter().map(|stop| stop.passed_over).sum(),
        };
        let mut work = plan.work(self.span.place(), &mut self.product).on(records, plan.grain());
        work.outcomes = mem::take(outcomes);
        let (backlog, failure) = match plan.task.process(&mut work) {
            Ok(backlog) => (backlog, None),
            Err(failure) => (None, Some(failure)),
        };
        let taken = work.taken();
        *outcomes = work.outcomes;

        self.records.extend(records.drain(taken..));
        let mut invalid = Vec::new();
        for (index, Record { line, puzzle, .. }) in records.drain(..).enumerate() {
            match puzzle {
                Puzzle::Invalid(flaw) => invalid.push(Invalid { index, line, flaw }),
                // Dropped as what it is, which takes no call.
                Puzzle::Grid(grid) => drop(grid),
                Puzzle::Pencilmarks(_) => {}
            }
        }
        self.done = Done { taken, invalid, passed_over, backlog, failure };
    }

    /// Fills in `stops`, for a piece that is to be written in parts.
    pub(super) fn find_stops(&mut self) {
        let Some((syntax, lines)) = self.raw.take() else { return };
        let (mut lines, mut units) = (lines.with_text(&self.text), self.span.start.units);
        let mut digest = crc32fast::Hasher::new_with_initial(self.span.start.digest);
        let (mut records, mut passed_over) = (Vec::new(), 0);
        while lines.count > 0 {
            let line;
            (line, lines) = lines.split(1);
            digest.update(line.text);
            units += 1;
            passed_over += syntax.parse(line, &mut records);
            for _ in records.drain(..) {
                let position = Position { units, digest: digest.clone().finalize() };
                self.stops.push(Stop { position, passed_over: mem::take(&mut passed_over) });
            }
        }
    }
}
