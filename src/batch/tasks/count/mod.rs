//! `count`: how many solutions each puzzle has.
//!
//! A worker counts on its own lanes for a moment. What is unfinished by then waits for the earlier
//! pieces, and goes on from where it was on all threads. So does a count that is to be estimated.

mod forecast;
mod list;
mod rows;

use std::num::NonZeroU64;
use std::time::{Duration, Instant};

use crate::batch::job::Job;
use crate::batch::task::{Backlog, Left, Needs, Outline, Processed, Task};
use crate::batch::work::Work;
use crate::board::{Genre, with_kind};
use crate::error::Error;
use crate::event::Event;
use crate::format::{Record, Searched};
use crate::input::Input;
use crate::output::Identity;
use crate::report::INVALID;
use crate::solve::{Backend, Counter, Counting, Estimate, Estimator, Solver};
use crate::stop::{NEVER, Stop};
use forecast::Forecast;
use rows::{COUNTED, Counted, Estimated, LIMITED, SOLUTIONS, status};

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
            aim: Aim::UpTo(limit.get()),
        })
    }

    /// Estimates each puzzle's number of solutions.
    pub fn estimate(estimator: Estimator, inputs: impl IntoIterator<Item = Input>) -> Self {
        Self::new(inputs, move || Count {
            solver: Solver::new().backend(estimator.backend),
            aim: Aim::Estimate(estimator),
        })
    }
}

struct Count {
    solver: Solver,
    aim: Aim,
}

#[derive(Clone, Copy)]
enum Aim {
    UpTo(u64),
    /// It has a limit of its own, and estimates the counts that reach it.
    Estimate(Estimator),
}

impl Task for Count {
    fn outline(&self) -> Outline {
        let outline = match self.aim {
            Aim::Estimate(_) => Outline::new::<Estimated>("count", rows::OF_ESTIMATES),
            Aim::UpTo(_) => Outline::new::<Counted>("count", &[COUNTED, LIMITED, INVALID])
                .totalling(&[SOLUTIONS]),
        };
        let outline =
            outline.taking_variants().reading(Needs { pencilmarks: true, ..Needs::default() });
        Outline { solver: self.solver, ..outline }
    }

    fn identify(&self, identity: &mut Identity) {
        let Self { aim, solver: _ } = *self;
        let (limit, estimator) = match aim {
            Aim::UpTo(limit) => (limit, None),
            Aim::Estimate(estimator) => (u64::MAX, Some(estimator)),
        };
        identity.option("precision", estimator.map(|it| it.precision));
        identity.option("seed", estimator.map(|it| it.seed));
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
    fn limit(&self, genre: Genre) -> u64 {
        match self.aim {
            Aim::UpTo(limit) => limit,
            Aim::Estimate(estimator) => estimator.limit(genre),
        }
    }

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
        let mut counts = Counter::new(self.solver.backend, genre, self.limit(genre), &stop)
            .count_each(&starts, &go_on);
        let written = self.write_finished(genre, records, &counts, work);
        if written == records.len() {
            return None;
        }
        let (records, counts) = (records[written..].to_vec(), counts.split_off(written));
        Some(Box::new(Unfinished {
            task: self,
            genre,
            records,
            counts,
            forecast: Forecast::new(0),
        }))
    }

    /// Writes the records before the first unfinished count, and says how many they are.
    fn write_finished<B: Searched>(
        &self,
        genre: Genre,
        records: &[Record],
        counts: &[Counting<B>],
        work: &mut Work<'_>,
    ) -> usize {
        for (written, (record, count)) in records.iter().zip(counts).enumerate() {
            let solutions = count.found();
            match self.aim {
                _ if !count.is_done() => return written,
                Aim::Estimate(_) if solutions >= self.limit(genre) => return written,
                Aim::Estimate(_) => Estimated::write(record, Estimate::exact(solutions), work),
                Aim::UpTo(limit) => {
                    let status = status(record, solutions, limit);
                    work.count(record, status);
                    work.tally.add(SOLUTIONS, solutions);
                    work.write(record, &Counted { solutions, status });
                }
            }
        }
        counts.len()
    }
}

/// The records of a piece from its first unfinished count on.
struct Unfinished<'a, B: Searched> {
    task: &'a Count,
    genre: Genre,
    records: Vec<Record>,
    counts: Vec<Counting<B>>,
    forecast: Forecast,
}

impl<B: Searched> Backlog for Unfinished<'_, B> {
    fn go_on(&mut self, work: &mut Work<'_>) -> Result<Left, Error> {
        let Self { task, genre, records, counts, .. } = self;
        let (monitor, has_time) = (work.monitor, work.timer());
        let stop = || monitor.is_stopping();
        let counter = Counter::new(task.solver.backend, *genre, task.limit(*genre), &stop);
        monitor.on_all_threads(|| counter.finish_counts(counts, &|_| has_time()))?;
        let written = task.write_finished(*genre, records, counts, work);
        if written == 0 {
            return self.attend_to_first(work);
        }
        Ok(self.drop_first(written))
    }
}

impl<B: Searched> Unfinished<'_, B> {
    /// Estimates the first count if that is due, and else says how it is faring.
    fn attend_to_first(&mut self, work: &mut Work<'_>) -> Result<Left, Error> {
        let (Self { task, genre, records, counts, forecast }, monitor) = (&mut *self, work.monitor);
        let (record, input, solutions) = (&records[0], work.place.input, counts[0].found());
        let tell = |estimate, seconds_left| {
            monitor.tell(Event::Counting {
                input,
                line: record.line,
                solutions,
                estimate,
                seconds_left,
            })
        };
        let sample = |estimator: Estimator, tell: &dyn Fn(Estimate), stop: Stop<'_>| {
            let (estimator, stop) =
                (estimator.backend(task.solver.backend), || stop() || monitor.is_stopping());
            estimator.sample(*genre, B::start(record)?, solutions, tell, &stop).ok()
        };
        match task.aim {
            Aim::Estimate(estimator) if counts[0].is_done() => {
                let estimate = monitor
                    .on_all_threads(|| sample(estimator, &|it| tell(Some(it), None), NEVER))?;
                Estimated::write(record, estimate.ok_or(Error::Interrupted)?, work);
                return Ok(self.drop_first(1));
            }
            Aim::Estimate(_) => tell(None, None),
            Aim::UpTo(limit) => {
                monitor.on_all_threads(|| forecast.improve(&sample))?;
                let seconds_left = forecast.seconds_left(solutions, limit);
                tell(seconds_left.and(forecast.estimate), seconds_left);
                if monitor.is_stopping() && solutions > 0 {
                    // A stream gets the count so far, as a lower bound. A file drops it, and a resumed
                    // run counts again.
                    work.write(record, &Counted { solutions, status: LIMITED });
                }
            }
        }
        monitor.check().map(|()| Left::Records(records.len()))
    }

    fn drop_first(&mut self, written: usize) -> Left {
        self.records.drain(..written);
        self.counts.drain(..written);
        let Some(count) = self.counts.first() else { return Left::Nothing };
        self.forecast = Forecast::new(count.found());
        Left::Records(self.records.len())
    }
}
