//! What a job does with its records. Each kind of job is one type in `tasks` with this trait.

use std::ops::Range;
use std::time::Duration;

use super::monitor::Monitor;
use super::shard::Shard;
use super::size_limit::SizeLimit;
use super::work::Work;
use crate::board::Genre;
use crate::corpus::Parts;
use crate::error::Error;
use crate::format::write::{Facets, Schema, Values};
use crate::input::Input;
use crate::output::Identity;
use crate::report::{Counts, Summary, Tally};
use crate::solve::Solver;

/// A new one is made for each run, so it may remember things behind a lock.
pub(super) trait Task: Sync {
    fn outline(&self) -> Outline;

    /// Fails if the options are impossible, before anything is opened.
    fn validate(&self) -> Result<(), Error> {
        Ok(())
    }

    /// Names every option that decides the output, so that a run resumes only under the same ones.
    /// Destructure `self` here, so that a new field cannot be forgotten.
    fn identify(&self, identity: &mut Identity);

    /// Takes records from `work`, and gives it their rows and counts. This runs on any thread, on
    /// the pieces of the input in any order. What needs all earlier pieces done is left as a backlog.
    fn process(&self, work: &mut Work<'_>) -> Processed<'_>;

    /// Prepares a task that [searches](Supply::Search), from what an earlier run has saved, if any.
    fn begin(&self, _: Shard, _saved: Option<&str>, _: &Monitor<'_>) -> Result<(), Error> {
        Ok(())
    }

    /// Shows such a task its output, whose first records an earlier release has made in another way.
    fn inherit(&self, _indices: Range<u64>, _output: Input) {}

    /// The state of such a task, from which it would find its next records.
    fn save(&self) -> Option<String> {
        None
    }

    /// Adds to the tally, once every piece is written. Rows that had to wait are left as a backlog.
    fn conclude(&self, _: &mut Tally, _: &Monitor<'_>) -> Processed<'_> {
        Ok(None)
    }

    /// Adds lines, keys and warnings to what every summary has.
    fn summarize(&self, _: &mut Summary) {}

    /// Writes what follows from the summary, if the task [reports](Outline::writes_records).
    fn report(&self, _: &Summary, _: &mut Work<'_>) {}
}

/// A failure ends the job after the records that were taken.
pub(super) type Processed<'a> = Result<Option<Box<dyn Backlog + 'a>>, Error>;

/// What a worker leaves to be done in order, once the output of all earlier pieces is written.
pub(super) trait Backlog: Send {
    /// Does some of it: no more than fits before `work` is [full](Work::is_full).
    fn go_on(&mut self, work: &mut Work<'_>) -> Result<Left, Error>;
}

impl<F: FnMut(&mut Work<'_>) -> Result<Left, Error> + Send> Backlog for F {
    fn go_on(&mut self, work: &mut Work<'_>) -> Result<Left, Error> {
        self(work)
    }
}

/// A backlog of one step.
pub(super) fn at_its_turn<'a>(
    mut step: impl FnMut(&mut Work<'_>) -> Result<(), Error> + Send + 'a,
) -> Processed<'a> {
    Ok(Some(Box::new(move |work: &mut Work<'_>| step(work).map(|()| Left::Nothing))))
}

/// How much of a backlog is left.
pub(super) enum Left {
    Nothing,
    /// How many records, at the end of those that the worker took, have no row or count yet.
    Records(usize),
    /// A record has some of its rows, so a resumed run could not start here.
    PartOfARecord,
}

/// All that a job has to know of its task before it starts.
pub(super) struct Outline {
    pub(super) command: &'static str,
    pub(super) schema: Schema,
    pub(super) counts: Counts,
    pub(super) supply: Supply,
    /// Those of the grids that the task makes, if it reads none.
    pub(super) genre: Genre,
    pub(super) facets: Facets,
    pub(super) size_limits: Vec<SizeLimit>,
    /// The fewest records in a piece, and the number between two checks of the time. This many of
    /// the slowest records should take well under a second.
    pub(super) grain: usize,
    /// The engine and backend that the summary names.
    pub(super) solver: Solver,
    /// Whether the task spreads each record over the threads, and so takes one piece at a time.
    pub(super) uses_all_threads: bool,
    /// False if it writes a report, whose columns users do not shape.
    pub(super) writes_records: bool,
    /// The outputs, if there are several.
    pub(super) parts: Option<Parts>,
    /// What cannot be resumed, and why.
    pub(super) why_not_resumable: Option<(&'static str, &'static str)>,
    pub(super) why_not_shardable: Option<&'static str>,
}

impl Outline {
    /// An ordinary task, whose rows hold `V`.
    pub(super) fn new<V: Values>(command: &'static str, statuses: &'static [&'static str]) -> Self {
        Self {
            command,
            schema: Schema::of::<V>(),
            counts: Counts { statuses, totals: &[] },
            supply: Supply::Inputs(Needs::default()),
            genre: Genre::default(),
            facets: Facets::default(),
            size_limits: vec![SizeLimit::classic_rules(command)],
            grain: 64,
            solver: Solver::new(),
            uses_all_threads: false,
            writes_records: true,
            parts: None,
            why_not_resumable: None,
            why_not_shardable: None,
        }
    }

    pub(super) fn totalling(self, totals: &'static [&'static str]) -> Self {
        Self { counts: Counts { totals, ..self.counts }, ..self }
    }

    /// For a task that compares each puzzle with all those before it.
    pub(super) fn remembering_classes(self) -> Self {
        let unshardable = "duplicates in different shards would be missed. \
                           Divide the input with split, and work on each part";
        Self {
            why_not_resumable: Some((
                self.command,
                "it would have to read every earlier puzzle again",
            )),
            why_not_shardable: Some(unshardable),
            ..self
        }
    }

    /// Without this, the task gets no variant: much that holds for classic rules would be silently wrong.
    pub(super) fn taking_variants(mut self) -> Self {
        self.size_limits.remove(0);
        self
    }

    /// Without this, the task gets grids of any size.
    pub(super) fn limited(mut self, limits: impl IntoIterator<Item = SizeLimit>) -> Self {
        self.size_limits.extend(limits);
        self
    }

    pub(super) fn reading(self, needs: Needs) -> Self {
        Self { supply: Supply::Inputs(needs), ..self }
    }
}

/// Where a task's records come from.
#[derive(Clone, Copy)]
pub(super) enum Supply {
    Inputs(Needs),
    /// This many empty boards, whose lines are numbered from 0.
    Blanks(u64),
    /// So many records that the task [searches for](super::search), unless its time runs out.
    Search {
        count: u64,
        time_limit: Option<Duration>,
    },
}

/// What a task needs from the reader, beside each record's board.
#[derive(Clone, Copy, Default)]
pub(super) struct Needs {
    pub(super) solutions: GivenSolutions,
    pub(super) pencilmarks: bool,
    /// Each record's fields, which an output with columns then carries too.
    pub(super) fields: bool,
    /// The same, for a task that only passes them on.
    pub(super) passes_fields: bool,
    /// The fields, to look for a `walk` among them. That does not make an output carry them.
    pub(super) walks: bool,
    /// Each record's [number](Work::next_number), which costs parsing on one thread.
    pub(super) numbers: bool,
    /// The task passes records on, so their own lines are kept where the output can hold them.
    pub(super) originals: bool,
}

/// When the solutions that an input gives are read.
#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub(super) enum GivenSolutions {
    #[default]
    Never,
    /// If the output has columns.
    ForColumns,
    Always,
    /// Always, and an input is refused if they cannot be paired with their puzzles.
    Paired,
    /// Always, and each is a model's answer, which may stand among other text.
    Answers,
    /// Always, and each is a player's position.
    Positions,
}
