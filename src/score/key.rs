//! What the answers to one puzzle are compared with.

use std::sync::OnceLock;

use super::answers::Answers;
use super::mark::{Mark, Marks, agreement};
use crate::board::Grid;
use crate::solve::{NO_CREW, Outcome, Solver, Status};
use crate::stop::Stoppable;

/// Clues that leave more solutions than this are not the whole puzzle. A wrong answer is compared
/// with no more than so many.
const MOST_SOLUTIONS: usize = 1000;

/// Grades the answers to one puzzle.
///
/// Any valid completion is correct, with one exception. If a solution is given, and the puzzle has
/// neither clues nor rules of its own, or more than 1,000 solutions, it must have further rules, and only that solution is.
pub struct Key<'a> {
    puzzle: &'a Grid,
    /// The given solution if only that is correct, or else one that the solver has found.
    solution: Grid,
    is_given: bool,
    /// If there are several, the first of them. They are found when they are first needed.
    others: Option<OnceLock<Vec<Grid>>>,
    stop: Box<dyn Fn() -> bool + Sync + 'a>,
}

/// Why no answer to a puzzle can be graded.
#[derive(Clone, Copy, PartialEq, Eq, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Ungradable {
    /// No grid keeps its clues and the rules.
    #[error("the puzzle has no solution")]
    Unsolvable,
    /// Only the given solution could be correct, but that has a blank or changes a clue.
    #[error("the clues are too few to fix a solution, and the one that is given is damaged")]
    DamagedSolution,
}

impl<'a> Key<'a> {
    /// `given` is the solution that came with the puzzle, if any. Long searches call `stop` every
    /// few milliseconds. Once it returns true this gives `None`, and marks mean nothing.
    pub fn new(
        puzzle: &'a Grid,
        given: Option<&Grid>,
        stop: impl Fn() -> bool + Sync + 'a,
    ) -> Option<Result<Self, Ungradable>> {
        let outcome = Solver::new().solve_one(NO_CREW, puzzle, &stop).ok()?;
        Some(Self::of_solved(puzzle, &outcome, given, stop))
    }

    pub(crate) fn of_solved(
        puzzle: &'a Grid,
        outcome: &Outcome<Grid>,
        given: Option<&Grid>,
        stop: impl Fn() -> bool + Sync + 'a,
    ) -> Result<Self, Ungradable> {
        let solution = outcome.solution.clone().ok_or(Ungradable::Unsolvable)?;
        let others = (outcome.status == Status::Multiple).then(OnceLock::new);
        let key = Self { puzzle, solution, is_given: false, others, stop: Box::new(stop) };
        let is_blank = puzzle.clue_count() == 0 && !puzzle.has_rules();
        let has_other_rules = || is_blank || key.others().len() > MOST_SOLUTIONS;
        let Some(given) = given.filter(|_| has_other_rules()) else { return Ok(key) };
        let fits = |(&clue, &digit): (&u8, &u8)| digit != 0 && (clue == 0 || clue == digit);
        if given.shape() != puzzle.shape() || !puzzle.cells().iter().zip(given.cells()).all(fits) {
            return Err(Ungradable::DamagedSolution);
        }
        Ok(Self { solution: given.clone(), is_given: true, others: None, ..key })
    }

    /// A wrong answer is compared with the solution that it is nearest to.
    pub fn mark(&self, answers: &Answers) -> Marks {
        let mark = |answer: &Option<Grid>| {
            // An array has no other way to leave an answer out than a row of zeros.
            let is_answer = |it: &&Grid| it.clue_count() > 0 && it.shape() == self.puzzle.shape();
            let answer = answer.as_ref().filter(is_answer);
            Mark::new(self.puzzle, answer, answer.map_or(&self.solution, |it| self.nearest(it)))
        };
        Marks {
            each: answers.as_slice().iter().map(mark).collect(),
            is_list: matches!(answers, Answers::Several(_)),
            is_by_given_solution: self.is_given,
        }
    }

    fn nearest<'b>(&'b self, answer: &'b Grid) -> &'b Grid {
        if !self.is_given && answer.solves(self.puzzle) {
            return answer;
        }
        let nearness = |&solution: &&'b Grid| (agreement(self.puzzle, answer, solution), solution);
        self.others().iter().max_by_key(nearness).unwrap_or(&self.solution)
    }

    fn others(&self) -> &[Grid] {
        let find = || {
            let mut solutions = self.puzzle.solutions();
            solutions.until(&self.stop).flatten().take(MOST_SOLUTIONS + 1).collect()
        };
        self.others.as_ref().map_or(&[], |others| others.get_or_init(find))
    }
}
