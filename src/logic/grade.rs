//! Rating a puzzle by its hardest step.

use super::{Rating, Technique, Worksheet};
use crate::board::Board;
use crate::solve::Status;

/// How hard a puzzle is: a summary of its [`Explanation`](super::Explanation).
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct Grade {
    /// The rating of the hardest step.
    pub rating: Rating,
    /// The technique of the first step with that rating. A full grid has none.
    pub hardest: Option<Technique>,
    /// The number of steps. For a rating of `9.5+`, it is those before the first nested chain.
    pub steps: usize,
    /// The rating of the hardest step up to and including the first that places a digit.
    pub pearl: Rating,
    /// The rating of the first step.
    pub diamond: Rating,
    /// A bit for each technique used.
    techniques: u64,
}

impl Grade {
    /// The techniques used, in the order of the scale.
    pub fn techniques(&self) -> impl Iterator<Item = Technique> + use<> {
        let used = self.techniques;
        Technique::ALL.iter().copied().filter(move |&technique| used >> technique as u8 & 1 == 1)
    }

    /// Whether the puzzle needs nested chains.
    pub fn is_nested(&self) -> bool {
        self.techniques().any(|technique| technique == Technique::NestedChains)
    }

    /// The grade of a puzzle that has one solution.
    pub(crate) fn of_unique(puzzle: &Board) -> Self {
        Self::of_unique_with(puzzle, false)
    }

    /// The same, with or without `nested` chains.
    pub(crate) fn of_unique_with(puzzle: &Board, nested: bool) -> Self {
        // Which of two equal steps comes first can change the steps after it. On the canonical
        // form, that choice is the same for all equivalent puzzles.
        let sheet = Worksheet::with_status(&puzzle.canonical(), Status::Unique);
        Self::up_to(Rating::NESTED, &mut sheet.nesting(nested))
    }

    /// Takes steps until one is rated above `ceiling`, using only the techniques that start at
    /// `ceiling` or below. If those cannot finish the puzzle, it is graded as needing nested
    /// chains.
    fn up_to(ceiling: Rating, sheet: &mut Worksheet) -> Self {
        let [rating, pearl, diamond] = [Rating::ZERO; 3];
        let mut grade = Self { rating, hardest: None, steps: 0, pearl, diamond, techniques: 0 };
        let mut has_placed = false;
        while grade.rating <= ceiling
            && let Some(step) = &sheet.first_step(ceiling, |_| true)
        {
            grade.note(step.technique, step.rating, has_placed);
            grade.steps += 1;
            has_placed |= step.placement.is_some();
            sheet.apply(step);
        }
        if sheet.board().clue_count() < 81 {
            grade.note(Technique::NestedChains, Rating::NESTED, has_placed);
        }
        grade
    }

    fn note(&mut self, technique: Technique, rating: Rating, has_placed: bool) {
        self.techniques |= 1 << technique as u8;
        if rating > self.rating {
            (self.rating, self.hardest) = (rating, Some(technique));
        }
        if !has_placed {
            self.pearl = self.rating;
        }
        if self.steps == 0 {
            self.diamond = rating;
        }
    }
}

impl Rating {
    /// The rating of a puzzle that has one solution, unless it is above `ceiling`. The work stops
    /// as soon as that is certain.
    pub(crate) fn up_to(ceiling: Self, puzzle: &Board) -> Option<Self> {
        // Up to XYZ-wings, the order of steps does not matter: after other steps, a step is either
        // still available or has turned into cheaper ones. The hardest of those steps, and the
        // marks that are left when they run out, are the same in any order. So the slow canonical
        // form is needed only for the steps after them.
        let in_any_order = Technique::XyzWing.base();
        let mut sheet = Worksheet::with_status(puzzle, Status::Unique);
        let mut grade = Grade::up_to(ceiling.min(in_any_order), &mut sheet);
        if grade.rating > in_any_order && ceiling > in_any_order {
            // Whether there is a next step does not depend on the form either. If chains are not
            // allowed there often is none, and the canonical form can be skipped.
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
        self.only_solution().map(|_| Grade::of_unique(self))
    }

    /// Like [`rate`](Self::rate), but goes on through nested chains where that gives `9.5+`. This
    /// can take a second for one puzzle.
    ///
    /// # Errors
    ///
    /// Only a puzzle with one solution has a rating. Any other gives its status.
    ///
    /// ```
    /// let puzzle: gridmill::Board =
    ///     "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..".parse()?;
    /// assert_eq!(puzzle.rate().unwrap().rating.to_string(), "9.5+");
    /// assert_eq!(puzzle.rate_nested().unwrap().rating.to_string(), "10.6");
    /// # Ok::<(), gridmill::ParseBoardError>(())
    /// ```
    pub fn rate_nested(&self) -> Result<Grade, Status> {
        self.only_solution().map(|_| Grade::of_unique_with(self, true))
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
