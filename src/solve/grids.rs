//! Solving grids of any shape.

use rayon::prelude::*;

use super::search::{Each, NEVER, Start, Stop, Stopped, Verdict};
use super::{BLOCK, Engine, Outcome, Solvable, Solver, Status};
use crate::board::{Grid, Shape};

impl Solver {
    /// Like [`solve`](Self::solve), for a grid of any shape.
    ///
    /// At 9x9 the outcome is that of the [`Board`](crate::Board). At the other sizes [`Engine::Scalar`] is a search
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
            return self.solve(&board).map(Grid::from);
        }
        let mut outcome = [Outcome::UNSOLVABLE];
        self.solve_each_grid(puzzle.shape(), [Some(puzzle)].into_iter(), &mut outcome, NEVER);
        let [outcome] = outcome;
        outcome
    }

    /// Solves grids of one shape on all threads. `None` if stopped.
    pub(super) fn solve_shape(
        &self,
        shape: Shape,
        grids: &[Grid],
        stop: Stop<'_>,
    ) -> Option<Vec<Outcome<Grid>>> {
        let has_all_threads = self.engine == Engine::Speculate;
        let block = if has_all_threads { grids.len() } else { block_len(shape, grids.len()) };
        let mut outcomes = vec![Outcome::UNSOLVABLE; grids.len()];
        let blocks = outcomes.par_chunks_mut(block).zip(grids.par_chunks(block));
        let is_done = blocks.all(|(outcomes, grids)| {
            !stop() && self.solve_each_grid(shape, grids.iter().map(Some), outcomes, stop)
        });
        is_done.then_some(outcomes)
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
