//! The result of solving one puzzle.

use std::fmt;

use super::{Goal, Verdict};
use crate::board::Board;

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
// The bound says that `B` is `Board`, so that `Outcome::deserialize` needs no type annotation.
#[cfg_attr(
    feature = "serde",
    serde(bound(
        deserialize = "B: serde::Deserialize<'de>, std::iter::Once<Board>: Iterator<Item = B>"
    ))
)]
#[non_exhaustive]
pub struct Outcome<B = Board> {
    /// How many solutions there are.
    pub status: Status,
    /// A solution, unless there is none. Which one, of several, may change between releases.
    pub solution: Option<B>,
    /// How often the search branched. This depends on the engine and may change between releases.
    pub guesses: u64,
}

impl<B> Outcome<B> {
    #[inline]
    pub(crate) fn map<C>(self, convert: impl FnOnce(B) -> C) -> Outcome<C> {
        let Self { status, solution, guesses } = self;
        Outcome { status, solution: solution.map(convert), guesses }
    }
}

impl<B: Clone> Outcome<B> {
    pub(crate) const UNSOLVABLE: Self =
        Self { status: Status::Unsolvable, solution: None, guesses: 0 };

    #[inline]
    pub(crate) fn new(verdict: &Verdict<B>, goal: Goal) -> Self {
        let status = match (verdict.count, goal) {
            (0, _) => Status::Unsolvable,
            (_, Goal::First) => Status::Solved,
            (1, Goal::Uniqueness) => Status::Unique,
            (_, Goal::Uniqueness) => Status::Multiple,
        };
        Self {
            status,
            solution: (verdict.count > 0).then(|| verdict.solution.clone()),
            guesses: verdict.guesses,
        }
    }
}
