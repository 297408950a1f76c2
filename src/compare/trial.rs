//! The strategies, and their timed runs.

use std::collections::BTreeMap;
use std::fmt;
use std::time::{Duration, Instant};

use cpu_time::ProcessTime;
use rayon::ThreadPool;
use rayon::prelude::*;

use super::searcher::{Search, Searcher};
use crate::error::Error;
use crate::format::{Record, Searched};
use crate::report::plural;
use crate::solve::{Effort, Start, Tree};
use crate::threads::pool;

/// A run this short comes right after an untimed one, or waking its cores would be much of its time.
const SHORT_RUN: Duration = Duration::from_millis(30);

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Strategy {
    Sequential,
    /// Sequential, with branches in a seeded random order.
    Random,
    /// A task for every branch; at other sizes than 9x9, searches that share nothing.
    Naive,
    Speculate,
    /// Sequential for each puzzle, with different puzzles on different threads.
    Batch,
}

impl Strategy {
    const PARALLEL: [Self; 3] = [Self::Naive, Self::Speculate, Self::Batch];

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Sequential => "sequential",
            Self::Random => "random",
            Self::Naive => "naive",
            Self::Speculate => "speculate",
            Self::Batch => "batch",
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Contender {
    pub(super) strategy: Strategy,
    pub(super) threads: usize,
}

impl fmt::Display for Contender {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} on {}", self.strategy.name(), plural(self.threads as u64, "thread"))
    }
}

/// What one puzzle's search found and did.
#[derive(Clone, Copy)]
pub(super) struct Measurement {
    pub(super) solutions: u64,
    pub(super) nodes: u64,
    pub(super) steals: u64,
    /// Whether its solution, if it has one, obeys the rules and the clues.
    is_right: bool,
}

/// A search, and how long it took.
pub(super) type Timed = (Measurement, Duration);

/// One run over all the puzzles.
pub(super) struct Trial {
    pub(super) wall: Duration,
    pub(super) cpu: Duration,
    pub(super) searches: Vec<Timed>,
}

impl Contender {
    /// Those that a search has, sequential first.
    pub(super) fn all<B: Searched>(search: &Search<B>, threads: &[usize]) -> Vec<Self> {
        let alone = [Strategy::Sequential, Strategy::Random].map(|strategy| (strategy, 1));
        let parallel =
            threads.iter().flat_map(|&n| Strategy::PARALLEL.map(|strategy| (strategy, n)));
        let exists = |contender: &Self| match contender.strategy {
            Strategy::Random => search.has_random_order,
            Strategy::Naive => search.naive.is_some(),
            _ => true,
        };
        let all =
            alone.into_iter().chain(parallel).map(|(strategy, threads)| Self { strategy, threads });
        all.filter(exists).collect()
    }

    /// Starts its threads. They sleep between its runs: a new thread may take milliseconds to get a core.
    pub(super) fn runner<B: Searched>(self, search: &Search<B>) -> Result<Runner<B>, Error> {
        let needs_pool = match self.strategy {
            Strategy::Naive | Strategy::Batch => true,
            _ => search.needs_pool && self.threads > 1,
        };
        let pool = needs_pool.then(|| pool(self.threads)).transpose()?;
        let searchers = match (self.strategy, search.naive) {
            (Strategy::Naive, Some(naive)) => Searchers::One(naive(self.threads)),
            (Strategy::Batch, _) => Searchers::ForEachThread(search.speculating),
            _ => Searchers::One((search.speculating)(self.threads)),
        };
        Ok(Runner { pool, searchers, is_short: false })
    }
}

pub(super) struct Runner<B: Searched> {
    pool: Option<ThreadPool>,
    searchers: Searchers<B>,
    is_short: bool,
}

enum Searchers<B: Searched> {
    One(Searcher<B>),
    ForEachThread(fn(usize) -> Searcher<B>),
}

impl<B: Searched> Runner<B> {
    pub(super) fn run(&mut self, starts: &[Start<'_, B>], tree: &Tree) -> Result<Trial, Error> {
        if self.is_short {
            self.run_once(starts, tree);
        }
        let trial = self.run_once(starts, tree);
        self.is_short = trial.wall < SHORT_RUN;
        if tree.is_cancelled() { Err(Error::Interrupted) } else { Ok(trial) }
    }

    fn run_once(&mut self, starts: &[Start<'_, B>], tree: &Tree) -> Trial {
        let timed = |search: &mut Searcher<B>, &start: &Start<'_, B>| {
            let began = Instant::now();
            (search(start, tree), began.elapsed())
        };
        let mut run = || {
            Trial::of(starts, || match &mut self.searchers {
                Searchers::One(search) => starts.iter().map(|start| timed(search, start)).collect(),
                Searchers::ForEachThread(new) => {
                    starts.par_iter().map_init(|| new(1), timed).collect()
                }
            })
        };
        if let Some(pool) = &self.pool { pool.install(run) } else { run() }
    }
}

impl Trial {
    fn of<B: Searched>(
        starts: &[Start<'_, B>],
        run: impl FnOnce() -> Vec<(Effort<B>, Duration)>,
    ) -> Self {
        let (cpu, wall) = (ProcessTime::now(), Instant::now());
        let efforts = run();
        let (wall, cpu) = (wall.elapsed(), cpu.elapsed());
        let searches = efforts.into_iter().zip(starts).map(|((effort, time), start)| {
            let Effort { verdict, nodes, steals } = effort;
            (
                Measurement {
                    solutions: verdict.count,
                    nodes,
                    steals,
                    is_right: start.admits(&verdict),
                },
                time,
            )
        });
        Self { wall, cpu, searches: searches.collect() }
    }

    /// Checks each solution by the rules, and each count against that of sequential search.
    pub(super) fn check(
        &self,
        contender: Contender,
        records: &[Record],
        alone: &[Timed],
    ) -> Result<(), Error> {
        for ((record, (search, _)), (alone, _)) in records.iter().zip(&self.searches).zip(alone) {
            if search.solutions != alone.solutions || !search.is_right {
                return Err(Error::unworkable(format!(
                    "{contender} disagrees on the puzzle of line {}; this is a bug in gridmill",
                    record.line
                )));
            }
        }
        Ok(())
    }
}

/// The times of one run.
pub(super) struct Repeat {
    pub(super) wall: Duration,
    pub(super) cpu: Duration,
    /// Of the searches of each [size class](size_class).
    pub(super) by_size: BTreeMap<u32, Duration>,
}

/// Trees of one class are within a factor of two in size, when one thread searches them.
pub(super) fn size_class(alone: &Measurement) -> u32 {
    alone.nodes.max(1).ilog2()
}

/// A contender's runs.
pub(super) struct Series {
    pub(super) contender: Contender,
    pub(super) repeats: Vec<Repeat>,
    /// Each puzzle's fastest search.
    pub(super) best: Vec<Timed>,
}

impl Series {
    pub(super) fn new(contender: Contender) -> Self {
        Self { contender, repeats: Vec::new(), best: Vec::new() }
    }

    /// Its runs, fastest first.
    pub(super) fn ranked(&self) -> Vec<&Repeat> {
        let mut ranked = Vec::from_iter(&self.repeats);
        ranked.sort_by_key(|repeat| repeat.wall);
        ranked
    }

    /// How much longer than the fastest run the one of a rank took, as a share of the fastest.
    pub(super) fn excess(&self, rank: usize) -> f64 {
        let ranked = self.ranked();
        ratio(ranked[rank].wall, ranked[0].wall) - 1.0
    }

    /// `alone` has the searches of sequential search.
    pub(super) fn add(&mut self, Trial { wall, cpu, mut searches }: Trial, alone: &[Timed]) {
        let mut by_size = BTreeMap::new();
        for ((_, time), (alone, _)) in searches.iter().zip(alone) {
            *by_size.entry(size_class(alone)).or_default() += *time;
        }
        self.repeats.push(Repeat { wall, cpu, by_size });
        for (new, old) in searches.iter_mut().zip(&self.best) {
            *new = if old.1 < new.1 { *old } else { *new };
        }
        self.best = searches;
    }
}

/// A coarse clock may give a time of zero.
pub(super) fn ratio(before: Duration, after: Duration) -> f64 {
    let tick = Duration::from_nanos(1);
    before.max(tick).div_duration_f64(after.max(tick))
}
