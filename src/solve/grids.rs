//! Solving grids of any shape.

use rayon::prelude::*;

use super::search::{Each, NEVER, Start, Stop, Stopped, Verdict, latched};
use super::{BLOCK, Engine, Outcome, Solvable, Solver, Status};
use crate::board::{Board, Grid, Shape};

impl Solver {
    /// Like [`solve`](Self::solve), for a grid of any shape.
    ///
    /// At 9x9 the outcome is that of the [`Board`]. At the other sizes [`Engine::Scalar`] is a search
    /// that learns from its dead ends, and [`Engine::Speculate`] runs one on each thread.
    /// [`Engine::Dlx`] and [`Engine::Color`] know 9x9 alone, and leave the rest to [`Engine::Auto`].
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
        if let Some(board) = puzzle.to_board() {
            return self.solve(&board).into_grid();
        }
        let mut outcome = [Outcome::UNSOLVABLE];
        self.solve_each_grid(puzzle.shape(), [Some(puzzle)].into_iter(), &mut outcome, NEVER);
        let [outcome] = outcome;
        outcome
    }

    /// Like [`solve_batch`](Self::solve_batch), for grids of any mix of shapes.
    pub fn solve_grids(&self, puzzles: &[Grid]) -> Vec<Outcome<Grid>> {
        self.solve_grids_until(puzzles, || false).unwrap_or_default()
    }

    /// Like [`solve_grids`](Self::solve_grids), but gives up with `None` once `stop` returns true.
    /// Each thread calls `stop` every few milliseconds. One 25x25 puzzle can take hours.
    ///
    /// ```
    /// use gridmill::{Grid, Shape, Solver, Status};
    ///
    /// let empty: Vec<Grid> = Shape::all().map(Grid::empty).collect();
    /// let outcomes = Solver::new().solve_grids_until(&empty, || false).unwrap();
    /// assert!(outcomes.iter().all(|outcome| outcome.status == Status::Multiple));
    /// assert_eq!(Solver::new().solve_grids_until(&empty, || true), None);
    /// ```
    pub fn solve_grids_until(
        &self,
        puzzles: &[Grid],
        stop: impl Fn() -> bool + Sync,
    ) -> Option<Vec<Outcome<Grid>>> {
        self.solve_shapes(puzzles, &latched(stop))
    }

    fn solve_shapes(&self, puzzles: &[Grid], stop: Stop<'_>) -> Option<Vec<Outcome<Grid>>> {
        let solve_boards = |boards: &[Board]| {
            let mut outcomes = Vec::with_capacity(boards.len());
            for boards in boards.chunks(BLOCK * rayon::current_num_threads()) {
                (!stop()).then_some(())?;
                outcomes.extend(self.solve_batch(boards).into_iter().map(Outcome::into_grid));
            }
            Some(outcomes)
        };
        by_shape(puzzles, solve_boards, |shape, grids| {
            let has_all_threads = self.engine == Engine::Speculate;
            let block = if has_all_threads { grids.len() } else { block_len(shape, grids.len()) };
            let mut outcomes = vec![Outcome::UNSOLVABLE; grids.len()];
            let blocks = outcomes.par_chunks_mut(block).zip(grids.par_chunks(block));
            let is_done = blocks.all(|(outcomes, grids)| {
                !stop() && self.solve_each_grid(shape, grids.iter().map(Some), outcomes, stop)
            });
            is_done.then_some(outcomes)
        })
    }

    /// Fills in an outcome for each item of `grids` that is one, on this thread. They are taken as
    /// lanes come free, and all have this shape. False if stopped.
    pub(crate) fn solve_each_grid<'a>(
        &self,
        shape: Shape,
        grids: impl Iterator<Item = Option<&'a Grid>>,
        outcomes: &mut [Outcome<Grid>],
        stop: Stop<'_>,
    ) -> bool {
        let starts =
            grids.enumerate().filter_map(|(index, grid)| Some((index, Start::Clues(grid?))));
        let report = |index: usize, verdict: &Verdict<Grid>| {
            outcomes[index] = Outcome::new(verdict, self.goal);
        };
        let mut feed = Each::new(starts, report);
        Grid::search(self, shape, self.goal.limit(), &mut feed, stop) != Err(Stopped)
    }
}

impl Grid {
    /// Whether there is exactly one solution.
    pub fn has_unique_solution(&self) -> bool {
        Solver::new().solve_grid(self).status == Status::Unique
    }

    /// Whether there is exactly one solution, and would be more without any one clue.
    ///
    /// ```
    /// let puzzle: gridmill::Grid = "31.2 2... .21. .32.".parse()?;
    /// assert!(puzzle.has_unique_solution() && !puzzle.is_minimal());
    /// # Ok::<(), gridmill::GridError>(())
    /// ```
    pub fn is_minimal(&self) -> bool {
        let puzzles = std::slice::from_ref(self);
        self.has_unique_solution()
            && Solver::new().redundant_grid_clues(self.shape(), puzzles, NEVER) == Some(vec![None])
    }
}

/// How many of some grids one thread takes at a time. The times of large grids vary so much that
/// even shares would leave threads idle.
pub(crate) fn block_len(shape: Shape, grids: usize) -> usize {
    let blocks_for_a_thread = if shape.size() < 16 { 1 } else { 4 };
    grids.div_ceil(blocks_for_a_thread * rayon::current_num_threads()).clamp(1, BLOCK)
}

/// A result for each grid, in order. Those of 9x9 are worked on as boards, and the others one shape
/// at a time. Either kind of work may give up with `None`.
pub(crate) fn by_shape<T>(
    grids: &[Grid],
    on_boards: impl Fn(&[Board]) -> Option<Vec<T>>,
    on_grids: impl Fn(Shape, &[Grid]) -> Option<Vec<T>>,
) -> Option<Vec<T>> {
    let work = |shape: Shape, grids: &[Grid]| match shape {
        Shape::CLASSIC => on_boards(&grids.iter().filter_map(Grid::to_board).collect::<Vec<_>>()),
        _ => on_grids(shape, grids),
    };
    if let Some(shape) = grids.first().map(Grid::shape)
        && grids.iter().all(|grid| grid.shape() == shape)
    {
        return work(shape, grids);
    }
    let mut results: Vec<Option<T>> = grids.iter().map(|_| None).collect();
    for shape in Shape::all() {
        let own = grids.iter().enumerate().filter(|(_, grid)| grid.shape() == shape);
        let (places, own): (Vec<usize>, Vec<Grid>) =
            own.map(|(at, grid)| (at, grid.clone())).unzip();
        if !own.is_empty() {
            for (place, result) in places.into_iter().zip(work(shape, &own)?) {
                results[place] = Some(result);
            }
        }
    }
    results.into_iter().collect()
}
