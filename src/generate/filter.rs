//! Decides whether to keep the puzzle that an attempt has made.

use std::ops::{ControlFlow, RangeInclusive};

use super::{Generated, Generator};
use crate::board::{Board, Sudoku};
use crate::logic::{Hardest, Rating};

pub(super) const ANY_RATING: RangeInclusive<Rating> = Rating::ZERO..=Rating::NESTED;

/// Called after each attempt, with whether it was accepted. It may return `Break` to give up.
pub(crate) type Pulse<'a> = dyn FnMut(bool) -> ControlFlow<()> + 'a;

/// An accepted attempt.
#[derive(Clone, Copy)]
pub(crate) struct Found<B = Board> {
    pub(crate) made: Generated<B>,
    /// The number of this attempt, from 1.
    pub(crate) attempts: u64,
    /// The puzzle's rating, if a filter needed it.
    pub(crate) rating: Option<Rating>,
}

impl Generator {
    /// Whether an attempt can fail.
    pub(crate) fn filters(&self) -> bool {
        let (shape, clues) = (self.grid_shape(), self.clue_range());
        *clues.start() > self.genre().fewest_clues()
            || *clues.end() < shape.cell_count()
            || self.own_stop().is_some()
            || self.pattern.is_some()
            || self.wanted_ratings().is_some_and(|ratings| ratings != ANY_RATING)
    }

    /// The numbers of clues that a puzzle may have.
    pub(crate) fn clue_range(&self) -> RangeInclusive<usize> {
        self.clues.clone().unwrap_or(0..=self.grid_shape().cell_count())
    }

    /// A range, without the numbers of clues that are too few for one solution.
    pub(super) fn within_reach(&self, clues: &RangeInclusive<usize>) -> RangeInclusive<usize> {
        self.genre().fewest_clues().max(*clues.start())..=*clues.end()
    }

    /// The ratings that both their own range and the technique allow, if either is given.
    pub(crate) fn wanted_ratings(&self) -> Option<RangeInclusive<Rating>> {
        let Some(technique) = self.technique else { return self.ratings.clone() };
        let (given, own) = (self.ratings.clone().unwrap_or(ANY_RATING), technique.ratings());
        Some(*given.start().max(own.start())..=*given.end().min(own.end()))
    }

    /// Asks the filters, the cheapest first, about the puzzle of the attempt with this number.
    pub(super) fn accept<B: Sudoku>(&self, made: Generated<B>, attempts: u64) -> Option<Found<B>> {
        let made = self.eased(made);
        self.clues
            .as_ref()
            .is_none_or(|clues| clues.contains(&made.puzzle.clue_count()))
            .then_some(())?;

        let hardest = match self.wanted_ratings() {
            Some(ratings) => Some(Hardest::within(&ratings, &made.puzzle)?),
            None => None,
        };
        let is_wanted = self.technique.is_none() || self.technique == hardest?.technique;
        is_wanted.then_some(Found { made, attempts, rating: hardest.map(|it| it.rating) })
    }
}
