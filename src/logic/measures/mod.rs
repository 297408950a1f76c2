//! Measures of a puzzle that need no rating, and that no order of steps can change.

pub(crate) mod backdoor;
pub(crate) mod depth;

use crate::board::Board;
use crate::solve::{Solver, Status};

impl Board {
    /// Denis Berthier's trial-and-error depth: how deeply trials must be nested to solve the
    /// puzzle. A trial assumes a candidate, and eliminates it if that leads to a contradiction.
    ///
    /// The depth is 0 if naked and hidden singles solve the puzzle. It is 1 if trials are needed
    /// too, and each uses only singles. At depth `n`, a trial may use all that depth `n - 1`
    /// allows.
    ///
    /// # Errors
    ///
    /// A puzzle that has not exactly one solution gives its status.
    ///
    /// ```
    /// let puzzle: gridmill::Board =
    ///     "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..".parse()?;
    /// assert_eq!(puzzle.trial_depth(), Ok(2));
    /// assert_eq!(puzzle.backdoor_size(), Ok(2));
    /// assert_eq!(puzzle.automorphism_count(), Ok(1));
    /// # Ok::<(), gridmill::ParseBoardError>(())
    /// ```
    pub fn trial_depth(&self) -> Result<usize, Status> {
        Ok(depth::trial_depth(self, &self.only_solution()?))
    }

    /// The fewest cells of the solution that must be given for singles to solve the rest.
    ///
    /// # Errors
    ///
    /// A puzzle that has not exactly one solution gives its status.
    pub fn backdoor_size(&self) -> Result<usize, Status> {
        Ok(backdoor::backdoor_size(self, &self.only_solution()?))
    }

    /// The number of [transforms](crate::Transform) that map the puzzle to itself, the identity
    /// included.
    ///
    /// # Errors
    ///
    /// A puzzle that has not exactly one solution gives its status.
    pub fn automorphism_count(&self) -> Result<usize, Status> {
        self.only_solution().map(|_| self.canonical_ties())
    }

    fn only_solution(&self) -> Result<Board, Status> {
        let outcome = Solver::new().solve(self);
        outcome.solution.filter(|_| outcome.status == Status::Unique).ok_or(outcome.status)
    }
}
