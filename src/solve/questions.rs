//! What a puzzle can say about its own solutions.

use super::{Solutions, Solver, Start, Status};
use crate::board::{Board, Grid, Sudoku};
use crate::stop::NEVER;

impl Board {
    /// Whether there is exactly one solution.
    ///
    /// ```
    /// use gridmill::Board;
    ///
    /// let puzzle: Board =
    ///     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
    /// assert!(puzzle.has_unique_solution());
    /// assert!(!puzzle.is_minimal());
    /// assert!(!Board::EMPTY.has_unique_solution());
    /// # Ok::<(), gridmill::ParseBoardError>(())
    /// ```
    pub fn has_unique_solution(&self) -> bool {
        Solver::new().solve(self).status == Status::Unique
    }

    /// Whether there is exactly one solution, and would be more without any one clue.
    pub fn is_minimal(&self) -> bool {
        self.has_unique_solution() && needs_every_clue(self)
    }

    /// The number of solutions, or `limit` if there are more.
    ///
    /// ```
    /// assert_eq!(gridmill::Board::EMPTY.count_solutions(1000), 1000);
    /// ```
    pub fn count_solutions(&self, limit: u64) -> u64 {
        (0..limit).zip(self.solutions()).fold(0, |count, _| count + 1)
    }

    /// Each solution once, found as it is asked for. The order may change between releases.
    ///
    /// ```
    /// let grids: Vec<_> = gridmill::Board::EMPTY.solutions().take(2).collect();
    /// assert!(grids[0].is_solved() && grids[0] != grids[1]);
    /// ```
    pub fn solutions(&self) -> Solutions {
        Solutions::new(Start::Clues(self))
    }
}

impl Grid {
    /// Whether there is exactly one solution.
    pub fn has_unique_solution(&self) -> bool {
        Solver::new().solve_here(self).status == Status::Unique
    }

    /// Whether there is exactly one solution, and would be more without any one clue.
    ///
    /// ```
    /// let puzzle: gridmill::Grid = "31.2 2... .21. .32.".parse()?;
    /// assert!(puzzle.has_unique_solution() && !puzzle.is_minimal());
    /// # Ok::<(), gridmill::GridError>(())
    /// ```
    pub fn is_minimal(&self) -> bool {
        self.has_unique_solution() && needs_every_clue(self)
    }
}

fn needs_every_clue(puzzle: &impl Sudoku) -> bool {
    Solver::new().redundant_clues(std::slice::from_ref(puzzle), NEVER) == Ok(vec![None])
}
