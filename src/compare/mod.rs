//! Times the ways to search against each other, on the same puzzles.

mod chart;
mod report;
mod searcher;
mod trial;
mod verdict;

use std::num::{NonZeroU64, NonZeroUsize};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crate::board::{Genre, Shape, with_kind};
use crate::error::{Error, Refusal};
use crate::event::Event;
use crate::format::Record;
use crate::format::read::Options;
use crate::input::{Input, Sequence};
use crate::solve::{Backend, Goal, Tree};
pub use report::Report;
use trial::{Contender, Series, Strategy};

/// Races sequential search against three ways to use more threads.
///
/// At 9x9 all of them run the same deduction and choose the same guesses, so only scheduling
/// differs. At other sizes they all learn from their dead ends, each thread in its own order.
/// Each is run once to warm up, and then they take turns.
///
/// ```
/// use gridmill::batch::{Comparison, Input};
///
/// let puzzle = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
/// let report = Comparison::new([Input::bytes("example", puzzle)]).run(|_| {})?;
/// assert!(report.to_string().contains("speculate"));
/// # Ok::<(), gridmill::batch::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Comparison {
    inputs: Vec<Input>,
    limit: u64,
    threads: Vec<NonZeroUsize>,
    repeats: usize,
    head: usize,
    seed: u64,
    cancel: Arc<AtomicBool>,
}

impl Comparison {
    /// Proves uniqueness for the first 2,000 puzzles, five times, on 1, 2 and 4 threads.
    pub fn new(inputs: impl IntoIterator<Item = Input>) -> Self {
        Self {
            inputs: inputs.into_iter().collect(),
            limit: Goal::Uniqueness.limit(),
            threads: [1, 2, 4].into_iter().filter_map(NonZeroUsize::new).collect(),
            repeats: 5,
            head: 2000,
            seed: 1,
            cancel: Arc::default(),
        }
    }

    /// Ends each search at so many solutions: 1 for the first, 2 for uniqueness, and
    /// [`NonZeroU64::MAX`] for a full count.
    pub fn limit(self, limit: NonZeroU64) -> Self {
        Self { limit: limit.get(), ..self }
    }

    /// The thread counts at which the parallel strategies run.
    pub fn threads(self, threads: impl IntoIterator<Item = NonZeroUsize>) -> Self {
        let mut threads: Vec<_> = threads.into_iter().collect();
        threads.sort();
        threads.dedup();
        Self { threads, ..self }
    }

    /// The number of timed runs of each strategy.
    pub fn repeats(self, repeats: NonZeroUsize) -> Self {
        Self { repeats: repeats.get(), ..self }
    }

    /// How many records are taken from the start of the inputs.
    pub fn head(self, records: NonZeroUsize) -> Self {
        Self { head: records.get(), ..self }
    }

    /// The seed of the randomized search.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Stops the comparison, with [`Error::Interrupted`], soon after `flag` is set.
    pub fn cancel_on(self, flag: Arc<AtomicBool>) -> Self {
        Self { cancel: flag, ..self }
    }

    /// Runs the comparison. Invalid records are told to `observer` and left out.
    pub fn run(&self, mut observer: impl FnMut(Event<'_>)) -> Result<Report, Error> {
        let (records, invalid) = self.load(&mut observer)?;
        let parallel = |threads: &NonZeroUsize| {
            Strategy::PARALLEL.map(|strategy| Contender { strategy, threads: threads.get() })
        };
        let alone = [Strategy::Sequential, Strategy::Random]
            .map(|strategy| Contender { strategy, threads: 1 });
        let mut series: Vec<Series> = alone
            .into_iter()
            .chain(self.threads.iter().flat_map(parallel))
            .map(Series::new)
            .collect();

        let (mut answers, mut runs) = (None, 0);
        let total_runs = (self.repeats + 1).saturating_mul(series.len());
        for round in 0..=self.repeats {
            for series in &mut series {
                let seed = (series.contender.strategy == Strategy::Random).then_some(self.seed);
                let tree = Tree {
                    limit: self.limit,
                    seed,
                    backend: Backend::best(),
                    cancel: Some(Arc::clone(&self.cancel)),
                };
                let shape = shape_of(&records).unwrap_or_default();
                let trial = with_kind!(shape, B => series.contender.run::<B>(&records, &tree)?);
                trial.check(series.contender, &records, &mut answers)?;
                if round > 0 {
                    series.add(trial);
                }
                runs += 1;
                observer(Event::Progress {
                    records: (runs * records.len()) as u64,
                    fraction: Some(runs as f64 / total_runs as f64),
                });
            }
        }
        Ok(Report::new(
            records.iter().map(|record| record.line).collect(),
            self.limit,
            self.repeats,
            series,
            invalid,
        ))
    }

    /// The puzzles, and the number of records that were none.
    fn load(&self, observer: &mut impl FnMut(Event<'_>)) -> Result<(Vec<Record>, u64), Error> {
        let (mut puzzles, mut invalid) = (Vec::new(), 0);
        let options = Options { pencilmarks: true, ..Options::default() };
        for input in &self.inputs {
            input.stamp()?;
            let wanted = self.head - puzzles.len() - invalid as usize;
            let same_shape = [shape_of(&puzzles).into_iter().fold(input.clone(), Input::shape)];
            let sequence = Sequence::new(&same_shape, &options, &self.cancel);
            for record in if wanted > 0 { sequence.take(wanted)? } else { Vec::new() } {
                if record.genre().is_some_and(Genre::is_variant) {
                    Err(Refusal::Variant { what: "compare".into() })?;
                } else if let Some(flaw) = record.flaw() {
                    invalid += 1;
                    observer(Event::invalid(&input.name, record.line, flaw));
                } else {
                    puzzles.push(record);
                }
            }
        }
        if puzzles.is_empty() {
            Err(Error::unworkable("there is no puzzle to compare on"))
        } else {
            Ok((puzzles, invalid))
        }
    }
}

fn shape_of(puzzles: &[Record]) -> Option<Shape> {
    Some(puzzles.first()?.clues()?.shape())
}
