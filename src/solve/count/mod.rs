//! Counts solutions, with all lanes and all threads busy whatever the sizes of the trees.

mod counting;
mod feed;
mod threads;

use std::time::{Duration, Instant};

pub(crate) use counting::Counting;
pub(crate) use feed::Counter;

use super::rescue::Rescuable;
use super::{MAX_SLOTS, Start};
use crate::board::Sudoku;
use crate::parallel;
use crate::stop::{self, Stopped};

/// The most puzzles that one thread begins to count at a time.
const BLOCK: usize = 2048;

/// How long a block of puzzles keeps to one thread. What is left of it is then shared by all.
const TIME_ALONE: Duration = Duration::from_millis(20);

/// The blocks for each thread that are begun at a time, which bounds the memory for their states.
const BLOCKS_AT_A_TIME: usize = 16;

impl Counter<'_> {
    /// Its `stop` must go on saying true once it has.
    pub(super) fn count_all<B: Rescuable>(
        &self,
        puzzles: &[impl Sudoku],
    ) -> Result<Vec<u64>, Stopped> {
        let mut found = Vec::with_capacity(puzzles.len());
        for puzzles in puzzles.chunks(BLOCKS_AT_A_TIME * BLOCK * rayon::current_num_threads()) {
            let mut counts = self.begin_counts::<B, _>(puzzles)?;
            self.finish_counts(&mut counts, &|_| !(self.stop)());
            if !counts.iter().all(Counting::is_done) {
                return Err(Stopped);
            }
            found.extend(counts.iter().map(Counting::found));
        }
        Ok(found)
    }

    /// Counts blocks of puzzles side by side, each as far as it gets in a short time.
    fn begin_counts<B: Rescuable, P: Sudoku>(
        &self,
        puzzles: &[P],
    ) -> Result<Vec<Counting<B>>, Stopped> {
        let begin = |puzzles: &[P]| {
            stop::check(self.stop)?;
            let starts: Vec<_> =
                puzzles.iter().map(|puzzle| Some(Start::Clues(B::view(puzzle)))).collect();
            let end = Instant::now() + TIME_ALONE;
            Ok(self.count_each(&starts, &|| Instant::now() < end && !(self.stop)()))
        };
        let block = puzzles.len().div_ceil(rayon::current_num_threads()).clamp(MAX_SLOTS, BLOCK);
        parallel::try_flat_map(puzzles.chunks(block), begin)
    }

    /// Counts on this thread, until all are done or `go_on` says false. It is asked about every
    /// millisecond. A missing start is done, with no solution.
    pub(crate) fn count_each<B: Rescuable>(
        &self,
        starts: &[Option<Start<'_, B>>],
        go_on: &dyn Fn() -> bool,
    ) -> Vec<Counting<B>> {
        let mut counts = Vec::new();
        self.count(&mut counts, starts, go_on);
        counts
    }
}
