//! The calls that give a generator's puzzles.

use std::ops::{ControlFlow, Range};

use super::{GenerateError, Generated, Generator};
use crate::board::{Grid, Sudoku};
use crate::solve::Engine;
use crate::stop::{self, NEVER, Stop, Stoppable, Until};

impl Generator {
    /// One puzzle, on this thread. A range is several times faster for each puzzle.
    pub fn puzzle(&self, index: u64) -> Result<Generated, GenerateError> {
        self.validate_for_boards()?;
        if self.watches_for_repeats() {
            return Ok(self.puzzles(index..index.saturating_add(1))?[0]);
        }
        // One attempt would leave all lanes but one idle.
        let engine = if self.filters() { Engine::Auto } else { Engine::Scalar };
        let alone = Self { solver: self.solver.engine(engine), ..self.clone() };
        let found = alone.make(index..=index, &mut |_| ControlFlow::Continue(()), NEVER);
        found.first().map(|found| found.made).ok_or(self.out_of_attempts(index))
    }

    /// The puzzles of a range of indices, made on all threads of the current rayon pool.
    pub fn puzzles(&self, indices: Range<u64>) -> Result<Vec<Generated>, GenerateError> {
        self.until(NEVER).puzzles(indices)
    }

    /// Like [`puzzles`](Self::puzzles), for any [`shape`](Self::shape). At 9x9 they are the same.
    pub fn grid_puzzles(&self, indices: Range<u64>) -> Result<Vec<Generated<Grid>>, GenerateError> {
        self.until(NEVER).grid_puzzles(indices)
    }

    fn all_of<P: Sudoku>(
        &self,
        indices: Range<u64>,
        stop: Stop<'_>,
    ) -> Result<Vec<Generated<P>>, GenerateError> {
        if self.watches_for_repeats() {
            return self.distinct_puzzles(indices, stop);
        }
        let found = self.make_in_parallel(indices.clone(), stop);
        let reached = indices.start + found.len() as u64;
        if reached < indices.end {
            stop::check(stop)?;
            return Err(self.out_of_attempts(reached));
        }
        Ok(found.into_iter().map(|found| found.made).collect())
    }
}

impl Stoppable for &Generator {}

impl Until<'_, &Generator> {
    /// [`Generator::puzzles`], unless it is stopped. Even the search for one rare puzzle can be.
    ///
    /// ```
    /// use gridmill::{GenerateError, Generator, Stoppable, Stopped};
    ///
    /// let rare = Generator::new(1).clues(17..=17).max_attempts(500);
    /// assert_eq!(rare.until(|| true).puzzles(5..50), Err(GenerateError::Stopped(Stopped)));
    /// let failure = rare.until(|| false).puzzles(5..50);
    /// assert!(matches!(failure, Err(GenerateError::OutOfAttempts { index: 5, .. })));
    /// ```
    pub fn puzzles(&self, indices: Range<u64>) -> Result<Vec<Generated>, GenerateError> {
        self.inner.validate_for_boards()?;
        self.inner.all_of(indices, &self.stop)
    }

    /// [`Generator::grid_puzzles`], unless it is stopped.
    pub fn grid_puzzles(&self, indices: Range<u64>) -> Result<Vec<Generated<Grid>>, GenerateError> {
        self.inner.validate()?;
        self.inner.all_of(indices, &self.stop)
    }
}
