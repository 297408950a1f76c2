//! Making puzzles in a way that the caller can stop early.

use std::ops::{ControlFlow, Range};

use super::distinct::Distinct;
use super::{Found, GenerateError, Generated, Generator, as_boards};
use crate::solve::NEVER;

impl Generator {
    /// Like [`puzzles`](Self::puzzles), but on this thread alone, and only until `stop` returns
    /// true. It is asked after each attempt, so even the search for one rare puzzle can be ended.
    /// The result is then the start of the range, as far as it was finished.
    ///
    /// ```
    /// use gridmill::{GenerateError, Generator};
    ///
    /// let generator = Generator::new(1);
    /// assert_eq!(generator.puzzles_until(5..50, || false)?, generator.puzzles(5..50)?);
    ///
    /// let rare = generator.clues(17..=17).max_attempts(500);
    /// assert_eq!(rare.puzzles_until(5..50, || true)?, []);
    /// let failure = rare.puzzles_until(5..50, || false);
    /// assert!(matches!(failure, Err(GenerateError::OutOfAttempts { index: 5, .. })));
    /// # Ok::<(), GenerateError>(())
    /// ```
    pub fn puzzles_until(
        &self,
        indices: Range<u64>,
        mut stop: impl FnMut() -> bool,
    ) -> Result<Vec<Generated>, GenerateError> {
        self.validate_for_boards()?;
        if indices.is_empty() {
            return Ok(Vec::new());
        }
        if self.watches_for_repeats() {
            // Such puzzles take microseconds, so `stop` is asked between them.
            let mut distinct = Distinct::new(self.clone());
            let made = indices.clone().take_while(|_| !stop()).map(|index| {
                let found = distinct.puzzle(index, indices.end, NEVER)?;
                Ok(as_boards(&found.expect("nothing stops it").made))
            });
            return made.collect();
        }
        let mut is_stopped = false;
        let found = self.make(indices.start..=indices.end - 1, &mut |_| {
            is_stopped = is_stopped || stop();
            if is_stopped { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        self.as_far_as_found(indices, found, is_stopped)
    }

    /// Fails if puzzles are missing although the caller did not ask to stop.
    pub(super) fn as_far_as_found<B>(
        &self,
        indices: Range<u64>,
        found: Vec<Found<B>>,
        is_stopped: bool,
    ) -> Result<Vec<Generated<B>>, GenerateError> {
        let reached = indices.start + found.len() as u64;
        if reached < indices.end && !is_stopped {
            return Err(self.out_of_attempts(reached));
        }
        Ok(found.into_iter().map(|found| found.made).collect())
    }
}
