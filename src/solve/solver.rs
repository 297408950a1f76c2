//! The settings of a search, and the engine that they choose.

use super::color::Painter;

use super::race::Race;
use super::rescue::{self, Rescuable};
use super::search::{CURRENT_POOL, Crew, DigitOrder, Each, Feed, NO_CREW, Start, Verdict};
use super::speculate::{Team, Tree};
use super::{Backend, Goal, Outcome, cover, ruled};
use crate::board::{Board, Genre, Grid, Ruling, Sudoku, with_kind};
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
        self.solve_here(puzzle)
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
        unstopped(self.solve_one(CURRENT_POOL, puzzle, NEVER))
    }

    /// Solves a puzzle of either kind on the calling thread alone. The library's own calls use this and
    /// not [`solve_grid`](Self::solve_grid), so that a job keeps to the threads that it was given.
    pub(crate) fn solve_here<P: Sudoku>(&self, puzzle: &P) -> Outcome<P> {
        unstopped(self.solve_one(NO_CREW, puzzle, NEVER))
    }

    pub(crate) fn solve_one<P: Sudoku>(
        &self,
        crew: Crew<'_>,
        puzzle: &P,
        stop: Stop<'_>,
    ) -> Result<Outcome<P>, Stopped> {
        let genre = puzzle.genre();
        with_kind!(genre, B => self.solve_start(crew, genre, Start::Clues(B::view(puzzle)), stop))
    }

    /// Like [`solve_here`](Self::solve_here), for a puzzle that is given as the candidates of each cell.
    pub(crate) fn solve_candidates<B: Solvable, P: Sudoku>(
        &self,
        genre: Genre,
        candidates: &B::Candidates,
    ) -> Outcome<P> {
        unstopped(self.solve_start(NO_CREW, genre, Start::<B>::Candidates(candidates), NEVER))
    }

    fn solve_start<B: Solvable, P: Sudoku>(
        &self,
        crew: Crew<'_>,
        genre: Genre,
        start: Start<'_, B>,
        stop: Stop<'_>,
    ) -> Result<Outcome<P>, Stopped> {
        let engine = if self.engine == Engine::Auto { B::ENGINE_FOR_ONE } else { self.engine };
        let mut outcome = Outcome::UNSOLVABLE;
        let outcomes = std::slice::from_mut(&mut outcome);
        self.engine(engine).solve_with(crew, genre, [Some(start)].into_iter(), outcomes, stop)?;
        Ok(outcome)
    }

    /// Fills in an outcome for each item of `starts` that is one. They are taken as lanes come free, and
    /// all have this genre. The `crew` joins the long searches of variants.
    #[inline]
    pub(crate) fn solve_with<'a, B: Solvable>(
        &self,
        crew: Crew<'_>,
        genre: Genre,
        starts: impl Iterator<Item = Option<Start<'a, B>>>,
        outcomes: &mut [Outcome<impl Sudoku>],
        stop: Stop<'_>,
    ) -> Result<(), Stopped> {
        // `filter_map` would call a function for each.
        let mut starts = starts.enumerate();
        let starts = std::iter::from_fn(move || {
            loop {
                if let (index, Some(start)) = starts.next()? {
                    return Some((index, start));
                }
            }
        });
        let report = |index: usize, verdict: &Verdict<B>| outcomes[index].set(verdict, self.goal);
        B::search(self, genre, self.goal.limit(), Some(crew), &mut Each::new(starts, report), stop)
    }

    /// What each of `starts` has, up to `limit` solutions. They are searched on this thread.
    pub(crate) fn verdicts<'a, B: Solvable>(
        &self,
        genre: Genre,
        limit: u64,
        starts: impl ExactSizeIterator<Item = Start<'a, B>>,
        stop: Stop<'_>,
    ) -> Result<Vec<Verdict<B>>, Stopped> {
        let mut verdicts = vec![Verdict::none(genre.shape); starts.len()];
        let report = |index: usize, verdict: &Verdict<B>| verdicts[index] = verdict.clone();
        B::search(
            self,
            genre,
            limit,
            Some(NO_CREW),
            &mut Each::new(starts.enumerate(), report),
            stop,
        )?;
        Ok(verdicts)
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

    /// The solutions of a board, as the lane kernel counts them.
    #[cfg(test)]
    pub(super) fn count_on_lanes(board: &Board) -> u64 {
        let starts = [Start::Clues(board)].into_iter();
        unstopped(Self::new().verdicts(Genre::CLASSIC, u64::MAX, starts, NEVER))[0].count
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
    ///
    /// With a `crew`, each search of a variant is a whole puzzle, which the crew joins if it is long.
    /// Without one, they are the many small tests of a few puzzles, and each builds on the last.
    fn search(
        solver: &Solver,
        genre: Genre,
        limit: u64,
        crew: Option<Crew<'_>>,
        feed: &mut dyn Feed<Self>,
        stop: Stop<'_>,
    ) -> Result<(), Stopped>;
}

/// No search of a board is long enough to need a stop.
impl Solvable for Board {
    const ENGINE_FOR_ONE: Engine = Engine::Scalar;

    fn search(
        solver: &Solver,
        _: Genre,
        limit: u64,
        _: Option<Crew<'_>>,
        feed: &mut dyn Feed,
        _: Stop<'_>,
    ) -> Result<(), Stopped> {
        let (backend, order) = (solver.backend, || DigitOrder::new(solver.seed));
        // The general solvers give up a search that thrashes, and say how often they have guessed.
        let or_start_over = |start: Start<'_>, result: Result<Verdict, u64>| {
            Ok(result.unwrap_or_else(|guesses| rescue::start_over(backend, start, limit, guesses)))
        };
        match solver.batch_engine() {
            Engine::Auto => rescue::run_lanes(backend, Genre::CLASSIC, limit, feed, NEVER),
            Engine::Scalar if solver.seed.is_none() => {
                one_by_one(feed, |start| Ok(rescue::run_scalar(backend, start, limit)))
            }
            Engine::Scalar | Engine::Speculate => {
                let (mut team, tree) =
                    (Team::new(solver.speculating_threads()), solver.tree(limit));
                one_by_one(feed, |start| Ok(team.search(start, &tree).verdict))
            }
            Engine::Dlx => {
                let order = order();
                one_by_one(feed, |start| or_start_over(start, cover::solve(start, limit, order)))
            }
            Engine::Color => {
                let mut painter = Painter::new(order());
                one_by_one(feed, |start| or_start_over(start, painter.solve(start, limit)))
            }
        }
    }
}

impl Solvable for Grid {
    const ENGINE_FOR_ONE: Engine = Engine::Auto;

    fn search(
        solver: &Solver,
        genre: Genre,
        limit: u64,
        crew: Option<Crew<'_>>,
        feed: &mut dyn Feed<Self>,
        stop: Stop<'_>,
    ) -> Result<(), Stopped> {
        let (backend, engine) = (solver.backend, solver.batch_engine());
        let is_off_lanes = genre.ruling == Ruling::Own || engine == Engine::Speculate;
        match crew {
            Some(crew) if genre.is_variant() && is_off_lanes => one_by_one(feed, |start| {
                Ok(ruled::share::search(backend, start, limit, crew, stop, &mut drop)?.verdict)
            }),
            _ if !genre.is_variant() && matches!(engine, Engine::Scalar | Engine::Speculate) => {
                let (mut race, stop) = (Race::new(solver.speculating_threads()), latched(stop));
                one_by_one(feed, |start| {
                    let verdict = race.search(start, &solver.tree(limit), &stop).verdict;
                    stop::check(&stop).map(|()| verdict)
                })
            }
            _ => rescue::run_lanes(backend, genre, limit, feed, stop),
        }
    }
}

fn one_by_one<B: Sudoku>(
    feed: &mut dyn Feed<B>,
    mut search: impl FnMut(Start<'_, B>) -> Result<Verdict<B>, Stopped>,
) -> Result<(), Stopped> {
    while let Some(start) = feed.start(0) {
        let verdict = search(start)?;
        // The plain check of a state knows no rules but the classic ones.
        debug_assert!(verdict.solution.as_grid().is_some() || start.admits(&verdict));
        feed.finish(0, &verdict);
    }
    Ok(())
}
