//! A piece of a job: some records, or the chunk that holds them, and what a worker makes of them.

use std::collections::VecDeque;
use std::mem;

use crc32fast::Hasher;

use super::extent::{Arrival, Span};
use super::plan::RunPlan;
use super::task::Backlog;
use super::task::Supply;
use super::work::{Product, Provenance};
use crate::board::{Genre, Grid};
use crate::error::Error;
use crate::format::read::{Block, Skip};
use crate::format::{Flaw, Puzzle, Record};
use crate::output::{Milestone, Summed};
use crate::solve::Outcome;

/// The records that one worker handles at a time. Its buffers are reused for later pieces.
#[derive(Default)]
pub(super) struct Piece<'a> {
    pub(super) span: Span<'a>,
    /// What the worker is to read, and then what it has read, until the stops are found in that.
    pub(super) arrival: Option<Arrival>,
    block: Option<Block>,
    /// The records, if they come parsed. After the worker, those that it did not get to.
    pub(super) records: Vec<Record>,
    /// The place just after each record, where a resumed run could start.
    pub(super) stops: Vec<Milestone>,
    /// The units that are no records, by their numbers in the job, until they are counted.
    pub(super) skips: VecDeque<Skip>,
    pub(super) product: Product,
    pub(super) done: Done<'a>,
}

/// How far the worker came.
#[derive(Default)]
pub(super) struct Done<'a> {
    /// Whether it has nothing for the job: none of its units are wanted, or it has failed as a whole.
    pub(super) is_void: bool,
    /// The records that the task took, from the first on.
    pub(super) taken: usize,
    /// Those of them that are no puzzle.
    pub(super) invalid: Vec<Invalid>,
    pub(super) backlog: Option<Box<dyn Backlog + 'a>>,
    /// Why the job ends after the records that were taken.
    pub(super) failure: Option<Error>,
}

pub(super) struct Invalid {
    /// Which of the piece's records it is.
    pub(super) index: usize,
    pub(super) line: u64,
    pub(super) flaw: Box<Flaw>,
}

/// Buffers that serve for one piece after another, so that they stay in the processor's cache.
#[derive(Default)]
pub(super) struct Scratch {
    records: Vec<Record>,
    outcomes: Vec<Outcome<Grid>>,
}

impl<'a> Span<'a> {
    pub(super) fn place(&self) -> Provenance<'a> {
        Provenance {
            input: self.input,
            is_reference: self.is_reference,
            units_before: self.start.units,
        }
    }
}

impl<'a> Piece<'a> {
    /// Empties the piece, for the records of `span`.
    pub(super) fn reset(&mut self, span: Span<'a>) {
        self.span = span;
        self.stops.clear();
    }

    /// Does the worker's part: reads and parses the records if need be, and runs the task on them.
    // Not inlined, so that a profile shows this time apart.
    #[inline(never)]
    pub(super) fn perform(&mut self, plan: &RunPlan<'a>, scratch: &mut Scratch) {
        self.block = None;
        self.done = self.try_to_perform(plan, scratch).unwrap_or_else(|failure| {
            scratch.records.clear();
            Done { is_void: true, failure: Some(failure), ..Done::default() }
        });
    }

    fn try_to_perform(
        &mut self,
        plan: &RunPlan<'a>,
        scratch: &mut Scratch,
    ) -> Result<Done<'a>, Error> {
        let Scratch { records, outcomes } = scratch;
        records.append(&mut self.records);
        if let Some(arrival) = self.arrival.take() {
            let mut block = arrival.admit(&mut self.span)?;
            // Records that come parsed leave their block.
            let is_parsed = matches!(block, Block::Records(_));
            if is_parsed {
                self.stops = self.stops_in(&block);
            }
            let skips = block.parse(records).map_err(|error| error.of_input(self.span.input))?;
            self.skips.extend(
                skips.into_iter().map(|it| Skip { unit: self.span.start.units + it.unit, ..it }),
            );
            self.block = (!is_parsed).then_some(block);
        }
        if records.is_empty() {
            return Ok(Done { is_void: self.skips.is_empty(), ..Done::default() });
        }
        let is_read = matches!(plan.outline.supply, Supply::Inputs(_));
        // Then they need no checking and no dropping, which take a twentieth of an easy job.
        let are_bare = plan.genre() == Genre::CLASSIC && records.iter().all(Record::is_bare_board);
        let unchecked = if is_read && !are_bare { &mut records[..] } else { &mut [] };
        let engines = plan.engines_for(unchecked, self.span.input)?;
        let mut work = plan.work(self.span.place(), &mut self.product).on(records, plan.grain());
        (work.engines, work.outcomes) = (engines, mem::take(outcomes));
        let (backlog, failure) = match plan.task.process(&mut work) {
            Ok(backlog) => (backlog, None),
            Err(failure) => (None, Some(failure)),
        };

        let taken = work.taken();
        *outcomes = work.outcomes;
        let is_resumable = self.span.end.digest.is_some();
        let text = self.product.texts.first().filter(|_| is_resumable);
        self.product.first_summed = text.map(|text| Summed::of(text));

        self.records.extend(records.drain(taken..));
        if are_bare {
            records.drain(..).for_each(mem::forget);
        }
        let flawed = |(index, Record { line, puzzle, .. })| match puzzle {
            Puzzle::Invalid(flaw) => Some(Invalid { index, line, flaw }),
            _ => None,
        };
        let invalid = records.drain(..).enumerate().filter_map(flawed).collect();
        Ok(Done { is_void: false, taken, invalid, backlog, failure })
    }

    /// Fills in `stops`, for a piece that is to be written in parts.
    pub(super) fn find_stops(&mut self) {
        if let Some(block) = self.block.take() {
            self.stops = self.stops_in(&block);
        }
    }

    fn stops_in(&self, block: &Block) -> Vec<Milestone> {
        let Milestone { mut units, digest } = self.span.start;
        let (mut stops, mut skips) = (Vec::new(), self.skips.iter().peekable());
        let mut pass = |digest: Option<&Hasher>| {
            let is_record = skips.next_if(|skip| skip.unit == units).is_none();
            units += 1;
            stops.extend(
                is_record
                    .then(|| Milestone { units, digest: digest.map(|it| it.clone().finalize()) }),
            );
        };
        match digest {
            Some(digest) => {
                block.digest_each(&mut Hasher::new_with_initial(digest), |it| pass(Some(it)))
            }
            None => (0..block.units()).for_each(|_| pass(None)),
        }
        stops
    }
}
