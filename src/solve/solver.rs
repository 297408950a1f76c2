//! The settings of a search, and the engine that they choose.

use super::color::Painter;

use super::race::Race;
use super::rescue::{self, Rescuable};
use super::search::{CURRENT_POOL, Crew, DigitOrder, Each, Feed, Start, Verdict};
use super::speculate::{Team, Tree};
use super::{Backend, Goal, Outcome, cover, ruled};
use crate::board::{Board, Genre, Grid, Ruling, Shape, Sudoku, with_kind};
use crate::stop::{self, NEVER, Stop, Stopped, latched, unstopped};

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
        unstopped(self.solve_alone(puzzle, NEVER))
    }

    /// Like [`solve`](Self::solve), for a grid of any shape.
    ///
    /// At 9x9 the outcome is that of the [`Board`]. At the other sizes [`Engine::Scalar`] is a search
    /// that learns from its dead ends, and [`Engine::Speculate`] runs one on each thread.
    /// [`Engine::Dlx`] and [`Engine::Color`] know 9x9 alone, and leave the rest to [`Engine::Auto`].
    ///
    /// Variants have one search, with no random order. If it is long, the idle threads of the current
    /// rayon pool join it, which changes nothing in the outcome. A solution is plain digits, without the rules.
    ///
    /// ```
    /// use gridmill::{Grid, Solver, Status};
    ///
    /// let puzzle: Grid = "31.2 2... .21. .32.".parse()?;
    /// let outcome = Solver::new().solve_grid(&puzzle);
    /// assert_eq!(outcome.status, Status::Unique);
    /// assert_eq!(outcome.solution.unwrap().to_string(), "3142243142131324");
    /// # Ok::<(), gridmill::GridError>(())
    /// ```
    pub fn solve_grid(&self, puzzle: &Grid) -> Outcome<Grid> {
        unstopped(self.solve_one(puzzle, CURRENT_POOL, NEVER))
    }

    pub(crate) fn solve_alone<P: Sudoku>(
        &self,
        puzzle: &P,
        stop: Stop<'_>,
    ) -> Result<Outcome<P>, Stopped> {
        self.solve_one(puzzle, &|_| false, stop)
    }

    fn solve_one<P: Sudoku>(
        &self,
        puzzle: &P,
        crew: Crew<'_>,
        stop: Stop<'_>,
    ) -> Result<Outcome<P>, Stopped> {
        let (genre, mut outcome) = (puzzle.genre(), Outcome::UNSOLVABLE);
        with_kind!(genre, B => {
            let engine = if self.engine == Engine::Auto { B::ENGINE_FOR_ONE } else { self.engine };
            let starts = [Some(Start::Clues(B::view(puzzle)))].into_iter();
            let outcomes = std::slice::from_mut(&mut outcome);
            self.engine(engine).solve_with(crew, genre, starts, outcomes, stop)?
        });
        Ok(outcome)
    }

    /// Fills in an outcome for each item of `starts` that is one, on this thread. They are taken as
    /// lanes come free, and all have this genre.
    #[inline]
    pub(crate) fn solve_each<'a, B: Solvable>(
        &self,
        genre: impl Into<Genre>,
        starts: impl Iterator<Item = Option<Start<'a, B>>>,
        outcomes: &mut [Outcome<impl Sudoku>],
        stop: Stop<'_>,
    ) -> Result<(), Stopped> {
        self.solve_with(&|_| false, genre.into(), starts, outcomes, stop)
    }

    /// The same, with a `crew` for the long searches of variants.
    #[inline]
    pub(crate) fn solve_with<'a, B: Solvable>(
        &self,
        crew: Crew<'_>,
        genre: Genre,
        starts: impl Iterator<Item = Option<Start<'a, B>>>,
        outcomes: &mut [Outcome<impl Sudoku>],
        stop: Stop<'_>,
    ) -> Result<(), Stopped> {
        let starts = starts.enumerate().filter_map(|(index, start)| Some((index, start?)));

        let report = |index: usize, verdict: &Verdict<B>| outcomes[index].set(verdict, self.goal);
        B::search_with(crew, self, genre, &mut Each::new(starts, report), stop)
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

    /// Runs every search of `feed`, each up to `limit` solutions.
    pub(crate) fn run(&self, limit: u64, feed: &mut dyn Feed) {
        let (backend, order) = (self.backend, || DigitOrder::new(self.seed));
        let start_over =
            |start: Start<'_>, guesses| rescue::start_over(backend, start, limit, guesses);
        match self.batch_engine() {
            Engine::Auto => {
                unstopped(rescue::run_lanes(backend, Shape::CLASSIC.into(), limit, feed, NEVER))
            }
            Engine::Scalar if self.seed.is_none() => {
                one_by_one(feed, |start| rescue::run_scalar(backend, start, limit))
            }
            Engine::Scalar | Engine::Speculate => {
                let (mut team, tree) = (Team::new(self.speculating_threads()), self.tree(limit));
                one_by_one(feed, |start| team.search(start, &tree).verdict);
            }
            Engine::Dlx => {
                let order = order();
                one_by_one(feed, |start| {
                    cover::solve(start, limit, order)
                        .unwrap_or_else(|guesses| start_over(start, guesses))
                });
            }
            Engine::Color => {
                let mut painter = Painter::new(order());
                one_by_one(feed, |start| {
                    painter.solve(start, limit).unwrap_or_else(|guesses| start_over(start, guesses))
                });
            }
        }
    }

    fn speculating_threads(&self) -> usize {
        match self.engine {
            Engine::Speculate => self.threads.unwrap_or_else(rayon::current_num_threads),
            _ => 1,
        }
    }

    fn tree(&self, limit: u64) -> Tree {
        Tree { limit, seed: self.seed, backend: self.backend, cancel: None }
    }
}

/// A kind of puzzle, with the engines that know it.
pub(crate) trait Solvable: Rescuable {
    /// What [`Engine::Auto`] means for a single puzzle, which would leave all lanes but one idle.
    const ENGINE_FOR_ONE: Engine;

    /// Runs every search of `feed` on the solver's engine, each up to `limit` solutions. All have one
    /// genre. If that is stopped, the feed hears no more of the searches that were running.
    fn search(
        solver: &Solver,
        genre: Genre,
        limit: u64,
        feed: &mut dyn Feed<Self>,
        stop: Stop<'_>,
    ) -> Result<(), Stopped>;

    /// The same up to the solver's goal, for searches that do not depend on each other.
    fn search_with(
        _: Crew<'_>,
        solver: &Solver,
        genre: Genre,
        feed: &mut dyn Feed<Self>,
        stop: Stop<'_>,
    ) -> Result<(), Stopped> {
        Self::search(solver, genre, solver.goal.limit(), feed, stop)
    }
}

/// No search of a board is long enough to need a stop.
impl Solvable for Board {
    const ENGINE_FOR_ONE: Engine = Engine::Scalar;

    fn search(
        solver: &Solver,
        _: Genre,
        limit: u64,
        feed: &mut dyn Feed,
        _: Stop<'_>,
    ) -> Result<(), Stopped> {
        solver.run(limit, feed);
        Ok(())
    }
}

impl Solvable for Grid {
    const ENGINE_FOR_ONE: Engine = Engine::Auto;

    fn search(
        solver: &Solver,
        genre: Genre,
        limit: u64,
        feed: &mut dyn Feed<Self>,
        stop: Stop<'_>,
    ) -> Result<(), Stopped> {
        if genre.is_variant()
            || !matches!(solver.batch_engine(), Engine::Scalar | Engine::Speculate)
        {
            return rescue::run_lanes(solver.backend, genre, limit, feed, stop);
        }
        let (mut race, stop) = (Race::new(solver.speculating_threads()), latched(stop));
        while let Some(start) = feed.start(0) {
            let verdict = race.search(start, &solver.tree(limit), &stop).verdict;
            stop::check(&stop)?;
            feed.finish(0, &verdict);
        }
        Ok(())
    }

    fn search_with(
        crew: Crew<'_>,
        solver: &Solver,
        genre: Genre,
        feed: &mut dyn Feed<Self>,
        stop: Stop<'_>,
    ) -> Result<(), Stopped> {
        let (limit, speculates) = (solver.goal.limit(), solver.engine == Engine::Speculate);
        if !(genre.ruling == Ruling::Own || genre.is_variant() && speculates) {
            return Self::search(solver, genre, limit, feed, stop);
        }
        while let Some(start) = feed.start(0) {
            let effort = ruled::share::search(solver.backend, start, limit, crew, stop, &mut drop)?;
            feed.finish(0, &effort.verdict);
        }
        Ok(())
    }
}

fn one_by_one(feed: &mut dyn Feed, mut search: impl FnMut(Start<'_>) -> Verdict) {
    while let Some(start) = feed.start(0) {
        let verdict = search(start);
        debug_assert!(start.admits(&verdict));
        feed.finish(0, &verdict);
    }
}
