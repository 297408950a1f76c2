//! Solving: the engines, and the one interface to them.

mod backend;
mod board;
mod color;
mod count;
mod cover;
mod grid_solutions;
mod grids;
mod lanes;
mod learn;
mod minimal;
mod outcome;
mod race;
mod rescue;
mod scalar;
mod search;
mod solutions;
mod speculate;
mod spread;

pub use backend::{Backend, BackendError};
#[cfg(feature = "batch")]
pub(crate) use count::Counting;
pub use grid_solutions::GridSolutions;
pub(crate) use grids::block_len;
pub(crate) use lanes::trials::{Lanes, Trials};
pub use outcome::{Outcome, Status};
pub(crate) use race::Race;
pub(crate) use search::{Each, Feed, MAX_SLOTS, NEVER, Start, Stop, Stopped, Verdict, latched};
pub use solutions::Solutions;
#[cfg(feature = "batch")]
pub(crate) use speculate::{Effort, naive};
pub(crate) use speculate::{Team, Tree};

use rayon::prelude::*;

use crate::board::{Board, Grid, Puzzle, Shape};
use color::Painter;
use rescue::Rescuable;
use search::DigitOrder;

/// The algorithm that searches for solutions.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default)]
#[non_exhaustive]
pub enum Engine {
    /// The vector kernel for batches, and the scalar engine for a single board.
    #[default]
    Auto,
    /// One puzzle at a time, on bitboards.
    Scalar,
    /// One puzzle at a time, with its tree shared between as many threads as the current rayon
    /// pool has. This shortens the wait for a hard puzzle; a batch is faster with [`Auto`](Self::Auto).
    /// Of several solutions it may give any, and its number of guesses varies from run to run.
    Speculate,
    /// One puzzle at a time, as an [exact cover](crate::cover), by dancing links.
    Dlx,
    /// One puzzle at a time, as a [graph to color](crate::color), by DSATUR with backtracking.
    Color,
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
    pub(crate) fn limit(self) -> u64 {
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
    pub(crate) seed: Option<u64>,
    /// For speculation, in place of the current rayon pool's.
    pub(crate) threads: Option<usize>,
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

    /// Tries each cell's candidates in a random order that depends on `seed`, not smallest first.
    /// The vector kernel has one order, so [`Engine::Auto`] then means [`Engine::Scalar`].
    pub fn random_order(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Solves one puzzle. A batch is several times faster for each puzzle.
    pub fn solve(&self, puzzle: &Board) -> Outcome {
        let engine = if self.engine == Engine::Auto { Engine::Scalar } else { self.engine };
        let mut outcome = [Outcome::UNSOLVABLE];
        self.engine(engine).solve_each(&mut outcome, |_| Some(Start::Clues(puzzle)));
        outcome[0]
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
    pub fn solve_batch<P: Puzzle>(&self, puzzles: &[P]) -> Vec<Outcome<P>> {
        self.solve_batch_until(puzzles, || false).unwrap_or_default()
    }

    /// Like [`solve_batch`](Self::solve_batch), but gives up with `None` once `stop` returns true.
    /// Each thread calls `stop` every few milliseconds. One 25x25 puzzle can take hours.
    ///
    /// ```
    /// use gridmill::{Grid, Shape, Solver, Status};
    ///
    /// let empty: Vec<Grid> = Shape::all().map(Grid::empty).collect();
    /// let outcomes = Solver::new().solve_batch_until(&empty, || false).unwrap();
    /// assert!(outcomes.iter().all(|outcome| outcome.status == Status::Multiple));
    /// assert_eq!(Solver::new().solve_batch_until(&empty, || true), None);
    /// ```
    pub fn solve_batch_until<P: Puzzle>(
        &self,
        puzzles: &[P],
        stop: impl Fn() -> bool + Sync,
    ) -> Option<Vec<Outcome<P>>> {
        let stop = latched(stop);
        let on_boards = |boards: &[Board]| {
            let mut outcomes = Vec::new();
            self.solve_boards(boards, &mut outcomes, &stop)?;
            Some(outcomes.into_iter().map(|outcome| outcome.map(P::from)).collect())
        };
        P::by_shape(puzzles, on_boards, |shape, grids| {
            let outcomes = self.solve_shape(shape, grids, &stop)?.into_iter();
            Some(outcomes.map(|outcome| outcome.map(P::from_grid)).collect())
        })
    }

    /// Like [`solve_batch`](Self::solve_batch), but replaces the contents of `outcomes`, so that
    /// one buffer serves many batches. Up to 64 puzzles are solved on this thread.
    ///
    /// ```
    /// use gridmill::{Board, Solver};
    ///
    /// let mut outcomes = Vec::new();
    /// for batch in [Board::EMPTY; 5].chunks(3) {
    ///     Solver::new().solve_into(batch, &mut outcomes);
    ///     assert_eq!(outcomes.len(), batch.len());
    /// }
    /// ```
    pub fn solve_into(&self, puzzles: &[Board], outcomes: &mut Vec<Outcome>) {
        self.solve_boards(puzzles, outcomes, NEVER);
    }

    /// `None` if stopped.
    fn solve_boards(
        &self,
        puzzles: &[Board],
        outcomes: &mut Vec<Outcome>,
        stop: Stop<'_>,
    ) -> Option<()> {
        let solve = |(outcomes, puzzles): (&mut [Outcome], &[Board])| {
            (!stop())
                .then(|| self.solve_each(outcomes, |index| Some(Start::Clues(&puzzles[index]))))
        };
        // Speculation has the threads to itself.
        if puzzles.len() <= MAX_SLOTS || self.engine == Engine::Speculate {
            outcomes.resize(puzzles.len(), Outcome::UNSOLVABLE);
            return outcomes.chunks_mut(BLOCK).zip(puzzles.chunks(BLOCK)).try_for_each(solve);
        }
        let block = puzzles.len().div_ceil(rayon::current_num_threads()).clamp(MAX_SLOTS, BLOCK);
        outcomes.truncate(puzzles.len());
        let missing = puzzles.len() - outcomes.len();
        // In parallel, because touching fresh pages costs a third as much as an easy puzzle.
        outcomes.par_extend(rayon::iter::repeat_n(Outcome::UNSOLVABLE, missing));
        outcomes.par_chunks_mut(block).zip(puzzles.par_chunks(block)).try_for_each(solve)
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

    /// The engine's name, unless it is the vector kernel.
    #[cfg(feature = "batch")]
    pub(crate) fn engine_name(&self) -> Option<&'static str> {
        match self.batch_engine() {
            Engine::Auto => None,
            Engine::Scalar => Some("scalar"),
            Engine::Speculate => Some("speculate"),
            Engine::Dlx => Some("dlx"),
            Engine::Color => Some("color"),
        }
    }

    /// The engine that a batch runs on, where [`Engine::Auto`] is the vector kernel.
    fn batch_engine(&self) -> Engine {
        match self.engine {
            Engine::Auto if self.seed.is_some() => Engine::Scalar,
            engine => engine,
        }
    }

    /// Fills in each outcome whose index has a `start`.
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

    /// Fills in an outcome for each item of `starts` that is one. They are taken as lanes come free.
    #[cfg(feature = "batch")]
    pub(crate) fn solve_starts<'a>(
        &self,
        starts: impl Iterator<Item = Option<Start<'a>>>,
        outcomes: &mut [Outcome<Grid>],
    ) {
        let starts = starts.enumerate().filter_map(|(index, start)| Some((index, start?)));
        let report = |index: usize, verdict: &Verdict| {
            // The solution goes straight to its place: each copy on the way shows in a job's time.
            let (Outcome { status, guesses, .. }, outcome) =
                (Outcome::new(verdict, self.goal), &mut outcomes[index]);
            (outcome.status, outcome.guesses) = (status, guesses);
            match outcome.solution.as_mut().and_then(Grid::as_board_mut) {
                Some(board) if verdict.count > 0 => *board = verdict.solution,
                _ => outcome.solution = (verdict.count > 0).then(|| verdict.solution.into()),
            }
        };
        self.run(self.goal.limit(), &mut Each::new(starts, report));
    }

    /// Runs every search of `feed`, each up to `limit` solutions.
    pub(crate) fn run(&self, limit: u64, feed: &mut dyn Feed) {
        match self.batch_engine() {
            Engine::Auto => lanes::run(self.backend, limit, feed),
            Engine::Scalar if self.seed.is_some() => self.run_on_team(1, limit, feed),
            Engine::Scalar => one_by_one(feed, |start| scalar::solve(start, limit)),
            Engine::Speculate => self.run_on_team(self.speculating_threads(), limit, feed),
            Engine::Dlx => {
                let order = DigitOrder::new(self.seed);
                one_by_one(feed, |start| cover::solve(start, limit, order));
            }
            Engine::Color => {
                let mut painter = Painter::new(DigitOrder::new(self.seed));
                one_by_one(feed, |start| painter.solve(start, limit));
            }
        }
    }

    fn speculating_threads(&self) -> usize {
        self.threads.unwrap_or_else(rayon::current_num_threads)
    }

    fn run_on_team(&self, threads: usize, limit: u64, feed: &mut dyn Feed) {
        let (mut team, tree) = (Team::new(threads), Tree { limit, seed: self.seed, cancel: None });
        one_by_one(feed, |start| team.search(start, &tree).verdict);
    }
}

/// A kind of puzzle, with the engines that know it. All searches of a feed have one shape.
pub(crate) trait Solvable: Rescuable {
    /// Runs every search of `feed` on the solver's engine, each up to `limit` solutions. If that is
    /// stopped, the feed hears no more of the searches that were running.
    fn search(
        solver: &Solver,
        shape: Shape,
        limit: u64,
        feed: &mut dyn Feed<Self>,
        stop: Stop<'_>,
    ) -> Result<(), Stopped>;

    /// Runs every search of `feed` on the lanes, each until it has its quota of solutions or more.
    /// The feed must take the unfinished states.
    fn count(backend: Backend, shape: Shape, feed: &mut dyn Feed<Self>);
}

/// No search of a board is long enough to need a stop.
impl Solvable for Board {
    fn search(
        solver: &Solver,
        _: Shape,
        limit: u64,
        feed: &mut dyn Feed,
        _: Stop<'_>,
    ) -> Result<(), Stopped> {
        solver.run(limit, feed);
        Ok(())
    }

    fn count(backend: Backend, _: Shape, feed: &mut dyn Feed) {
        lanes::count(backend, feed);
    }
}

impl Solvable for Grid {
    fn search(
        solver: &Solver,
        shape: Shape,
        limit: u64,
        feed: &mut dyn Feed<Self>,
        stop: Stop<'_>,
    ) -> Result<(), Stopped> {
        let mut race = match solver.batch_engine() {
            Engine::Scalar => Race::new(1),
            Engine::Speculate => Race::new(solver.speculating_threads()),
            Engine::Auto | Engine::Dlx | Engine::Color => {
                return lanes::run_grids(solver.backend, shape, limit, feed, stop);
            }
        };
        let (tree, stop) = (Tree { limit, seed: solver.seed, cancel: None }, latched(stop));
        while let Some(start) = feed.start(0) {
            let verdict = race.search_until(start, &tree, &stop).verdict;
            if stop() {
                return Err(Stopped);
            }
            feed.finish(0, &verdict);
        }
        Ok(())
    }

    fn count(backend: Backend, shape: Shape, feed: &mut dyn Feed<Self>) {
        lanes::count_grids(backend, shape, feed);
    }
}

fn one_by_one(feed: &mut dyn Feed, mut search: impl FnMut(Start<'_>) -> Verdict) {
    while let Some(start) = feed.start(0) {
        let verdict = search(start);
        feed.finish(0, &verdict);
    }
}
