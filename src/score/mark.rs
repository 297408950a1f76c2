//! How one answer to a puzzle did.

use crate::board::Grid;

pub(crate) const CORRECT: &str = "correct";
pub(crate) const INCORRECT: &str = "incorrect";
pub(crate) const MALFORMED: &str = "malformed";

/// A wrong answer is compared with no more of a puzzle's solutions than this.
const MOST_SOLUTIONS: usize = 1000;

pub(crate) struct Mark {
    pub(crate) status: &'static str,
    /// The solution that the answer was compared with.
    pub(crate) solution: Grid,
    /// The cells that the puzzle leaves blank, and how many of them the answer has right.
    pub(crate) blanks: u64,
    pub(crate) correct_blanks: u64,
    /// The clues that the answer replaces or leaves out.
    pub(crate) changed_clues: u64,
    /// The pairs of equal digits that share a row, a column or a box.
    pub(crate) clashes: u64,
    pub(crate) empty_cells: u64,
}

impl Mark {
    /// `answer` is `None` if it is no grid. Unless it is correct, it is compared with the nearest of
    /// the puzzle's `solutions`. Gives `None` if the puzzle has no solution.
    pub(crate) fn new(
        puzzle: &Grid,
        answer: Option<&Grid>,
        mut solutions: impl Iterator<Item = Grid>,
    ) -> Option<Self> {
        let blanks = (puzzle.cells().len() - puzzle.clue_count()) as u64;
        let faultless = |status, solution, correct_blanks| Self {
            status,
            solution,
            blanks,
            correct_blanks,
            changed_clues: 0,
            clashes: 0,
            empty_cells: 0,
        };
        let Some(answer) = answer else { return Some(faultless(MALFORMED, solutions.next()?, 0)) };
        if answer.solves(puzzle) {
            return Some(faultless(CORRECT, answer.clone(), blanks));
        }
        let cells = || puzzle.cells().iter().zip(answer.cells());
        let agreement = |solution: Grid| {
            let is_right = |&((&clue, given), right): &(_, _)| clue == 0 && given == right;
            (cells().zip(solution.cells()).filter(is_right).count() as u64, solution)
        };
        let (correct_blanks, nearest) = solutions.take(MOST_SOLUTIONS).map(agreement).max()?;
        let is_changed = |&(&clue, &given): &(_, _)| clue != 0 && clue != given;
        Some(Self {
            changed_clues: cells().filter(is_changed).count() as u64,
            clashes: answer.conflicts().count() as u64,
            empty_cells: (answer.cells().len() - answer.clue_count()) as u64,
            ..faultless(INCORRECT, nearest, correct_blanks)
        })
    }
}
