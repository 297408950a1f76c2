//! Making puzzles. A seed and an index give the same puzzle in every release.

mod board;
mod cells;
mod cutter;
mod distinct;
mod fill;
mod filter;
mod geometry;
mod grids;
mod minimizer;
mod pattern;
pub(crate) mod random;
mod schedule;
mod script;
mod seeding;
mod stoppable;
mod symmetry;
mod validate;
mod walk;

use std::ops::{ControlFlow, Range, RangeInclusive};
use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;

#[cfg(feature = "batch")]
pub(crate) use distinct::Distinct;
pub(crate) use filter::Found;
pub use minimizer::Minimizer;
pub use pattern::{ParsePatternError, Pattern};
pub(crate) use script::Plan;
pub use symmetry::{ParseSymmetryError, Symmetry};

use crate::board::{Board, Grid, Shape};
use crate::logic::{Rating, Technique};
use crate::solve::{Backend, Engine, NEVER, Solver, Stop};
use geometry::{Classic, Geometry};

/// Called after each attempt, with whether it was accepted. It may return `Break` to give up.
pub(crate) type Pulse<'a> = dyn FnMut(bool) -> ControlFlow<()> + 'a;

/// Makes the puzzles of some indices, as [`Generator::make`] does.
type Make<'a, B> = dyn Fn(RangeInclusive<u64>, &mut Pulse<'_>) -> Vec<Found<B>> + Sync + 'a;

/// A puzzle and its only solution: two [`Board`]s, or two [`Grid`]s.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
// The bound says that `B` is `Board`, so that `Generated::deserialize` needs no type annotation.
#[cfg_attr(
    feature = "serde",
    serde(bound(
        deserialize = "B: serde::Deserialize<'de>, std::iter::Once<Board>: Iterator<Item = B>"
    ))
)]
#[non_exhaustive]
pub struct Generated<B = Board> {
    /// The clues.
    pub puzzle: B,
    /// The full grid that they were cut from.
    pub solution: B,
}

impl<B> Generated<B> {
    pub(crate) fn map<C>(self, convert: impl Fn(B) -> C) -> Generated<C> {
        Generated { puzzle: convert(self.puzzle), solution: convert(self.solution) }
    }
}

fn as_boards(made: &Generated<Grid>) -> Generated {
    let board = |grid: &Grid| grid.to_board().expect("the generator is one of 9x9 puzzles");
    Generated { puzzle: board(&made.puzzle), solution: board(&made.solution) }
}

/// Why a [`Generator`] gives no puzzle.
#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// No puzzle can meet the options. The text says why, for people to read.
    #[error("{0}")]
    Impossible(String),
    /// No attempt at a puzzle met the options.
    #[error(
        "puzzle {index} was not found in {attempts} attempts: such puzzles are too rare for that budget"
    )]
    #[non_exhaustive]
    OutOfAttempts {
        /// The puzzle's index.
        index: u64,
        /// The attempts that each puzzle is allowed.
        attempts: u64,
    },
    /// All the puzzles that meet the options have been made, and further attempts only repeat them.
    #[error(
        "there are no more such puzzles than these {puzzles}: further attempts only repeat them"
    )]
    #[non_exhaustive]
    Exhausted {
        /// The number of different puzzles.
        puzzles: u64,
    },
}

/// Makes puzzles that have exactly one solution; minimal ones unless told otherwise.
///
/// A puzzle depends on the seed, the options and its index alone. It is the same on every
/// machine and in every release, and the same as `gridmill generate` writes. No two indices give the
/// same puzzle, and generators that differ in an option share no solution.
///
/// ```
/// use gridmill::{Generator, Symmetry};
///
/// let generator = Generator::new(1).symmetry(Symmetry::Rotate180).clues(24..=28);
/// let made = generator.puzzle(7)?;
/// assert!(made.puzzle.has_unique_solution() && made.solution.solves(&made.puzzle));
/// assert_eq!(generator.puzzles(0..100)?[7], made);
/// # Ok::<(), gridmill::GenerateError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Debug)]
#[must_use]
pub struct Generator {
    pub(crate) seed: u64,
    pub(crate) shape: Option<Shape>,
    pub(crate) plan: Plan,
    pub(crate) stop_at: Option<RangeInclusive<usize>>,
    pub(crate) pattern: Option<Pattern>,
    pub(crate) clues: Option<RangeInclusive<usize>>,
    pub(crate) ratings: Option<RangeInclusive<Rating>>,
    pub(crate) technique: Option<Technique>,
    pub(crate) grid: Option<Board>,
    pub(crate) max_attempts: u64,
    pub(crate) solver: Solver,
}

impl Generator {
    /// The generator of minimal puzzles for a seed.
    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            shape: None,
            plan: Plan::Orbits(Symmetry::None),
            stop_at: None,
            pattern: None,
            clues: None,
            ratings: None,
            technique: None,
            grid: None,
            max_attempts: 1_000_000,
            solver: Solver::new(),
        }
    }

    /// Removes each clue together with its images under a symmetry, until no more can go. This
    /// replaces [`cuts`](Self::cuts).
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { plan: Plan::Orbits(symmetry), ..self }
    }

    /// Tries so many [quads](Board::cut_quad), then [pairs](Board::cut_pair), then
    /// [singles](Board::cut_single). This replaces [`symmetry`](Self::symmetry).
    /// With no cuts at all, the puzzles are full grids.
    ///
    /// ```
    /// let made = gridmill::Generator::new(1).cuts(0, 0, 3).puzzle(0)?;
    /// assert_eq!(made.puzzle.clue_count(), 78);
    /// # Ok::<(), gridmill::GenerateError>(())
    /// ```
    pub fn cuts(self, quads: u32, pairs: u32, singles: u32) -> Self {
        Self { plan: Plan::Cuts([quads, pairs, singles]), ..self }
    }

    /// Stops cutting at a number of clues that each attempt draws at random from this range.
    /// It works with any [`symmetry`](Self::symmetry), and not with [`cuts`](Self::cuts).
    ///
    /// ```
    /// let made = gridmill::Generator::new(1).stop_at(36..=36).puzzle(0)?;
    /// assert_eq!(made.puzzle.clue_count(), 36);
    /// # Ok::<(), gridmill::GenerateError>(())
    /// ```
    pub fn stop_at(self, clues: RangeInclusive<usize>) -> Self {
        Self { stop_at: Some(clues), ..self }
    }

    /// Puts the clues on exactly the marked cells. Nothing is cut, so no option that steers the
    /// cuts goes with it. See [`Pattern`] for an example.
    pub fn pattern(self, pattern: Pattern) -> Self {
        Self { pattern: Some(pattern), ..self }
    }

    /// Makes new attempts at each puzzle until one has a number of clues in this range.
    pub fn clues(self, clues: RangeInclusive<usize>) -> Self {
        Self { clues: Some(clues), ..self }
    }

    /// Makes new attempts at each puzzle until one has a [rating](Board::rate) in this range.
    ///
    /// ```
    /// use gridmill::{Generator, logic::Difficulty};
    ///
    /// let hard = Difficulty::Hard.ratings();
    /// let made = Generator::new(1).ratings(hard.clone()).puzzle(0)?;
    /// assert!(hard.contains(&made.puzzle.rate().unwrap().rating));
    /// # Ok::<(), gridmill::GenerateError>(())
    /// ```
    pub fn ratings(self, ratings: RangeInclusive<Rating>) -> Self {
        Self { ratings: Some(ratings), ..self }
    }

    /// Makes new attempts at each puzzle until one has this technique as its
    /// [hardest](crate::logic::Grade::hardest).
    ///
    /// ```
    /// use gridmill::{Generator, logic::Technique};
    ///
    /// let made = Generator::new(1).technique(Technique::XyWing).puzzle(0)?;
    /// assert_eq!(made.puzzle.rate().unwrap().hardest, Some(Technique::XyWing));
    /// # Ok::<(), gridmill::GenerateError>(())
    /// ```
    pub fn technique(self, technique: Technique) -> Self {
        Self { technique: Some(technique), ..self }
    }

    /// The attempts that one puzzle may take: a million by default, and at least one.
    /// The budget decides whether a puzzle is found, never which.
    pub fn max_attempts(self, attempts: u64) -> Self {
        Self { max_attempts: attempts.max(1), ..self }
    }

    /// Cuts every puzzle from this full grid, not from a random one.
    ///
    /// ```
    /// use gridmill::{Board, Generator};
    ///
    /// let grid = Board::EMPTY.fill_sequential().unwrap();
    /// assert_eq!(Generator::new(1).cut_from(grid).puzzle(0)?.solution, grid);
    /// # Ok::<(), gridmill::GenerateError>(())
    /// ```
    pub fn cut_from(self, grid: Board) -> Self {
        Self { grid: Some(grid), ..self }
    }

    /// Chooses the instruction set. The puzzles do not depend on it.
    pub fn backend(self, backend: Backend) -> Self {
        Self { solver: self.solver.backend(backend), ..self }
    }

    /// The random full 9x9 grid that the first attempt at the puzzle with this index starts from.
    ///
    /// ```
    /// assert!(gridmill::Generator::new(1).grid(0).is_solved());
    /// ```
    pub fn grid(&self, index: u64) -> Board {
        fill::random_board(&mut random::stream(self.own_seed(), index, 0))
    }

    /// One puzzle, on this thread. A range is several times faster for each puzzle.
    pub fn puzzle(&self, index: u64) -> Result<Generated, GenerateError> {
        self.validate_for_boards()?;
        if self.watches_for_repeats() {
            return Ok(self.puzzles(index..index.saturating_add(1))?[0]);
        }
        // One attempt would leave all lanes but one idle.
        let engine = if self.filters() { Engine::Auto } else { Engine::Scalar };
        let alone = Self { solver: self.solver.engine(engine), ..self.clone() };
        let found = alone.make(index..=index, &mut |_| ControlFlow::Continue(()));
        found.first().map(|found| found.made).ok_or(self.out_of_attempts(index))
    }

    /// The puzzles of a range of indices, made on all threads of the current rayon pool.
    pub fn puzzles(&self, indices: Range<u64>) -> Result<Vec<Generated>, GenerateError> {
        self.validate_for_boards()?;
        if self.watches_for_repeats() {
            return Ok(self.distinct_puzzles(indices, NEVER)?.iter().map(as_boards).collect());
        }
        let found = self.in_parallel(indices.clone(), &|indices, pulse| self.make(indices, pulse));
        self.as_far_as_found(indices, found, false)
    }

    /// Like [`make`](Self::make), on all threads of the current rayon pool.
    fn in_parallel<B: Send>(&self, indices: Range<u64>, make: &Make<'_, B>) -> Vec<Found<B>> {
        let block = (indices.end.saturating_sub(indices.start)
            / rayon::current_num_threads() as u64)
            .clamp(1, 1024);
        let firsts: Vec<u64> = indices.clone().step_by(block as usize).collect();
        // Blocks after a failure give up, and those before it go on: the error is always the first.
        let failed = AtomicU64::new(u64::MAX);
        let make_block = |first: u64| {
            let end = first.saturating_add(block).min(indices.end);
            let mut pulse = |_| {
                if failed.load(Ordering::Relaxed) < first {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            };
            let found = make(first..=end - 1, &mut pulse);
            if (found.len() as u64) < end - first {
                failed.fetch_min(first + found.len() as u64, Ordering::Relaxed);
            }
            found
        };
        let mut found: Vec<_> = firsts.into_par_iter().flat_map_iter(make_block).collect();
        found.truncate((failed.into_inner() - indices.start).try_into().unwrap_or(usize::MAX));
        found
    }

    /// The puzzles of `indices`, on this thread, as far as the first that is out of attempts or
    /// unfinished when `pulse` breaks. The generator must have passed [`validate`](Self::validate).
    pub(crate) fn make(&self, indices: RangeInclusive<u64>, pulse: &mut Pulse<'_>) -> Vec<Found> {
        self.make_in(Classic, indices, pulse, NEVER)
    }

    fn make_in<G: Geometry>(
        &self,
        geometry: G,
        indices: RangeInclusive<u64>,
        pulse: &mut Pulse<'_>,
        stop: Stop<'_>,
    ) -> Vec<Found<G::Puzzle>> {
        match self.pattern.map(Pattern::cells) {
            Some(cells) => {
                let walk = |index| {
                    Some(self.relabelled(self.walk(geometry, cells, index, pulse, stop)?, index))
                };
                indices.map_while(walk).collect()
            }
            None => self.cut(geometry, indices, pulse, stop),
        }
    }

    pub(crate) fn out_of_attempts(&self, index: u64) -> GenerateError {
        GenerateError::OutOfAttempts { index, attempts: self.max_attempts }
    }
}
