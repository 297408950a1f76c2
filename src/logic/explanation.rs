//! All the steps from a puzzle to as far as logic gets.

use super::form::{Carrier, transformed};
use super::layout::Layout;
use super::{Grade, Place, Rating, Step, Worksheet};
use crate::board::{Board, Grid, GridLocation, Location};
use crate::solve::{Solver, Status};
use crate::symmetry::GridTransform;

/// The steps from a puzzle to its end.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation<L: Place = Location> {
    /// Each follows from the board and the candidates that the earlier ones leave.
    pub steps: Vec<Step<L>>,
    /// Why there is no further step.
    pub ending: Ending,
    /// The board and the candidates after the last step.
    pub sheet: Worksheet<L>,
}

impl<L: Place> Explanation<L> {
    /// The rating of the hardest step, if the steps solve the puzzle.
    pub fn rating(&self) -> Option<Rating> {
        let hardest = self.steps.iter().map(Step::rating).fold(Rating::ZERO, Rating::max);
        (self.ending == Ending::Solved).then_some(hardest)
    }
}

/// Why an [`Explanation`] ends.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Ending {
    /// The board is full.
    Solved,
    /// There is no solution, and so no step. If the clues alone show it, the sheet has a
    /// [`dead_end`](Worksheet::dead_end).
    NoSolution,
    /// The techniques allowed find nothing more. A puzzle with several solutions ends so, and so
    /// does a [search](Grid::explain_search) at its limit of steps.
    TooHard,
}

impl Ending {
    /// `solved`, `no_solution` or `too_hard`.
    pub const fn name(self) -> &'static str {
        ["solved", "no_solution", "too_hard"][self as usize]
    }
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

    fn explain_with(&self, max_rating: Rating, nested: bool) -> Explanation {
        let status = Solver::new().solve(self).status;
        explain::<Location, _>(&(*self).into(), status, max_rating, nested)
    }
}

impl Grid {
    /// Like [`Board::explain`], for any size and any rules.
    ///
    /// ```
    /// use gridmill::logic::Rating;
    ///
    /// let puzzle: gridmill::Grid = "31.2 2... .21. .32.".parse()?;
    /// let first = &puzzle.explain(Rating::NESTED).steps[0];
    /// assert_eq!(first.to_string(), "r2c2 is the last empty cell of box 1. So r2c2 is 4.");
    /// # Ok::<(), gridmill::GridError>(())
    /// ```
    pub fn explain(&self, max_rating: Rating) -> Explanation<GridLocation> {
        self.explain_with(Solver::new().solve_here(self).status, max_rating, false)
    }

    /// Like [`Board::explain_nested`], with the limits of [`rate_nested`](Self::rate_nested).
    pub fn explain_nested(&self, max_rating: Rating) -> Explanation<GridLocation> {
        self.explain_with(Solver::new().solve_here(self).status, max_rating, true)
    }

    pub(crate) fn explain_with(
        &self,
        status: Status,
        max_rating: Rating,
        nested: bool,
    ) -> Explanation<GridLocation> {
        match self.as_board() {
            Some(_) => explain::<Location, _>(self, status, max_rating, nested),
            None => explain::<GridLocation, _>(self, status, max_rating, nested),
        }
    }
}

/// Works with locations `L`, and tells the steps with locations `M`.
fn explain<L: Place, M: Place>(
    puzzle: &Grid,
    status: Status,
    max_rating: Rating,
    nested: bool,
) -> Explanation<M> {
    let to_form =
        Grade::without_form(puzzle).is_none().then(|| puzzle.canonical_transform()).flatten();
    let form = transformed::<L>(puzzle, to_form.as_ref());
    let mut sheet = Worksheet::<L>::with_status(&form, status).nesting(nested);
    let back =
        Carrier::<L, M>::new(to_form.as_ref().map(GridTransform::inverse), Layout::of(puzzle));
    let mut steps = Vec::with_capacity(puzzle.cells().len());
    // Steps from a wrong clue would place wrong digits.
    while status != Status::Unsolvable
        && let Some(step) = sheet.next_step(max_rating)
    {
        sheet.apply(&step);
        steps.push(back.step(step));
    }
    let ending = match status {
        Status::Unsolvable => Ending::NoSolution,
        _ if sheet.marks.is_full() => Ending::Solved,
        _ => Ending::TooHard,
    };
    Explanation { steps, ending, sheet: sheet.carried(&back) }
}
