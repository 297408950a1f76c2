//! Rating a puzzle by its hardest step.

use super::{Rating, Technique, Worksheet};
use crate::board::Board;
use crate::solve::{Solver, Status};

/// How hard a puzzle is: a summary of its [`Explanation`](super::Explanation).
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct Grade {
    /// The rating of the hardest step.
    pub rating: Rating,
    /// The technique of the first step with that rating. A full grid has none.
    pub hardest: Option<Technique>,
    /// The number of steps. If nested chains are needed, it is those before the first of them.
    pub steps: usize,
    /// A bit for each technique used.
    techniques: u64,
}

impl Grade {
    /// The techniques used, in the order of the scale.
    pub fn techniques(&self) -> impl Iterator<Item = Technique> + use<> {
        let used = self.techniques;
        Technique::ALL.iter().copied().filter(move |&technique| used >> technique as u8 & 1 == 1)
    }

    /// The grade of a puzzle that has one solution.
    pub(crate) fn of_unique(puzzle: &Board) -> Self {
        // Which of two equal steps comes first can change the steps after it. On the canonical
        // form, that choice is the same for all equivalent puzzles.
        Self::up_to(
            Rating::NESTED,
            &mut Worksheet::with_status(&puzzle.canonical(), Status::Unique),
        )
    }

    /// Takes steps until one is rated above `ceiling`. Where the techniques that start at
    /// `ceiling` or below run out, it notes nested chains.
    fn up_to(ceiling: Rating, sheet: &mut Worksheet) -> Self {
        let mut grade = Self { rating: Rating::ZERO, hardest: None, steps: 0, techniques: 0 };
        while grade.rating <= ceiling
            && let Some(step) = sheet.first_step(ceiling, |_| true)
        {
            grade.note(step.technique, step.rating);
            grade.steps += 1;
            sheet.apply(&step);
        }
        if sheet.board().clue_count() < 81 {
            grade.note(Technique::NestedChains, Rating::NESTED);
        }
        grade
    }

    fn note(&mut self, technique: Technique, rating: Rating) {
        self.techniques |= 1 << technique as u8;
        if rating > self.rating {
            (self.rating, self.hardest) = (rating, Some(technique));
        }
    }
}

impl Rating {
    /// The rating of a puzzle that has one solution, unless it is above `ceiling`. The work stops
    /// as soon as that is certain.
    pub(crate) fn up_to(ceiling: Self, puzzle: &Board) -> Option<Self> {
        // Up to XYZ-wings, taking other steps first leaves a step open, or turns it into cheaper
        // ones. So neither the hardest of those steps nor the marks where they run out depend on
        // their order, and the canonical form is needed only from there on.
        let in_any_order = Technique::XyzWing.base();
        let mut sheet = Worksheet::with_status(puzzle, Status::Unique);
        let mut grade = Grade::up_to(ceiling.min(in_any_order), &mut sheet);
        if grade.rating > in_any_order && ceiling > in_any_order {
            // Nor does it depend on the form whether there is a next step. Without chains, there
            // often is none.
            if ceiling < Technique::XCycle.base() {
                sheet.first_step(ceiling, |_| true)?;
            }
            grade = Grade::up_to(ceiling, &mut sheet.transformed(&puzzle.canonical_transform()));
        }
        Some(grade.rating).filter(|&rating| rating <= ceiling)
    }
}

impl Board {
    /// Rates a puzzle on the scale of Sudoku Explainer 1.2.1. Equivalent puzzles get the same grade.
    ///
    /// # Errors
    ///
    /// Only a puzzle with one solution has a rating. Any other gives its status.
    ///
    /// ```
    /// assert_eq!(gridmill::Board::EMPTY.rate(), Err(gridmill::Status::Multiple));
    /// ```
    pub fn rate(&self) -> Result<Grade, Status> {
        match Solver::new().solve(self).status {
            Status::Unique => Ok(Grade::of_unique(self)),
            status => Err(status),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Generator, Transform};

    #[test]
    fn a_rating_up_to_a_ceiling_is_that_of_the_canonical_form() {
        for (copy, made) in (0..).zip(Generator::new(6).puzzles(0..300).unwrap()) {
            let rating = Grade::of_unique(&made.puzzle).rating;
            for ceiling in [10, 12, 15, 17, 20, 23, 25, 26, 34, 44, 45, 64, 70, u8::MAX].map(Rating)
            {
                let disguised = Transform::seeded(1, ceiling.0.into(), copy).apply(&made.puzzle);
                let expected = (rating <= ceiling).then_some(rating);
                assert_eq!(Rating::up_to(ceiling, &disguised), expected, "{disguised}");
            }
        }
    }
}
