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

    /// The grade of a puzzle that has one solution, unless its rating is above `ceiling`. The work
    /// stops as soon as that is certain.
    pub(crate) fn up_to(ceiling: Rating, puzzle: &Board) -> Option<Self> {
        // Which of two equal steps comes first can change the steps after it. On the canonical
        // form, that choice is the same for all equivalent puzzles.
        let mut sheet = Worksheet::with_status(&puzzle.canonical(), Status::Unique);
        let mut grade = Self { rating: Rating::ZERO, hardest: None, steps: 0, techniques: 0 };
        while let Some(step) = sheet.first_step(ceiling, |_| true) {
            grade.note(step.technique, step.rating);
            if grade.rating > ceiling {
                return None;
            }
            grade.steps += 1;
            sheet.apply(&step);
        }
        if sheet.board().clue_count() < 81 {
            grade.note(Technique::NestedChains, Rating::NESTED);
        }
        (grade.rating <= ceiling).then_some(grade)
    }

    fn note(&mut self, technique: Technique, rating: Rating) {
        self.techniques |= 1 << technique as u8;
        if rating > self.rating {
            (self.rating, self.hardest) = (rating, Some(technique));
        }
    }

    /// The grade of a puzzle that has one solution.
    pub(crate) fn of_unique(puzzle: &Board) -> Self {
        Self::up_to(Rating::NESTED, puzzle).expect("no rating is above that of nested chains")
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
