//! Solving: the engines, and the one interface to them.

mod backend;
mod board;
mod lanes;
mod minimal;
mod outcome;
mod scalar;
mod search;

pub use backend::{Backend, BackendError};
pub use outcome::{Outcome, Status};
pub use scalar::Solutions;
pub(crate) use search::{Each, Feed, MAX_LANES, Start, Verdict};

use rayon::prelude::*;

use crate::board::Board;

/// The algorithm that searches for solutions.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default)]
#[non_exhaustive]
pub enum Engine {
    /// The vector kernel for batches, and the scalar engine for a single board.
    #[default]
    Auto,
    /// One puzzle at a time, on bitboards.
    Scalar,
}

/// How far a search goes.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default)]
#[non_exhaustive]
pub enum Goal {
    /// Find a solution and prove whether it is the only one.
    #[default]
    Uniqueness,
    /// Stop at the first solution.
    First,
}

impl Goal {
    fn limit(self) -> u64 {
        match self {
            Self::Uniqueness => 2,
            Self::First => 1,
        }
    }
}

/// Puzzles that one thread takes from a batch at a time. Lanes idle at the end of each block.
const BLOCK: usize = 2048;

/// Solves puzzles, one at a time or in batches.
///
/// ```
/// use gridmill::{Board, Solver, Status};
///
/// let puzzle: Board =
///     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
/// let outcome = Solver::new().solve(&puzzle);
/// assert_eq!(outcome.status, Status::Unique);
/// assert!(outcome.solution.unwrap().solves(&puzzle));
/// # Ok::<(), gridmill::ParseBoardError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
#[must_use]
pub struct Solver {
    pub(crate) engine: Engine,
    pub(crate) backend: Backend,
    pub(crate) goal: Goal,
}

impl Solver {
    /// A solver that proves uniqueness, by the fastest means that this CPU has.
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses the algorithm.
    pub fn engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// Chooses the instruction set of the vector kernel.
    pub fn backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// Chooses how far each search goes.
    pub fn goal(self, goal: Goal) -> Self {
        Self { goal, ..self }
    }

    /// Solves one puzzle, on this thread. A batch is several times faster for each puzzle.
    pub fn solve(&self, puzzle: &Board) -> Outcome {
        let start = Start::Clues(puzzle);
        let verdict = scalar::solve(start, self.goal.limit());
        debug_assert!(start.admits(&verdict));
        Outcome::new(&verdict, self.goal)
    }

    /// Solves puzzles on all threads of the current rayon pool, and gives the outcomes in order.
    ///
    /// ```
    /// use gridmill::{Board, Solver, Status};
    ///
    /// let clash: Board = format!("{:.<81}", "11").parse()?;
    /// let outcomes = Solver::new().solve_batch(&[Board::EMPTY, clash]);
    /// assert_eq!(outcomes[0].status, Status::Multiple);
    /// assert_eq!(outcomes[1].status, Status::Unsolvable);
    /// # Ok::<(), gridmill::ParseBoardError>(())
    /// ```
    pub fn solve_batch(&self, puzzles: &[Board]) -> Vec<Outcome> {
        let block = puzzles.len().div_ceil(rayon::current_num_threads()).clamp(MAX_LANES, BLOCK);
        let mut outcomes = Vec::new();
        // In parallel, because touching fresh pages costs a third as much as an easy puzzle.
        outcomes.par_extend(rayon::iter::repeat_n(Outcome::UNSOLVABLE, puzzles.len()));
        outcomes.par_chunks_mut(block).zip(puzzles.par_chunks(block)).for_each(
            |(outcomes, puzzles)| {
                self.solve_each(outcomes, |index| Some(Start::Clues(&puzzles[index])));
            },
        );
        outcomes
    }

    /// Solves a stream of puzzles like [`solve_batch`](Self::solve_batch), in bounded memory.
    /// It takes some thousands from `puzzles` at a time.
    ///
    /// ```
    /// use gridmill::{Board, Solver, Status};
    ///
    /// let endless = std::iter::repeat(Board::EMPTY);
    /// let mut outcomes = Solver::new().solve_iter(endless);
    /// assert_eq!(outcomes.next().unwrap().status, Status::Multiple);
    /// ```
    pub fn solve_iter<I: IntoIterator<Item = Board>>(
        &self,
        puzzles: I,
    ) -> impl Iterator<Item = Outcome> + use<I> {
        let (solver, mut puzzles) = (*self, puzzles.into_iter().fuse());
        let mut batch = Vec::new();
        let next_batch = move || {
            batch.clear();
            batch.extend(puzzles.by_ref().take(4 * BLOCK * rayon::current_num_threads()));
            (!batch.is_empty()).then(|| solver.solve_batch(&batch))
        };
        std::iter::from_fn(next_batch).flatten()
    }

    /// Fills in each outcome whose index has a `start`, on this thread.
    pub(crate) fn solve_each<'a>(
        &self,
        outcomes: &mut [Outcome],
        start: impl Fn(usize) -> Option<Start<'a>>,
    ) {
        let starts = (0..outcomes.len()).filter_map(|index| Some((index, start(index)?)));
        let report = |index: usize, verdict: &Verdict| {
            debug_assert!(start(index).is_some_and(|start| start.admits(verdict)));
            outcomes[index] = Outcome::new(verdict, self.goal);
        };
        self.run(self.goal.limit(), &mut Each::new(starts, report));
    }

    /// Runs every search of `feed` on this thread, each up to `limit` solutions.
    pub(crate) fn run(&self, limit: u64, feed: &mut dyn Feed) {
        match self.engine {
            Engine::Auto => lanes::run(self.backend, limit, feed),
            Engine::Scalar => {
                while let Some(start) = feed.start(0) {
                    let verdict = scalar::solve(start, limit);
                    feed.finish(0, &verdict);
                }
            }
        }
    }
}
