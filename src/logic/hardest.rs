//! The rating alone. It is quicker to find than a whole [`Grade`], since steps may be taken in bulk, and
//! the work may stop at a ceiling.

use std::ops::RangeInclusive;

use super::form::Carrier;
use super::grade::IN_ANY_ORDER;
use super::layout::Layout;
use super::preview::Preview;
use super::singles::Followed;
use super::techniques::hidden_single::IN_A_LINE;
use super::{Grade, Place, Rating, Singles, Technique, Worksheet};
use crate::board::{Board, GridLocation, Location, Sudoku};
use crate::solve::Status;

/// What a [`Grade`] says of the hardest step.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct Hardest {
    pub(crate) rating: Rating,
    pub(crate) technique: Option<Technique>,
}

impl From<Grade> for Hardest {
    fn from(grade: Grade) -> Self {
        Self { rating: grade.rating, technique: grade.hardest }
    }
}

impl Hardest {
    /// That of a puzzle that has one solution.
    #[cfg(feature = "batch")]
    pub(crate) fn of(puzzle: &impl Sudoku) -> Self {
        Self::within(&(Rating::ZERO..=Rating::NESTED), puzzle).expect("that range has every rating")
    }

    /// The same, if its rating is in a `range`. The work stops as soon as it is sure not to be.
    pub(crate) fn within(range: &RangeInclusive<Rating>, puzzle: &impl Sudoku) -> Option<Self> {
        let hardest = match puzzle.as_board() {
            Some(board) => Self::after_singles(range, board),
            None => puzzle
                .as_grid()
                .and_then(|grid| Self::up_to::<GridLocation>(*range.end(), grid, grid)),
        };
        hardest.filter(|hardest| range.contains(&hardest.rating))
    }

    /// Singles may come [in any order](IN_ANY_ORDER), so they change no rating that is above their own.
    fn after_singles(range: &RangeInclusive<Rating>, puzzle: &Board) -> Option<Self> {
        let (with_naked, ceiling) = (*range.start() > Technique::NakedSingle.base(), *range.end());
        let start = match Singles::of(puzzle).follow(with_naked) {
            Followed::Rated(rating) => {
                return Some(Self { rating, technique: Some(Technique::HiddenSingle) });
            }
            Followed::Reached(board) => board,
        };
        if start.clue_count() < 81 {
            (ceiling > IN_A_LINE).then(|| Self::up_to::<Location>(ceiling, puzzle, &start))?
        } else {
            (!with_naked).then(|| Self::up_to::<Location>(ceiling, puzzle, puzzle))?
        }
    }

    /// Goes on from `start`, which is the puzzle with some singles placed.
    fn up_to<L: Place>(ceiling: Rating, puzzle: &L::Puzzle, start: &L::Puzzle) -> Option<Self> {
        let mut sheet = Worksheet::<L>::with_status(start, Status::Unique);
        if !puzzle.genre().has_canonical_form() {
            return Some(Self::of_the_rest(ceiling, &mut sheet));
        }
        let hardest = Self::of_the_rest(ceiling.min(IN_ANY_ORDER), &mut sheet);
        if hardest.rating <= IN_ANY_ORDER || ceiling <= IN_ANY_ORDER {
            return Some(hardest);
        }
        // Whether there is a next step does not depend on the form either. If chains are not
        // allowed there often is none, and the canonical form can be skipped.
        if ceiling < Technique::XCycle.base() {
            sheet.first_step(ceiling, Rating::NESTED)?;
        }
        let transform = puzzle.clone().into().canonical_transform();
        let carrier = Carrier::<L, L>::new(transform, Layout::of(puzzle));
        Some(Self::of_the_rest(ceiling, &mut sheet.carried(&carrier)))
    }

    fn of_the_rest<L: Place>(ceiling: Rating, sheet: &mut Worksheet<L>) -> Self {
        Grade::previewed(ceiling, sheet, Some(&mut Preview::new())).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Transform;
    use crate::board::samples;

    #[test]
    fn the_hardest_step_within_a_range_is_that_of_the_canonical_form() {
        let puzzles = samples::typical().chain(samples::easy()).chain(samples::with_few_clues());
        for (copy, puzzle) in (0..).zip(puzzles) {
            let sheet =
                &mut Worksheet::<Location>::with_status(&puzzle.canonical(), Status::Unique);
            let hardest = Hardest::from(Grade::up_to(Rating::NESTED, sheet));
            for ceiling in [10, 12, 15, 17, 20, 23, 25, 26, 34, 44, 45, 64, 70, u8::MAX].map(Rating)
            {
                let disguised = Transform::seeded(1, ceiling.0.into(), copy).apply(&puzzle);
                for range in [0, 16, 24].map(|floor| Rating(floor)..=ceiling) {
                    let expected = range.contains(&hardest.rating).then_some(hardest);
                    let found = Hardest::after_singles(&range, &disguised);
                    assert_eq!(
                        found.filter(|it| range.contains(&it.rating)),
                        expected,
                        "{disguised}"
                    );
                }
            }
        }
    }

    #[test]
    fn shortcuts_change_no_rating_at_any_size() {
        for (size, count) in [(4, 100), (6, 500), (8, 100), (9, 1500)] {
            let generator = crate::Generator::new(7).shape(crate::Shape::of_size(size).unwrap());
            for made in generator.grid_puzzles(0..count).unwrap() {
                let in_full = made.puzzle.rate().unwrap();
                assert_eq!(
                    Hardest::within(&(Rating::ZERO..=Rating::NESTED), &made.puzzle),
                    Some(in_full.into())
                );
            }
        }
    }
}
