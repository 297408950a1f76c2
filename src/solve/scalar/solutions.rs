//! A search that can be put down after each solution.

use std::fmt;
use std::iter::FusedIterator;

use super::grid::Grid;
use super::{Policy, rescue_grids};
use crate::board::Board;
use crate::solve::search::{Patience, Start, Verdict};

/// The iterator of [`Board::solutions`].
#[derive(Clone)]
#[must_use = "iterators are lazy"]
pub struct Solutions {
    /// The parts of the search that are still to come, the next one last.
    waiting: Vec<Grid>,
}

impl Solutions {
    pub(in crate::solve) fn new(board: &Board) -> Self {
        Self { waiting: vec![Grid::new(Start::Clues(board))] }
    }
}

impl Iterator for Solutions {
    type Item = Board;

    fn next(&mut self) -> Option<Board> {
        let mut patience = Patience::FULL;
        let mut is_thrashing = false;
        loop {
            let mut grid = self.waiting.pop()?;
            // Once the search thrashes, it enters only what is known to hold a solution,
            // and heads straight for that one.
            let known = is_thrashing.then(|| rescue_grids([grid], 1, Verdict::default()));
            if known.is_some_and(|verdict| verdict.count == 0) {
                continue;
            }
            while grid.deduce() {
                let Some(guess) = patience.guess(&grid) else { return Some(grid.to_board()) };
                let digit = known
                    .map_or(guess.digit, |verdict| usize::from(verdict.solution.0[guess.cell] - 1));
                let mut others = grid;
                others.eliminate(guess.cell, digit);
                self.waiting.push(others);
                grid.place(guess.cell, digit);
            }
            is_thrashing = !patience.endure(self.waiting.len());
        }
    }
}

impl FusedIterator for Solutions {}

impl fmt::Debug for Solutions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").finish_non_exhaustive()
    }
}
