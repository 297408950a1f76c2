//! How one answer to a puzzle did.

use crate::board::Grid;

pub(crate) const CORRECT: &str = "correct";
pub(crate) const INCORRECT: &str = "incorrect";
pub(crate) const MALFORMED: &str = "malformed";

/// How one answer did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Mark {
    /// The final answer, or `None` if it is missing or damaged. The counts of faults are then 0.
    pub prediction: Option<Grid>,
    /// The solution that the answer was compared with.
    pub solution: Grid,
    /// The cells that the puzzle leaves blank.
    pub blanks: u64,
    /// How many of them the answer has right. None are, if it changes a clue.
    pub correct_blanks: u64,
    /// The clues that the answer replaces or leaves out.
    pub changed_clues: u64,
    /// The pairs of equal digits that share a row, a column or a box.
    pub clashes: u64,
    /// The cells that the answer leaves empty.
    pub empty_cells: u64,
}

/// The marks of the [answers](super::Answers) to one puzzle.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Marks {
    /// One for each answer.
    pub each: Vec<Mark>,
    /// Whether the answers came as a list.
    pub is_list: bool,
    /// Whether the only right answer was the solution that was given with the puzzle.
    pub is_by_given_solution: bool,
}

impl Mark {
    pub(super) fn new(puzzle: &Grid, prediction: Option<&Grid>, solution: &Grid) -> Self {
        let faulty = prediction.filter(|&answer| answer != solution);
        let cells = puzzle.cells().iter().zip(prediction.map_or(&[][..], Grid::cells));
        let is_changed = |&(&clue, &given): &(_, _)| clue != 0 && clue != given;
        let changed_clues = cells.filter(is_changed).count() as u64;
        let keeping_clues = prediction.filter(|_| changed_clues == 0);
        Self {
            prediction: prediction.cloned(),
            solution: solution.clone(),
            blanks: blanks(puzzle),
            correct_blanks: keeping_clues.map_or(0, |it| agreement(puzzle, it, solution)),
            changed_clues,
            clashes: faulty.map_or(0, |answer| clashes(puzzle, answer)),
            empty_cells: faulty.map_or(0, blanks),
        }
    }

    /// `correct`, `incorrect` or `malformed`.
    pub fn status(&self) -> &'static str {
        match &self.prediction {
            Some(answer) if *answer == self.solution => CORRECT,
            Some(_) => INCORRECT,
            None => MALFORMED,
        }
    }
}

/// Any other broken rule of a variant counts as one, if there is none.
fn clashes(puzzle: &Grid, answer: &Grid) -> u64 {
    let mut filled = puzzle.clone();
    filled.cells_mut().copy_from_slice(answer.cells());
    (filled.conflicts().count() as u64).max(answer.broken_rule(puzzle).is_some().into())
}

fn blanks(grid: &Grid) -> u64 {
    (grid.cells().len() - grid.clue_count()) as u64
}

/// The blanks of `puzzle` in which two grids have the same digit.
pub(super) fn agreement(puzzle: &Grid, answer: &Grid, solution: &Grid) -> u64 {
    let cells = puzzle.cells().iter().zip(answer.cells()).zip(solution.cells());
    cells.filter(|&((&clue, given), right)| clue == 0 && given == right).count() as u64
}
