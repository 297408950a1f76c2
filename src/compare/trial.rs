//! The strategies, and their timed runs.

use std::fmt;
use std::time::{Duration, Instant};

use cpu_time::ProcessTime;
use rayon::prelude::*;

use super::searcher::{Compared, Searcher};
use crate::error::Error;
use crate::format::Record;
use crate::solve::{Effort, Start, Tree};
use crate::threads::pool;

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
    pub(super) const PARALLEL: [Self; 3] = [Self::Naive, Self::Speculate, Self::Batch];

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
        write!(
            f,
            "{} on {} thread{}",
            self.strategy.name(),
            self.threads,
            if self.threads == 1 { "" } else { "s" }
        )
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
    pub(super) fn run<B: Compared>(self, records: &[Record], tree: &Tree) -> Result<Trial, Error> {
        let starts: Vec<Start<'_, B>> = records.iter().filter_map(B::start).collect();
        let timed = |search: &mut Searcher<B>, &start: &Start<'_, B>| {
            let began = Instant::now();
            (search(start, tree), began.elapsed())
        };
        let in_turn = |mut search: Searcher<B>| {
            Trial::of(&starts, || starts.iter().map(|start| timed(&mut search, start)).collect())
        };
        // Threads start before the clock does, and have stopped before the next contender's turn.
        let trial = match self.strategy {
            Strategy::Naive => pool(self.threads)?.install(|| in_turn(B::naive())),
            Strategy::Batch => pool(self.threads)?.install(|| {
                Trial::of(&starts, || {
                    starts.par_iter().map_init(|| B::speculating(1), timed).collect()
                })
            }),
            Strategy::Sequential | Strategy::Random | Strategy::Speculate => {
                in_turn(B::speculating(self.threads))
            }
        };
        if tree.is_cancelled() { Err(Error::Interrupted) } else { Ok(trial) }
    }
}

impl Trial {
    fn of<B: Compared>(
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

    /// Checks each solution by the rules, and each count against the first trial's `answers`.
    pub(super) fn check(
        &self,
        contender: Contender,
        records: &[Record],
        answers: &mut Option<Vec<u64>>,
    ) -> Result<(), Error> {
        let answers = answers.get_or_insert_with(|| {
            self.searches.iter().map(|(search, _)| search.solutions).collect()
        });
        for ((record, (search, _)), &count) in
            records.iter().zip(&self.searches).zip(answers.iter())
        {
            if search.solutions != count || !search.is_right {
                return Err(Error::unworkable(format!(
                    "{contender} disagrees on the puzzle of line {}; this is a bug in gridmill",
                    record.line
                )));
            }
        }
        Ok(())
    }
}

/// A contender's runs. Noise only adds time, so the best counts.
pub(super) struct Series {
    pub(super) contender: Contender,
    /// The fastest run, with each puzzle's own fastest search in place of that run's.
    pub(super) best: Trial,
    /// The time of every run, fastest first.
    walls: Vec<Duration>,
}

impl Series {
    pub(super) fn new(contender: Contender) -> Self {
        Self {
            contender,
            best: Trial { wall: Duration::MAX, cpu: Duration::MAX, searches: Vec::new() },
            walls: Vec::new(),
        }
    }

    /// How much longer than the best run the slowest took, as a share of the best.
    pub(super) fn spread(&self) -> f64 {
        self.excess(self.walls.len() - 1)
    }

    /// The same for the middle run, which one disturbed run does not move.
    pub(super) fn usual_excess(&self) -> f64 {
        self.excess(self.walls.len() / 2)
    }

    fn excess(&self, run: usize) -> f64 {
        ratio(self.walls[run], self.walls[0]) - 1.0
    }

    pub(super) fn add(&mut self, mut trial: Trial) {
        self.walls.push(trial.wall);
        self.walls.sort();
        for (new, old) in trial.searches.iter_mut().zip(&self.best.searches) {
            *new = if old.1 < new.1 { *old } else { *new };
        }
        if self.best.wall < trial.wall {
            (trial.wall, trial.cpu) = (self.best.wall, self.best.cpu);
        }
        self.best = trial;
    }
}

/// A coarse clock may give a time of zero.
pub(super) fn ratio(before: Duration, after: Duration) -> f64 {
    let tick = Duration::from_nanos(1);
    before.max(tick).div_duration_f64(after.max(tick))
}
