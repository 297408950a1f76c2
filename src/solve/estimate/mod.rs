//! Estimates a count that is too large to enumerate, from independent runs of random descents.

mod descent;
mod figure;

use std::num::NonZeroU64;
use std::ops::RangeInclusive;

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

pub use figure::Estimate;

use super::lanes::OnLanes;
use super::search::Subtree;
use super::{Backend, Solver, Start};
use crate::board::{Genre, Puzzle, Ruling, Sudoku, with_kind};
use crate::parallel;
use crate::stop::{NEVER, Stop, Stoppable, Stopped, Until, unstopped};
use descent::Descents;
use figure::UNIT;

/// The states that a run keeps at each number of open cells. It starts narrow, and widens as needed.
const WIDTHS: RangeInclusive<usize> = 8..=2048;

/// The runs of one width that judge it.
const TRIAL_RUNS: usize = 32;

/// An interval rests on at least so many runs, and is at least so tight. Runs are skewed, and the mean of
/// fewer would be too.
const FEWEST_RUNS: f64 = 64.0;
const LOOSEST: f64 = 0.15;

/// Runs are too narrow if their standard deviation is above this share of their mean. Most of the count is
/// then in rare runs, which a sample would often miss, and the interval would be too low and too tight.
const MOST_SPREAD: f64 = 1.2;

/// The standard errors on each side of a 95% interval, from the fewest runs.
const ERRORS: f64 = 2.0;

/// At the usual precision: the solutions that take about as long to count as to estimate, and the cells
/// of all states after which it gives up. Both grow with the work that a precision takes.
const MOST_COUNTED: f64 = 1e5;
const MOST_CELLS: f64 = 4e9;

/// Estimates numbers of solutions, for any size and any rules. A small count is exact.
///
/// ```
/// use gridmill::{Board, Estimator};
///
/// let [grids, low, high] = Estimator::new().estimate(&Board::EMPTY).figures();
/// assert!((6e21..7.4e21).contains(&grids) && low < grids && high < 1.05 * grids);
/// ```
#[derive(Clone, Copy, PartialEq, Debug)]
#[must_use]
pub struct Estimator {
    pub(crate) backend: Backend,
    pub(crate) seed: u64,
    pub(crate) precision: f64,
}

impl Default for Estimator {
    fn default() -> Self {
        Self { backend: Backend::best(), seed: 1, precision: Self::USUAL_PRECISION }
    }
}

impl Estimator {
    /// The precisions that can be asked for.
    pub const PRECISIONS: RangeInclusive<f64> = 0.0001..=0.5;
    const USUAL_PRECISION: f64 = 0.05;

    /// One with a precision of 0.05 and the seed 1.
    pub fn new() -> Self {
        Self::default()
    }

    /// The same seed gives the same estimate, on any number of threads. A later release may give another.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// How far the ends of the interval may be from the estimate, as a share of it. Half the share takes
    /// four times as long. It is brought into [`PRECISIONS`](Self::PRECISIONS).
    pub fn precision(self, share: f64) -> Self {
        Self {
            precision: share.max(*Self::PRECISIONS.start()).min(*Self::PRECISIONS.end()),
            ..self
        }
    }

    /// Chooses the instruction set of the vector kernel.
    pub fn backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// Estimates one puzzle's count, on all threads of the current rayon pool.
    pub fn estimate(&self, puzzle: &impl Puzzle) -> Estimate {
        unstopped(self.until(NEVER).estimate(puzzle))
    }

    fn effort(&self) -> f64 {
        (Self::USUAL_PRECISION / self.precision).powi(2).max(1.0)
    }

    /// Counts below this are exact.
    pub(crate) fn limit(&self, genre: Genre) -> u64 {
        // Off the lanes, each solution takes far longer.
        let most = if genre.ruling == Ruling::Own { MOST_COUNTED / 10.0 } else { MOST_COUNTED };
        (most * self.effort()).round() as u64
    }

    /// For a puzzle that has at least `fewest` solutions. `tell` hears of each estimate on the way.
    pub(crate) fn sample<B: OnLanes>(
        &self,
        genre: Genre,
        start: Start<'_, B>,
        fewest: u64,
        tell: &dyn Fn(Estimate),
        stop: Stop<'_>,
    ) -> Result<Estimate, Stopped> {
        let root = Subtree { root: start.candidates(), doublings: 0 };
        let descents = Descents::<B> { backend: self.backend, genre, root, stop };
        let mut states_left = MOST_CELLS * self.effort() / genre.shape.cell_count() as f64;
        let (mut seeds, mut width) = (SplitMix64::seed_from_u64(self.seed), *WIDTHS.start());
        let (mut weights, mut more) = (Vec::new(), TRIAL_RUNS);
        loop {
            let seeds = (0..more).map(|_| seeds.next_u64());
            let run = |seed| descents.run(1.0 / UNIT, width, &mut SplitMix64::seed_from_u64(seed));
            let runs: Vec<_> = parallel::map(seeds, run).into_iter().collect::<Result<_, _>>()?;
            let states = runs.iter().map(|run| run.states as f64).sum::<f64>();
            states_left -= states;
            weights.extend(runs.iter().map(|run| run.weight));

            let (mean, spread) = mean_and_spread(&weights);
            let factor = (ERRORS * spread / (weights.len() as f64).sqrt()).exp();
            let needed =
                (ERRORS * spread / self.precision.min(LOOSEST).ln_1p()).powi(2).max(FEWEST_RUNS);
            let is_precise = weights.len() as f64 >= needed;
            let interval = if is_precise || spread <= MOST_SPREAD {
                [mean / factor, mean * factor]
            } else {
                // By Markov's inequality, which holds whatever the runs have missed.
                [mean / 20.0, f64::INFINITY]
            };
            let estimate = Estimate::sampled(mean, interval, fewest, is_precise);

            if is_precise || states_left < states {
                return Ok(estimate);
            }
            tell(estimate);
            let can_widen = width < *WIDTHS.end()
                && states_left > (8 * TRIAL_RUNS) as f64 * states / more as f64;
            if spread > MOST_SPREAD && can_widen {
                (width, more, weights) = (4 * width, TRIAL_RUNS, Vec::new());
            } else {
                more = (needed as usize - weights.len()).clamp(TRIAL_RUNS, weights.len());
            }
        }
    }
}

/// The mean, and the standard deviation as a share of it. That is infinite if all are 0.
fn mean_and_spread(weights: &[f64]) -> (f64, f64) {
    let mean = weights.iter().sum::<f64>() / weights.len() as f64;
    let squares: f64 = weights.iter().map(|weight| (weight / mean - 1.0).powi(2)).sum();
    (mean, if mean > 0.0 { (squares / (weights.len() - 1) as f64).sqrt() } else { f64::INFINITY })
}

impl Stoppable for &Estimator {}

impl Until<'_, &Estimator> {
    /// [`Estimator::estimate`], unless it is stopped.
    pub fn estimate(&self, puzzle: &impl Puzzle) -> Result<Estimate, Stopped> {
        let (solver, limit) =
            (Solver::new().backend(self.inner.backend), self.inner.limit(puzzle.genre()));
        let most = NonZeroU64::new(limit).expect("some solutions are counted");
        match solver.until(&self.stop).count_batch(std::slice::from_ref(puzzle), most)?[0] {
            count if count < limit => Ok(Estimate::exact(count)),
            _ => with_kind!(puzzle.genre(), B => {
                self.inner.sample(puzzle.genre(), Start::Clues(B::view(puzzle)), limit, &drop, &self.stop)
            }),
        }
    }
}
