//! All the steps from a puzzle to as far as logic gets.

use super::{Rating, Step, Worksheet};
use crate::board::Board;
use crate::solve::Status;

/// The steps from a puzzle to its end.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// Each follows from the board and the candidates that the earlier ones leave.
    pub steps: Vec<Step>,
    /// Why there is no further step.
    pub ending: Ending,
    /// The board and the candidates after the last step.
    pub sheet: Worksheet,
}

/// Why an [`Explanation`] ends.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Ending {
    /// The board is full.
    Solved,
    /// There is no solution, and so no step. If the clues alone show it, the sheet has a
    /// [`dead_end`](Worksheet::dead_end).
    NoSolution,
    /// The techniques allowed find nothing more. A puzzle with several solutions ends so.
    TooHard,
}

impl Board {
    /// Solves as far as it can with steps rated `max_rating` or less. [`Rating::NESTED`] allows all
    /// steps.
    ///
    /// With all allowed, these are the steps that [`rate`](Self::rate) counts.
    pub fn explain(&self, max_rating: Rating) -> Explanation {
        self.explain_with(max_rating, false)
    }

    /// Like [`explain`](Self::explain), with nested chains too if the puzzle has one solution.
    ///
    /// With all allowed, these are the steps that [`rate_nested`](Self::rate_nested) counts.
    pub fn explain_nested(&self, max_rating: Rating) -> Explanation {
        self.explain_with(max_rating, true)
    }

    pub(crate) fn explain_with(&self, max_rating: Rating, nested: bool) -> Explanation {
        let mut sheet = Worksheet::new(self);
        // Steps from a wrong clue would place wrong digits.
        if sheet.status() == Status::Unsolvable {
            return Explanation { steps: Vec::new(), ending: Ending::NoSolution, sheet };
        }
        let to_canonical = self.canonical_transform();
        let mut canonical =
            Worksheet::with_status(&to_canonical.apply(self), sheet.status()).nesting(nested);
        let back = to_canonical.inverse();
        let mut steps = Vec::new();
        while let Some(mut step) = canonical.next_step(max_rating) {
            canonical.apply(&step);
            step.transform(&back);
            sheet.apply(&step);
            steps.push(step);
        }
        let ending =
            if sheet.board().clue_count() == 81 { Ending::Solved } else { Ending::TooHard };
        Explanation { steps, ending, sheet }
    }
}
