//! Times the ways to search against each other, on the same puzzles.

mod chart;
mod interval;
mod machine;
mod replay;
mod report;
mod searcher;
mod shape;
mod survey;
mod trial;
mod verdict;

use std::collections::BTreeSet;
use std::num::{NonZeroU64, NonZeroUsize};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::SeedableRng;

use crate::board::{Genre, Shape};
use crate::error::Error;
use crate::event::Event;
use crate::format::read::Options;
use crate::format::{Record, Searched};
use crate::input::{Input, Sequence};
use crate::shuffle::shuffle;
use crate::solve::{Backend, Estimator, Goal, Start, Tree, Visit};
use crate::stop::Stoppable;
use crate::threads::pool;
use machine::Machine;
pub use report::Report;
use searcher::{Search, Trees};
use shape::Recorder;
use survey::{Costs, TreeSurvey};
use trial::{Contender, Series, Strategy, Timed};

/// A count with no limit is refused above this.
const MOST_SOLUTIONS: f64 = 1e10;

/// Races sequential search against three ways to use more threads.
///
/// At 9x9 all of them run the same deduction and choose the same guesses, so only scheduling
/// differs. The same holds for variants. At other sizes they all learn from their dead ends, each
/// thread in its own order. Each is run once to warm up, and then they take turns.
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
    threads: BTreeSet<usize>,
    simulated: BTreeSet<usize>,
    steal_cost: Option<u64>,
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
            threads: [1, 2, 4].into(),
            simulated: BTreeSet::new(),
            steal_cost: None,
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
        Self { threads: threads.into_iter().map(NonZeroUsize::get).collect(), ..self }
    }

    /// Also predicts the speedup of speculation on these numbers of threads, and on those that are timed,
    /// by replaying each tree in virtual time. This is for 9x9 and for variants.
    pub fn simulate(self, threads: impl IntoIterator<Item = NonZeroUsize>) -> Self {
        Self { simulated: threads.into_iter().map(NonZeroUsize::get).collect(), ..self }
    }

    /// The nodes that take as long as a simulated steal, in place of the measured number. The
    /// simulation is then the same on every machine.
    pub fn steal_cost(self, nodes: u32) -> Self {
        Self { steal_cost: Some(nodes.into()), ..self }
    }

    /// The number of timed runs of each strategy.
    pub fn repeats(self, repeats: NonZeroUsize) -> Self {
        Self { repeats: repeats.get(), ..self }
    }

    /// How many records are taken from the start of the inputs.
    pub fn head(self, records: NonZeroUsize) -> Self {
        Self { head: records.get(), ..self }
    }

    /// The seed of the randomized search, of the order of the runs, and of the intervals.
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
        self.refuse_endless_counts(&records)?;
        let (series, survey) = if records.iter().filter_map(Record::genre).any(Genre::is_variant) {
            self.run_on(&searcher::VARIANTS, &records, &mut observer)
        } else if shape_of(&records).unwrap_or_default() == Shape::CLASSIC {
            self.run_on(&searcher::BOARDS, &records, &mut observer)
        } else {
            self.run_on(&searcher::OTHER_SIZES, &records, &mut observer)
        }?;
        let lines = records.iter().map(|record| record.line).collect();
        let (limit, seed, machine) = (self.limit, self.seed, Machine::this());
        Ok(Report { lines, limit, seed, machine, series, survey, invalid })
    }

    fn refuse_endless_counts(&self, records: &[Record]) -> Result<(), Error> {
        let estimator = Estimator::new().precision(0.5);
        let estimator = estimator.until(|| self.cancel.load(Ordering::Relaxed));
        for record in records.iter().filter(|_| self.limit == u64::MAX) {
            let Some(grid) = record.grid() else { continue };
            let estimate = estimator.estimate(grid).map_err(|_| Error::Interrupted)?;
            if estimate.figures()[0] > MOST_SOLUTIONS {
                return Err(Error::unworkable(format!(
                    "the puzzle of line {} has about {estimate} solutions, which would take days to count \
                     so often; give a limit",
                    record.line
                )));
            }
        }
        Ok(())
    }

    fn tree(&self, is_random: bool) -> Tree {
        let (seed, cancel) = (is_random.then_some(self.seed), Some(Arc::clone(&self.cancel)));
        Tree { limit: self.limit, seed, backend: Backend::best(), cancel }
    }

    fn run_on<B: Searched>(
        &self,
        search: &Search<B>,
        records: &[Record],
        observer: &mut dyn FnMut(Event<'_>),
    ) -> Result<(Vec<Series>, Option<TreeSurvey>), Error> {
        let starts = records.iter().map(|record| {
            B::start(record).ok_or_else(|| {
                Error::unworkable(format!(
                    "the puzzle of line {} needs another search than the others, for its size or its \
                     pencilmarks; compare each kind by itself",
                    record.line
                ))
            })
        });
        let starts = starts.collect::<Result<Vec<_>, _>>()?;
        if search.trees.is_none() && !self.simulated.is_empty() {
            return Err(Error::unworkable(
                "only 9x9 puzzles and variants can be simulated: the search of other sizes keeps \
                 starting over, and so has no tree to replay",
            ));
        }
        let contenders = Contender::all(search, &Vec::from_iter(self.threads.clone()));
        let mut runners =
            contenders.iter().map(|it| it.runner(search)).collect::<Result<Vec<_>, _>>()?;
        let mut series = Vec::from_iter(contenders.into_iter().map(Series::new));
        let (mut order, mut rng) =
            (Vec::from_iter(0..series.len()), SplitMix64::seed_from_u64(self.seed));
        let (mut alone, mut runs) = (None, 0);
        let total_runs = self.repeats.saturating_add(1).saturating_mul(series.len());
        for round in 0..=self.repeats {
            for &index in &order {
                let contender = series[index].contender;
                let trial = runners[index]
                    .run(&starts, &self.tree(contender.strategy == Strategy::Random))?;
                let alone = alone.get_or_insert_with(|| trial.searches.clone());
                trial.check(contender, records, alone)?;
                if round > 0 {
                    series[index].add(trial, alone);
                }
                runs += 1;
                observer(Event::Progress {
                    records: (runs * records.len()) as u64,
                    fraction: Some(runs as f64 / total_runs as f64),
                });
            }
            // So that none always runs on the caches and the clock speed that a certain other has left.
            shuffle(&mut rng, &mut order);
        }
        let survey = search
            .trees
            .as_ref()
            .map(|trees| pool(2)?.install(|| self.survey(trees, &starts, &series[0].best)));
        Ok((series, survey.transpose()?))
    }

    /// Records each tree in turn, and replays it. `alone` has the searches of sequential search.
    fn survey<B: Searched>(
        &self,
        trees: &Trees<B>,
        starts: &[Start<'_, B>],
        alone: &[Timed],
    ) -> Result<TreeSurvey, Error> {
        let (mut survey, tree) = (TreeSurvey::default(), self.tree(false));
        let simulates = !self.simulated.is_empty();
        if simulates {
            survey.threads =
                self.simulated.union(&self.threads).copied().filter(|&n| n > 1).collect();
            let time_steals = || (trees.time_steals)(starts[0]);
            survey.costs = Costs::new(alone, self.steal_cost, time_steals);
        }
        for (&start, (search, _)) in starts.iter().zip(alone) {
            let mut recorder = Recorder::new(self.limit);
            // Threads also work on what lies past the point where one would stop.
            let beyond = if simulates { 4 * search.nodes + 4096 } else { 0 };
            if !(trees.describe)(start, &tree, [search.nodes, beyond], &mut |it| recorder.add(it)) {
                // The rescue has taken over, and that is not divided.
                recorder = Recorder::new(self.limit);
                recorder.add(Visit { nodes: search.nodes, solutions: 0, branches: 0 });
            }
            if tree.is_cancelled() {
                return Err(Error::Interrupted);
            }
            survey.add(&recorder.finish(), trees.policy);
        }
        Ok(survey)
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
                if let Some(flaw) = record.flaw() {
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
