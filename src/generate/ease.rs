//! Aiming at easy puzzles, chiefly by giving clues back until one is as easy as was asked.
//!
//! A minimal puzzle past 9x9, or of a variant, is nearly always very hard, so a filter alone would
//! hardly ever find an easy one.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use super::{Generated, Generator, Plan, random};
use crate::board::{Genre, Grid, GridLocation, Shape, Sudoku};
use crate::logic::{Candidate, Difficulty, Rating, Worksheet};
use crate::shuffle::shuffle;
use crate::solve::Status;

/// Where the cuts of a 25x25 puzzle end if a rating is wanted. Most such puzzles are still too hard
/// for every technique, and fewer clues soon take hours.
const STOP_AT_25: RangeInclusive<usize> = 305..=315;

impl Generator {
    /// The numbers of clues at which cutting stops.
    pub(super) fn own_stop(&self) -> Option<RangeInclusive<usize>> {
        let is_out_of_reach = self.grid_shape() == Shape::LARGEST && self.aims_at_a_rating();
        self.stop_at.clone().or(is_out_of_reach.then_some(STOP_AT_25))
    }

    /// Whether a rating is wanted, and no option says how many clues the cuts leave.
    fn aims_at_a_rating(&self) -> bool {
        let is_free = self.stop_at.is_none() && self.pattern.is_none() && !self.leaves_no_clues();
        is_free && matches!(self.plan, Plan::Orbits(_)) && self.wanted_ratings().is_some()
    }

    /// Whether classic 9x9 puzzles are to be cut for ratings that go no higher than a band.
    pub(super) fn aims_within(&self, band: Difficulty) -> bool {
        let is_low = self.ratings.as_ref().is_some_and(|it| it.end() <= band.ratings().end());
        is_low && self.genre() == Genre::CLASSIC && self.aims_at_a_rating()
    }

    /// Solves with the steps that the wanted ratings allow. Whenever they run out, a cell with the most
    /// candidates gets its clue back, together with its images under the symmetry.
    pub(super) fn eased<B: Sudoku>(&self, mut made: Generated<B>) -> Generated<B> {
        let shape = self.grid_shape();
        let is_wanted = (shape.size() > 9 || self.genre().is_variant()) && self.aims_at_a_rating();
        let ceiling = self.wanted_ratings().map(|ratings| *ratings.end());
        let Some(ceiling) = ceiling.filter(|&ceiling| is_wanted && ceiling < Rating::NESTED) else {
            return made;
        };
        let puzzle: Grid = made.puzzle.clone().into();
        let locations = Vec::from_iter(puzzle.locations());
        let mut order = Vec::from_iter(0..locations.len());
        shuffle(
            &mut random::stream(self.own_seed(), random::fingerprint(&made.solution), 0),
            &mut order,
        );
        let mut sheet = Worksheet::<GridLocation>::with_status(&puzzle, Status::Unique);
        loop {
            while let Some(step) = sheet.next_step(ceiling) {
                sheet.apply(&step);
            }
            let candidates = |&cell: &usize| sheet.candidates(locations[cell]).count();
            let widest = order.iter().copied().min_by_key(|cell| Reverse(candidates(cell)));
            let Some(widest) = widest.filter(|cell| candidates(cell) > 0) else { return made };
            for cell in self.own_symmetry().orbit::<Vec<usize>>(shape, widest) {
                let digit = made.solution.cells()[cell];
                made.puzzle.cells_mut()[cell] = digit;
                sheet.place(Candidate { location: locations[cell], digit });
            }
        }
    }
}
