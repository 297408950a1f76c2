//! Finds the clues that a unique puzzle could do without.

use super::search::{NEVER, Stop};
use super::{Feed, MAX_SLOTS, Solvable, Solver, Start, Verdict};
use crate::board::{Board, Grid, Location, Masks, Shape, Sudoku};

impl Solver {
    /// For each of some unique puzzles, its first clue that follows from the others.
    pub(crate) fn redundant_clues(&self, puzzles: &[Board]) -> Vec<Option<Location>> {
        let cells = self.redundant_cells(Shape::CLASSIC, puzzles, NEVER).unwrap_or_default();
        cells.into_iter().map(|cell| Location::from_index(cell?)).collect()
    }

    /// The same for grids of one shape, as the index of a cell. `None` if stopped.
    pub(crate) fn redundant_grid_clues(
        &self,
        shape: Shape,
        puzzles: &[Grid],
        stop: Stop<'_>,
    ) -> Option<Vec<Option<usize>>> {
        self.redundant_cells(shape, puzzles, stop)
    }

    fn redundant_cells<B: Solvable>(
        &self,
        shape: Shape,
        puzzles: &[B],
        stop: Stop<'_>,
    ) -> Option<Vec<Option<usize>>> {
        let clues = puzzles.iter().enumerate().flat_map(|(index, puzzle)| {
            let filled = puzzle.cells().iter().enumerate().filter(|&(_, &value)| value != 0);
            filled.map(move |(cell, _)| (index, cell))
        });
        let mut feed = ClueTests {
            puzzles,
            clues,
            state: (&B::empty(shape)).into(),
            running: [None; MAX_SLOTS],
            redundant: vec![None; puzzles.len()],
        };
        B::search(self, shape, 1, &mut feed, stop).ok()?;
        Some(feed.redundant)
    }
}

/// A clue is needed exactly when the puzzle has a solution with another digit in that cell.
struct ClueTests<'a, B: Sudoku, I> {
    puzzles: &'a [B],
    /// The index of a puzzle, and a cell of it.
    clues: I,
    state: B::Candidates,
    running: [Option<(usize, usize)>; MAX_SLOTS],
    redundant: Vec<Option<usize>>,
}

impl<B: Sudoku, I: Iterator<Item = (usize, usize)>> Feed<B> for ClueTests<'_, B, I> {
    fn start(&mut self, slot: usize) -> Option<Start<'_, B>> {
        let (index, cell) = self.clues.find(|&(index, _)| self.redundant[index].is_none())?;
        self.running[slot] = Some((index, cell));
        let puzzle = &self.puzzles[index];
        self.state = puzzle.into();
        self.state.set(cell, self.state.get(cell) ^ puzzle.shape().any_digit());
        Some(Start::Candidates(&self.state))
    }

    fn finish(&mut self, slot: usize, verdict: &Verdict<B>) {
        if let (Some((index, cell)), 0) = (self.running[slot], verdict.count) {
            // Tests finish out of order, but every earlier clue's test has started.
            self.redundant[index] =
                Some(self.redundant[index].map_or(cell, |other| other.min(cell)));
        }
    }
}
