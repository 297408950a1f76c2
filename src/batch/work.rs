//! A task's view of one piece: the records that it takes, and the rows and counts that it gives.
//!
//! Records are handed out only until the piece has taken enough time or made enough text. The job
//! deals with the rest, so no task has to bound its own memory or watch for Ctrl-C.

use std::time::{Duration, Instant};

use super::engines::Engines;
use super::monitor::Monitor;
use crate::board::{Grid, Shape};
use crate::error::Error;
use crate::format::write::{Printed, Printer, Report, Values};
use crate::format::{Flaw, Record};
use crate::output::Summed;
use crate::report::{CLUES, Tally};
use crate::solve::{Outcome, Solver};

/// The most units (lines of a list, or records of another format) in a piece.
pub(super) const LARGEST_PIECE: usize = 4096;

/// The time and the text after which a piece is full.
const LONGEST: Duration = Duration::from_millis(400);
pub(super) const MOST_BYTES: usize = 2 << 20;

/// Records with a field that the output has no column for, or without one that was chosen.
pub(super) const MISFITS: &str = "misfits";
/// Solutions that were to be carried along, but are no boards.
pub(super) const SOLUTIONS_DROPPED: &str = "solutions_dropped";

/// The output and counts of a piece that the job has not yet collected.
#[derive(Default)]
pub(super) struct Product {
    /// The rows for each output.
    pub(super) texts: Vec<Vec<u8>>,
    pub(super) first_summed: Option<Summed>,
    pub(super) tally: Tally,
    /// Why one of the rows cannot be written. The first such row ends the job.
    pub(super) unwritable: Option<Error>,
}

/// Where a piece's records come from.
#[derive(Clone, Copy, Default)]
pub(super) struct Provenance<'a> {
    pub(super) input: &'a str,
    /// Whether the input is only there to be compared with.
    pub(super) is_reference: bool,
    /// The job's units before the piece.
    pub(super) units_before: u64,
}

pub(super) struct Work<'a> {
    pub(super) place: Provenance<'a>,
    pub(super) engines: Engines<'a>,
    /// That of the job's first puzzles.
    pub(super) first_shape: Shape,
    pub(super) monitor: &'a Monitor<'a>,
    pub(super) tally: &'a mut Tally,
    texts: &'a mut [Vec<u8>],
    unwritable: &'a mut Option<Error>,
    /// `None` until the first record that can be written has settled the columns.
    printer: Option<&'a Printer>,
    records: &'a [Record],
    taken: usize,
    grain: usize,
    deadline: Instant,
    most_bytes: usize,

    /// A reusable buffer.
    pub(super) outcomes: Vec<Outcome<Grid>>,
}

impl<'a> Work<'a> {
    pub(super) fn new(
        place: Provenance<'a>,
        engines: Engines<'a>,
        printer: Option<&'a Printer>,
        Product { texts, tally, unwritable, .. }: &'a mut Product,
    ) -> Self {
        let (deadline, outcomes) = (Instant::now() + LONGEST, Vec::new());
        let (records, taken, grain, monitor) = (&[][..], 0, 1, engines.monitor);
        Self {
            place,
            engines,
            first_shape: engines.genre.unwrap_or_default().shape,
            monitor,
            tally,
            texts,
            unwritable,
            printer,
            records,
            taken,
            grain,
            deadline,
            most_bytes: MOST_BYTES,

            outcomes,
        }
    }

    pub(super) fn on(self, records: &'a [Record], grain: usize) -> Self {
        // A piece in bulk stands for several.
        Self {
            records,
            grain,
            most_bytes: MOST_BYTES * (records.len() / LARGEST_PIECE).max(1),
            ..self
        }
    }

    /// How many records the task has taken.
    pub(super) fn taken(&self) -> usize {
        self.taken
    }

    /// The number of the next record among all the job's, from 0, for a task that needs numbers.
    pub(super) fn next_number(&self) -> u64 {
        self.place.units_before + self.taken as u64
    }

    /// The records that are not yet taken, for a task that bounds its own time.
    pub(super) fn remaining(&self) -> &'a [Record] {
        &self.records[self.taken..]
    }

    /// Takes this many of the remaining records, even if the piece is full.
    pub(super) fn advance(&mut self, count: usize) -> &'a [Record] {
        let records = &self.remaining()[..count];
        self.taken += count;
        records
    }

    /// Takes up to `grain` records, unless the piece is full.
    pub(super) fn take_some(&mut self) -> Option<&'a [Record]> {
        let count = self.remaining().len().min(self.grain);
        (count > 0 && self.may_take()).then(|| self.advance(count))
    }

    /// Takes records as [`take_some`](Self::take_some) does, with what `search` makes of them and
    /// their outcomes. That of an invalid record means nothing. If `search` is stopped, none is taken.
    pub(super) fn take_some_solved<T>(
        &mut self,
        search: impl FnOnce(&'a [Record], Vec<Outcome<Grid>>) -> Option<T>,
    ) -> Option<(&'a [Record], T)> {
        let (first, records) = (self.taken, self.take_some()?);
        let mut outcomes = vec![Outcome::UNSOLVABLE; records.len()];
        let solved = self.engines.solve(Solver::new(), records.iter().map(Some), &mut outcomes);
        let found = solved.and_then(|()| search(records, outcomes));
        if found.is_none() {
            self.give_back(first);
        }
        Some((records, found?))
    }

    /// Leaves the records from `first` on to a resumed run, since their search was stopped.
    pub(super) fn give_back(&mut self, first: usize) {
        self.taken = first;
    }

    /// Takes each record in turn, until the piece is full.
    #[inline]
    pub(super) fn each(&mut self, mut visit: impl FnMut(&mut Self, &'a Record)) {
        while let Some(records) = self.take_some() {
            for (index, record) in records.iter().enumerate() {
                if index > 0 && !self.has_room() {
                    return self.taken -= records.len() - index;
                }
                visit(self, record);
            }
        }
    }

    /// Like [`each`](Self::each), with every record's outcome. That of an invalid record means nothing.
    #[inline]
    pub(super) fn each_solved(&mut self, visit: impl FnMut(&mut Self, &'a Record, &Outcome<Grid>)) {
        self.each_solved_by(Solver::new(), None, visit);
    }

    /// The same, but it may solve `only` some records. The outcomes of the others mean nothing.
    #[inline]
    pub(super) fn each_solved_by(
        &mut self,
        solver: Solver,
        only: Option<&dyn Fn(&Record) -> bool>,
        mut visit: impl FnMut(&mut Self, &'a Record, &Outcome<Grid>),
    ) {
        let Some(outcomes) = self.solve_ahead(solver, only) else { return };
        let mut solved = outcomes.iter();
        self.each(|work, record| {
            solved.next().into_iter().for_each(|outcome| visit(work, record, outcome))
        });
        self.outcomes = outcomes;
    }

    /// Solves as many of the remaining records as there is time for, and leaves only those to be taken.
    fn solve_ahead(
        &mut self,
        solver: Solver,
        only: Option<&dyn Fn(&Record) -> bool>,
    ) -> Option<Vec<Outcome<Grid>>> {
        let (first, mut outcomes) = (self.taken, std::mem::take(&mut self.outcomes));
        outcomes.resize(self.remaining().len(), Outcome::UNSOLVABLE);
        // One search of them all keeps the lanes full.
        let (engines, mut run) = (self.engines, [].iter());
        let taken = std::iter::from_fn(|| {
            if run.len() == 0 {
                run = self.take_some()?.iter();
            }
            run.next().map(|record| only.is_none_or(|wanted| wanted(record)).then_some(record))
        });
        let solved = engines.solve(solver, taken, &mut outcomes);
        (self.records, self.taken) = (&self.records[..self.taken], first);
        // Handling the results gets a fresh time limit, or slow searches would be made twice.
        self.deadline = Instant::now() + LONGEST;
        solved.map(|()| outcomes)
    }

    fn may_take(&self) -> bool {
        if self.taken == 0 { !self.monitor.is_stopping() } else { !self.is_full() }
    }

    /// Whether the piece has taken enough time or made enough text, or the job is stopping.
    pub(super) fn is_full(&self) -> bool {
        !self.has_room() || is_over(self.deadline, self.monitor)
    }

    /// Whether there is room for more text. This is much cheaper than a look at the clock.
    #[inline]
    pub(super) fn has_room(&self) -> bool {
        match &*self.texts {
            [only] => only.len() < self.most_bytes,
            texts => texts.iter().map(Vec::len).sum::<usize>() < self.most_bytes,
        }
    }

    /// For a search on other threads: whether it still has time.
    pub(super) fn timer(&self) -> impl Fn() -> bool + Sync + use<'a> {
        let (deadline, monitor) = (self.deadline, self.monitor);
        move || !is_over(deadline, monitor)
    }

    /// Counts a record under its status and its number of clues.
    #[inline(always)]
    pub(super) fn count(&mut self, record: &Record, status: &'static str) {
        self.tally.add(status, 1);
        if let Some(clues) = record.clue_count() {
            self.tally.add_at(CLUES, clues);
        }
    }

    /// Counts, for a warning, a record whose solution is left out because it is no board.
    #[inline]
    pub(super) fn count_dropped_solution(&mut self, record: &Record) {
        if matches!(record.grid().and(record.solution()), Some(Err(flaw)) if *flaw != Flaw::Missing)
        {
            self.tally.add(SOLUTIONS_DROPPED, 1);
        }
    }

    /// Whether the task's column of this name is written.
    pub(super) fn shows(&self, column: &str) -> bool {
        self.printer.is_some_and(|printer| printer.shows(column))
    }

    #[inline]
    pub(super) fn write(&mut self, record: &Record, values: &impl Values) {
        self.write_to(0, record, values);
    }

    /// Writes a row to one of the task's parts.
    #[inline]
    pub(super) fn write_to(&mut self, part: usize, record: &Record, values: &impl Values) {
        let printed = self.printer().print(record, values, &mut self.texts[part]);
        if !matches!(printed, Printed::Whole) {
            self.note(printed, record);
        }
    }

    fn note(&mut self, printed: Printed, record: &Record) {
        match printed {
            Printed::Whole => {}
            Printed::Misfit => self.tally.add(MISFITS, 1),
            Printed::Unwritable(why) => {
                let error = || self.printer.map(|it| it.error(*why, self.place.input, record.line));
                *self.unwritable = self.unwritable.take().or_else(error);
            }
        }
    }

    /// Writes another row for a record, without counting it again if its fields do not fit.
    #[inline]
    pub(super) fn write_another(&mut self, record: &Record, values: &impl Values) {
        self.printer().print(record, values, &mut self.texts[0]);
    }

    /// Adds a row to `drafts`, for a backlog that will decide whether to keep it.
    pub(super) fn draft(&mut self, record: &Record, values: &impl Values, drafts: &mut Vec<u8>) {
        self.note(self.printer().print(record, values, drafts), record);
    }

    pub(super) fn write_draft(&mut self, part: usize, draft: &[u8]) {
        self.texts[part].extend_from_slice(draft);
    }

    /// Writes a report, or its `rows` if the format is a table.
    pub(super) fn write_report<V: Values>(&mut self, report: &Report, rows: &[V]) {
        if !self.printer().print_report(report, &mut self.texts[0]) {
            rows.iter().for_each(|row| self.write(&Record::blank(0), row));
        }
    }

    #[inline]
    fn printer(&self) -> &'a Printer {
        self.printer.expect("only reference inputs come before the columns, and they have no rows")
    }
}

fn is_over(deadline: Instant, monitor: &Monitor<'_>) -> bool {
    monitor.is_stopping() || Instant::now() >= deadline
}
