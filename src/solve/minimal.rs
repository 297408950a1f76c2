//! Finds the clues that a unique puzzle could do without.

use super::{Feed, MAX_SLOTS, Solvable, Solver, Start, Verdict};
use crate::board::{Genre, Masks, Sudoku, by_shape, with_kind};
use crate::stop::{Stop, Stopped};

impl Solver {
    /// For each of some unique puzzles, the first cell whose clue follows from the others.
    pub(crate) fn redundant_clues<P: Sudoku>(
        &self,
        puzzles: &[P],
        stop: Stop<'_>,
    ) -> Result<Vec<Option<usize>>, Stopped> {
        by_shape(
            puzzles,
            P::genre,
            |genre, puzzles| with_kind!(genre, B => self.test_clues(genre, &Vec::from_iter(puzzles.iter().map(B::view)), stop)),
        )
    }

    fn test_clues<B: Solvable>(
        &self,
        genre: Genre,
        puzzles: &[&B],
        stop: Stop<'_>,
    ) -> Result<Vec<Option<usize>>, Stopped> {
        let clues = puzzles.iter().enumerate().flat_map(|(index, puzzle)| {
            let filled = puzzle.cells().iter().enumerate().filter(|&(_, &value)| value != 0);
            filled.map(move |(cell, _)| (index, cell))
        });
        let mut feed = ClueTests {
            puzzles,
            clues,
            state: (&B::empty(genre.shape)).into(),
            running: [None; MAX_SLOTS],
            redundant: vec![None; puzzles.len()],
        };
        B::search(self, genre, 1, None, &mut feed, stop)?;
        Ok(feed.redundant)
    }
}

/// A clue is needed exactly when the puzzle has a solution with another digit in that cell.
struct ClueTests<'a, B: Sudoku, I> {
    puzzles: &'a [&'a B],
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
        let puzzle = self.puzzles[index];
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
