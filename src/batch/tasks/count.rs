//! `count`: how many solutions each puzzle has.
//!
//! A worker counts on its own lanes for a moment. What is unfinished by then waits for the earlier
//! pieces, and goes on from where it was on all threads.

use std::num::NonZeroU64;
use std::time::{Duration, Instant};

use crate::batch::job::Job;
use crate::batch::task::{Backlog, Left, Needs, Outline, Processed, Task};
use crate::batch::work::Work;
use crate::board::{Genre, with_kind};
use crate::error::Error;
use crate::event::Event;
use crate::format::write::{Column, Plain, Values};
use crate::format::{Record, Searched};
use crate::input::Input;
use crate::output::Identity;
use crate::report::INVALID;
use crate::solve::{Backend, Counter, Counting, Solver};

pub(super) const COUNTED: &str = "counted";
pub(super) const LIMITED: &str = "limited";
/// The total number of solutions of all records.
pub(super) const SOLUTIONS: &str = "solutions";

/// How long a worker counts alone before all threads help. An ordinary piece takes less, and a few
/// big trees should have all the threads at once.
fn time_alone(records: usize) -> Duration {
    Duration::from_millis(records.min(60) as u64)
}

impl Job {
    /// Counts each puzzle's solutions, up to `limit`. [`NonZeroU64::MAX`] is as good as none.
    pub fn count(
        limit: NonZeroU64,
        backend: Backend,
        inputs: impl IntoIterator<Item = Input>,
    ) -> Self {
        Self::new(inputs, move || Count {
            solver: Solver::new().backend(backend),
            limit: limit.get(),
        })
    }
}

struct Count {
    solver: Solver,
    limit: u64,
}

impl Task for Count {
    fn outline(&self) -> Outline {
        let outline = Outline::new::<Counted>("count", &[COUNTED, LIMITED, INVALID])
            .taking_variants()
            .totalling(&[SOLUTIONS])
            .reading(Needs { pencilmarks: true, ..Needs::default() });
        Outline { solver: self.solver, ..outline }
    }

    fn identify(&self, identity: &mut Identity) {
        let Self { limit, solver: _ } = self;
        identity.set("limit", limit);
    }

    fn process(&self, work: &mut Work<'_>) -> Processed<'_> {
        // A counter takes one genre, so the records are counted in runs.
        let mut backlog = None;
        while backlog.is_none() && !work.remaining().is_empty() {
            let genre = work.remaining().iter().find_map(Record::genre).unwrap_or_default();
            let is_alike = |record: &&Record| record.genre().is_none_or(|own| own == genre);
            let records = work.advance(work.remaining().iter().take_while(is_alike).count());
            backlog = with_kind!(genre, B => self.begin::<B>(genre, records, work));
        }
        Ok(backlog)
    }
}

impl Count {
    fn begin<B: Searched>(
        &self,
        genre: Genre,
        records: &[Record],
        work: &mut Work<'_>,
    ) -> Option<Box<dyn Backlog + '_>> {
        let starts: Vec<_> = records.iter().map(B::start).collect();
        let end = Instant::now() + time_alone(records.len());
        let (has_time, monitor) = (work.timer(), work.monitor);
        let (go_on, stop) = (|| Instant::now() < end && has_time(), || monitor.is_stopping());
        let mut counts =
            Counter::new(self.solver.backend, genre, self.limit, &stop).count_each(&starts, &go_on);
        let written = self.write_finished(records, &counts, work);
        if written == records.len() {
            return None;
        }
        let (records, counts) = (records[written..].to_vec(), counts.split_off(written));
        Some(Box::new(Unfinished { task: self, genre, records, counts }))
    }

    /// Writes the records before the first unfinished count, and says how many they are.
    fn write_finished<B: Searched>(
        &self,
        records: &[Record],
        counts: &[Counting<B>],
        work: &mut Work<'_>,
    ) -> usize {
        let finished = counts.iter().take_while(|count| count.is_done()).count();
        for (record, count) in records.iter().zip(&counts[..finished]) {
            let solutions = count.found();
            let status = status(record, solutions, self.limit);
            work.count(record, status);
            work.tally.add(SOLUTIONS, solutions);
            work.write(record, &Counted { solutions, status });
        }
        finished
    }
}

pub(super) fn status(record: &Record, solutions: u64, limit: u64) -> &'static str {
    match record.flaw() {
        Some(_) => INVALID,
        None if solutions >= limit => LIMITED,
        None => COUNTED,
    }
}

/// The records of a piece from its first unfinished count on.
struct Unfinished<'a, B: Searched> {
    task: &'a Count,
    genre: Genre,
    records: Vec<Record>,
    counts: Vec<Counting<B>>,
}

impl<B: Searched> Backlog for Unfinished<'_, B> {
    fn go_on(&mut self, work: &mut Work<'_>) -> Result<Left, Error> {
        let Self { task, genre, records, counts } = self;
        let (monitor, has_time) = (work.monitor, work.timer());
        let stop = || monitor.is_stopping();
        let counter = Counter::new(task.solver.backend, *genre, task.limit, &stop);
        monitor.on_all_threads(|| counter.finish_counts(counts, &|_| has_time()))?;
        let written = task.write_finished(records, counts, work);
        records.drain(..written);
        counts.drain(..written);
        let (Some(record), Some(count)) = (records.first(), counts.first()) else {
            return Ok(Left::Nothing);
        };
        let solutions = count.found();
        if written == 0 {
            monitor.tell(Event::Counting { input: work.place.input, line: record.line, solutions });
            if monitor.is_stopping() && solutions > 0 {
                // A stream gets the count so far, as a lower bound. A file drops it, and a resumed
                // run counts again.
                work.write(record, &Counted { solutions, status: LIMITED });
            }
            monitor.check()?;
        }
        Ok(Left::Records(records.len()))
    }
}

struct Counted {
    solutions: u64,
    status: &'static str,
}

impl Values for Counted {
    const COLUMNS: &[Column<Self>] = &[
        Column::LINE,
        Column::PUZZLE,
        Column::integer("count", |_, row| (row.status != INVALID).then_some(row.solutions)),
        Column::text("status", |_, row| Some(row.status.into())),
        Column::CLUES,
        Column::text("detail", |record, row| {
            (row.solutions == 0).then(|| record.fault())?.map(Into::into)
        }),
    ];
    const HAS_PLAIN_BOARDS: bool = false;

    fn plain<'a>(&'a self, _: &'a Record) -> Plain<'a> {
        let word = match self.status {
            COUNTED => self.solutions.to_string().into(),
            LIMITED => format!("{}+", self.solutions).into(),
            other => other.into(),
        };
        Plain::Answer(None, Some(word))
    }
}
