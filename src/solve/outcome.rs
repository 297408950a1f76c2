//! The result of solving one puzzle.

use std::fmt;

use super::Verdict;
use crate::board::{Board, Sudoku};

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

/// How many solutions a puzzle has, as far as the search looked.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
#[non_exhaustive]
pub enum Status {
    /// Exactly one, proved.
    Unique,
    /// Two or more.
    Multiple,
    /// At least one: the search had [`Goal::First`].
    Solved,
    /// None.
    Unsolvable,
}

impl Status {
    /// The word that the command writes for this status.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Unique => "unique",
            Self::Multiple => "multiple",
            Self::Solved => "solved",
            Self::Unsolvable => "unsolvable",
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// What a [`Solver`](super::Solver) found out about a puzzle: a [`Board`], or a
/// [`Grid`](crate::Grid).
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Outcome<B = Board> {
    /// How many solutions there are.
    pub status: Status,
    /// A solution, unless there is none. Which one, of several, may change between releases.
    pub solution: Option<B>,
    /// How often the search branched. This depends on the engine and may change between releases.
    pub guesses: u64,
}

impl<P> Outcome<P> {
    pub(crate) const UNSOLVABLE: Self =
        Self { status: Status::Unsolvable, solution: None, guesses: 0 };

    /// The solution goes straight into the old one's place: each copy on the way shows in a job's time.
    #[inline(always)]
    pub(super) fn set<B: Sudoku>(&mut self, verdict: &Verdict<B>, goal: Goal)
    where
        P: Sudoku,
    {
        self.guesses = verdict.guesses;
        self.status = match (verdict.count, goal) {
            (0, _) => Status::Unsolvable,
            (_, Goal::First) => Status::Solved,
            (1, Goal::Uniqueness) => Status::Unique,
            (_, Goal::Uniqueness) => Status::Multiple,
        };
        if let Some(old) = self.solution.as_mut().and_then(P::as_board_mut)
            && let Some(new) = verdict.solution.as_board().filter(|_| verdict.count > 0)
        {
            return *old = *new;
        }
        match &mut self.solution {
            Some(old) if verdict.count > 0 && old.shape() == verdict.solution.shape() => {
                old.cells_mut().copy_from_slice(verdict.solution.cells())
            }
            old => *old = (verdict.count > 0).then(|| P::of_kind(verdict.solution.clone())),
        }
    }
}
