//! Which of the puzzles that attempts end in are kept.

use std::ops::RangeInclusive;

use super::{Generated, Generator};
use crate::board::FEWEST_CLUES;
use crate::logic::{Grade, Rating};

const ANY_RATING: RangeInclusive<Rating> = Rating::ZERO..=Rating::NESTED;

/// An accepted attempt.
#[derive(Clone, Copy)]
pub(crate) struct Found {
    pub(crate) made: Generated,
    /// Its number, from 1.
    pub(crate) attempts: u64,
    /// If a filter needed it.
    #[cfg_attr(not(feature = "batch"), expect(dead_code, reason = "only jobs write it"))]
    pub(crate) rating: Option<Rating>,
}

impl Generator {
    /// Whether an attempt can fail.
    pub(crate) fn filters(&self) -> bool {
        *self.clues.start() > FEWEST_CLUES
            || *self.clues.end() < 81
            || self.stop_at.is_some()
            || self.pattern.is_some()
            || self.wanted_ratings().is_some_and(|ratings| ratings != ANY_RATING)
    }

    /// The ratings that both their own range and the technique allow, if either is given.
    pub(crate) fn wanted_ratings(&self) -> Option<RangeInclusive<Rating>> {
        let Some(technique) = self.technique else { return self.ratings.clone() };
        let (given, own) = (self.ratings.clone().unwrap_or(ANY_RATING), technique.ratings());
        Some(*given.start().max(own.start())..=*given.end().min(own.end()))
    }

    /// Asks the filters, the cheapest first, about the puzzle of the attempt with this number.
    pub(super) fn accept(&self, made: Generated, attempts: u64) -> Option<Found> {
        self.clues.contains(&made.puzzle.clue_count()).then_some(())?;
        let rating = match self.wanted_ratings() {
            Some(ratings) => {
                let rating = Rating::up_to(*ratings.end(), &made.puzzle)?;
                Some(ratings.contains(&rating).then_some(rating)?)
            }
            None => None,
        };
        let is_hardest = |technique| Grade::of_unique(&made.puzzle).hardest == Some(technique);
        self.technique.is_none_or(is_hardest).then_some(Found { made, attempts, rating })
    }
}
