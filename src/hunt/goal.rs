//! What a hunt is looking for, and how far a puzzle is from it.

use std::ops::RangeInclusive;

use super::hardness;
use crate::board::{Board, Candidates};
use crate::generate::Pattern;
use crate::logic::{Grade, Hardest, Rating};
use crate::solve::Trials;

/// The lowest rating of a nested chain.
const FIRST_NESTED: Rating = Rating(95);

/// From here on, rating every neighbour would take too long, and a walk steers by an estimate.
const FIRST_ESTIMATED: Rating = Rating(90);

/// Below this estimate, ratings scatter too widely for one to say anything of its relatives'.
const FIRST_CORRECTED: i32 = 9400;

/// `9.5+` counts as this, near which puzzles begin to need nested chains.
const USUAL_NESTED: Rating = Rating(103);

/// Random minimal puzzles seldom have more clues than this.
const MOST_USUAL_CLUES: usize = 26;

/// Distances are in thousandths of a point on the scale. A clue too many or too few counts as this.
const ONE_CLUE: i32 = 1000;

/// A walk aims this far above the lowest rating that is wanted. Nearer, too many puzzles would fall
/// short; further, they would take longer to rate.
const AIM: RangeInclusive<i32> = 100..=200;

#[derive(Clone, PartialEq, Eq, Debug)]
pub(crate) struct Goal {
    pub(crate) clues: Option<RangeInclusive<usize>>,
    pub(crate) ratings: Option<RangeInclusive<Rating>>,
    pub(crate) pattern: Option<Pattern>,
    /// Whether nested chains are rated even if `ratings` does not call for that.
    pub(crate) nested: bool,
}

/// How a puzzle looks without its real rating.
pub(super) struct Bearing {
    /// 0 if it seems to meet the goal.
    pub(super) distance: i32,
    /// The estimate of its rating, if the goal calls for one.
    pub(super) estimate: Option<i32>,
}

impl Goal {
    pub(crate) fn is_nested(&self) -> bool {
        self.nested || self.ratings.as_ref().is_some_and(|ratings| *ratings.end() >= FIRST_NESTED)
    }

    /// Whether it takes more clues than puzzles tend to have.
    pub(super) fn wants_many_clues(&self) -> bool {
        self.clues.as_ref().is_some_and(|clues| *clues.start() > MOST_USUAL_CLUES)
    }

    /// Whether it is so hard that a walk from an ordinary puzzle would often end short of it.
    pub(super) fn calls_for_tridagons(&self) -> bool {
        self.ratings.as_ref().is_some_and(|ratings| *ratings.start() >= FIRST_NESTED)
    }

    pub(super) fn has_clues_of(&self, puzzle: &Board) -> bool {
        self.clues_off(puzzle) == 0
    }

    /// Whether a puzzle with the right clues and this grade is wanted.
    pub(super) fn accepts(&self, grade: &Grade) -> bool {
        match &self.ratings {
            Some(ratings) if *ratings.start() == Rating::NESTED => grade.is_nested(),
            Some(ratings) => ratings.contains(&grade.rating),
            None => true,
        }
    }

    /// The ratings that are wanted, in thousandths.
    pub(super) fn span(&self) -> Option<RangeInclusive<i32>> {
        let (lowest, highest) = self.ratings.clone()?.into_inner();
        Some(thousandths(lowest)..=100 * i32::from(highest.0))
    }

    /// `error` is how far the estimate fell short for the last of the puzzle's forebears that was
    /// rated. A distance above `farthest` need not be exact.
    pub(super) fn bearing(
        &self,
        puzzle: &Board,
        error: i32,
        farthest: i32,
        trials: &mut Trials,
    ) -> Bearing {
        let by_clues = ONE_CLUE * self.clues_off(puzzle);
        let plain = |distance| Bearing { distance, estimate: None };
        let (Some(ratings), Some(span)) = (&self.ratings, self.span()) else {
            return plain(if by_clues == 0 { 0 } else { by_clues + self.tie_break(puzzle) });
        };
        if by_clues > farthest {
            plain(by_clues)
        } else if *ratings.start() >= FIRST_ESTIMATED {
            let (lowest, highest) = span.into_inner();
            let aim = (lowest + AIM.start()).min(lowest.midpoint(highest))
                ..=(lowest + AIM.end()).min(highest);
            let floor = aim.start() - error.max(0) - (farthest - by_clues);
            let estimate = hardness::estimate(trials, puzzle, floor);
            let distance = by_clues + outside(&aim, estimate + telling_error(estimate, error));
            Bearing { distance, estimate: Some(estimate) }
        } else if by_clues > 0 {
            plain(by_clues + self.tie_break(puzzle))
        } else {
            let hardest = Hardest::within(&(Rating::ZERO..=*ratings.end()), puzzle);
            plain(hardest.map_or(ONE_CLUE, |it| outside(&span, thousandths(it.rating)) / 10))
        }
    }

    fn clues_off(&self, puzzle: &Board) -> i32 {
        let count = puzzle.clue_count();
        let off = |clues: &RangeInclusive<usize>| {
            count.abs_diff(count.clamp(*clues.start(), *clues.end()))
        };
        self.clues.as_ref().map_or(0, off) as i32
    }

    /// Breaks ties between puzzles with as many clues. The fewer candidates the clues leave, the
    /// likelier it is that a neighbour can do without one; the more, that one can take another.
    fn tie_break(&self, puzzle: &Board) -> i32 {
        let candidates: u32 =
            Candidates::left_by(puzzle).0.iter().map(|mask| mask.count_ones()).sum();
        if self.wants_many_clues() { 729 - candidates as i32 } else { candidates as i32 }
    }
}

/// As much of a relative's `error` as is likely to hold for a puzzle with this estimate.
pub(super) fn telling_error(estimate: i32, error: i32) -> i32 {
    if estimate >= FIRST_CORRECTED { error } else { 0 }
}

pub(super) fn thousandths(rating: Rating) -> i32 {
    100 * i32::from(if rating == Rating::NESTED { USUAL_NESTED } else { rating }.0)
}

fn outside(span: &RangeInclusive<i32>, value: i32) -> i32 {
    (span.start() - value).max(value - span.end()).max(0)
}
