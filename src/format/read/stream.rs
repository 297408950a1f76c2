//! The last steps of reading: makes the plan from the first rows, and sends chunks to the sink.

use std::mem;
use std::sync::Arc;

use super::MAX_RECORD_BYTES;
use super::board::is_solution_of;
use super::chunk::{Block, Chunk, Preview, RowRange, Sink};
use super::error::ReadError;
use super::findings::Findings;
use super::options::Options;
use super::plan::{Plan, Sample};
use super::row::Row;
use super::skip::Skipped;
use super::stored::BinaryTable;
use crate::board::Grid;
use crate::format::{FieldTypes, Flaw, Record};

/// A sink that takes bulk gets this many times the rows that it asks for.
const BULK: usize = 4;

/// The rows that a binary file is asked for at a time, until they show a plan.
const SAMPLED_ROWS: usize = 64;

pub(super) struct Stream<'a> {
    pub(super) options: Options,
    pub(super) sink: &'a mut dyn Sink,
    pub(super) findings: &'a mut Findings,
    pub(super) types: FieldTypes,
    /// The variant that the file's title names, and its line. The puzzles must then state their rules.
    pub(super) titled_variant: Option<(u64, Flaw)>,
    states_rules: bool,
    /// For a syntax that is parsed on this thread: its first rows, until they have given the plan.
    sample: Sample,
    plan: Option<Arc<Plan>>,
    unsent: Vec<Record>,
    unsent_bytes: usize,
    /// The last record's board, if that stood by itself. The next may be its solution.
    previous: Option<Grid>,
}

impl<'a> Stream<'a> {
    pub(super) fn new(options: &Options, sink: &'a mut dyn Sink, found: &'a mut Findings) -> Self {
        let (types, sample, plan, unsent, unsent_bytes, previous) = Default::default();
        Self {
            options: options.clone(),
            sink,
            findings: found,
            types,
            titled_variant: None,
            states_rules: false,
            sample,
            plan,
            unsent,
            unsent_bytes,
            previous,
        }
    }

    /// Makes the plan, unless the sample shows the file to be of no use, and tells the sink.
    pub(super) fn begin(&mut self, sample: &Sample) -> Result<Arc<Plan>, ReadError> {
        self.states_rules = sample.states_rules;
        self.check_title()?;
        let (plan, records) = sample.plan(&self.options)?;
        // The first puzzles may state other boxes than the file is taken to have.
        let shapes = records.iter().filter_map(|record| Some(record.grid()?.shape()));
        let own = shapes.into_iter().find(|shape| shape.size() == plan.notation.shape.size());
        let (shape, types) = (own.unwrap_or(plan.notation.shape), &self.types);
        (self.findings.shape, self.findings.row) = (shape, plan.contents());
        self.sink.begin(&Preview { shape, records: &records, types })?;
        Ok(plan.into())
    }

    fn check_title(&mut self) -> Result<(), ReadError> {
        let unstated = self.titled_variant.take().filter(|_| !self.states_rules);
        unstated.map_or(Ok(()), |(line, flaw)| Err(ReadError::flawed(line, &flaw)))
    }

    pub(super) fn send(&mut self, chunk: Chunk) -> Result<(), ReadError> {
        if !self.options.records_only {
            return self.sink.take(chunk);
        }
        let (records, skips) = chunk.records()?;
        for skip in skips {
            self.findings.passed_over += u64::from(skip.what == Skipped::Remark);
            self.findings.solutions_passed_over += u64::from(skip.what == Skipped::Solution);
        }
        self.sink.take(Chunk::Read(Block::Records(records)))
    }

    pub(super) fn send_table(&mut self, table: &mut dyn BinaryTable) -> Result<(), ReadError> {
        let (mut sample, mut first) = (Sample::default(), Vec::new());
        while !sample.is_complete()
            && let Some((rows, range)) = table.next(SAMPLED_ROWS)?
        {
            rows.each(range.clone(), &|_| true, &mut |row| sample.add(row, &self.options))?;
            first.push((rows, range));
        }
        let (plan, mut first) = (self.begin(&sample)?, first.into_iter());
        loop {
            let most = self.sink.units_wanted() * if self.sink.takes_bulk() { BULK } else { 1 };
            let next = first.next().map_or_else(|| table.next(most), |it| Ok(Some(it)))?;
            let Some((rows, range)) = next else { return Ok(()) };
            for start in range.clone().step_by(most) {
                let (rows, plan) = (Arc::clone(&rows), Arc::clone(&plan));
                let range = start..range.end.min(start + most as u64);
                self.send(Chunk::Read(Block::Rows(RowRange { rows, range, plan })))?;
            }
        }
    }

    /// Takes the next row of a syntax that is parsed on this thread.
    #[inline]
    pub(super) fn push(&mut self, row: &Row) -> Result<(), ReadError> {
        let Some(plan) = &self.plan else {
            self.sample.add(row, &self.options);
            return if self.sample.is_complete() { self.flush() } else { Ok(()) };
        };
        plan.read(row, &mut self.unsent);
        let alone = self.unsent.last().and_then(Record::grid).filter(|_| row.len() == 1);
        let is_solution = alone
            .zip(self.previous.as_ref())
            .is_some_and(|(it, puzzle)| is_solution_of(it, puzzle));
        self.previous = alone.cloned();
        if is_solution {
            self.unsent.pop();
            self.findings.solutions_passed_over += 1;
        }
        self.unsent_bytes += row.size();
        let is_due =
            self.unsent.len() >= self.sink.units_wanted() || self.unsent_bytes >= MAX_RECORD_BYTES;
        if is_due { self.flush() } else { Ok(()) }
    }

    /// The writer of a pipe has paused, and may be waiting for its answers.
    pub(super) fn pause(&mut self) -> Result<(), ReadError> {
        if self.plan.is_some() || self.sample.is_answerable() { self.flush() } else { Ok(()) }
    }

    /// Ends a syntax that gave `result`. The records from before an error still go out.
    pub(super) fn finish(&mut self, result: Result<(), ReadError>) -> Result<(), ReadError> {
        match result {
            Ok(()) => self.flush(),
            Err(ReadError::Stopped) => result,
            Err(_) => self.pause().and(result),
        }
    }

    fn flush(&mut self) -> Result<(), ReadError> {
        if self.plan.is_none() {
            let sample = mem::take(&mut self.sample);
            self.plan = Some(self.begin(&sample)?);
            sample.rows.iter().try_for_each(|row| self.push(row))?;
        }
        self.check_title()?;
        self.unsent_bytes = 0;
        match mem::take(&mut self.unsent) {
            records if records.is_empty() => Ok(()),
            records => self.send(Chunk::Read(Block::Records(records))),
        }
    }
}
