//! Counts solutions, with all lanes and all threads busy whatever the sizes of the trees.

mod counting;
mod feed;
mod threads;

use std::num::NonZeroU64;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use rayon::prelude::*;

pub(crate) use counting::Counting;

use super::{BLOCK, MAX_SLOTS, Solver, Start};
use crate::board::Board;

/// How long a block of puzzles keeps to one thread. What is left of it is then shared by all.
const TIME_ALONE: Duration = Duration::from_millis(20);

/// The blocks for each thread that are begun at a time, which bounds the memory for their states.
const BLOCKS_AT_A_TIME: usize = 16;

impl Solver {
    /// The number of solutions of each puzzle, or `limit` if it has more.
    ///
    /// This runs on all threads of the current rayon pool, even for one puzzle with many solutions.
    /// It always uses the vector kernel, so of the solver's settings only the backend matters.
    ///
    /// ```
    /// use std::num::NonZeroU64;
    ///
    /// use gridmill::{Board, Solver};
    ///
    /// let loose: Board =
    ///     "92..8.65.6..2.43..3..5.9.72.7.953.......7.......6..5....142..3.....31..6.6.7..1..".parse()?;
    /// let limit = NonZeroU64::new(1000).unwrap();
    /// assert_eq!(Solver::new().count_batch(&[loose, Board::EMPTY], limit), [6, 1000]);
    /// assert_eq!(Solver::new().count_batch(&[loose], NonZeroU64::MAX), [6]);
    /// # Ok::<(), gridmill::ParseBoardError>(())
    /// ```
    pub fn count_batch(&self, puzzles: &[Board], limit: NonZeroU64) -> Vec<u64> {
        self.count_batch_until(puzzles, limit, || false).unwrap_or_default()
    }

    /// Like [`count_batch`](Self::count_batch), but gives up with `None` once `stop` returns true.
    /// Each thread calls `stop` every few milliseconds.
    ///
    /// ```
    /// use std::num::NonZeroU64;
    /// use std::time::{Duration, Instant};
    ///
    /// use gridmill::{Board, Solver};
    ///
    /// let deadline = Instant::now() + Duration::from_millis(50);
    /// let is_late = || Instant::now() > deadline;
    /// assert_eq!(Solver::new().count_batch_until(&[Board::EMPTY], NonZeroU64::MAX, is_late), None);
    /// ```
    pub fn count_batch_until(
        &self,
        puzzles: &[Board],
        limit: NonZeroU64,
        stop: impl Fn() -> bool + Sync,
    ) -> Option<Vec<u64>> {
        let is_stopped = AtomicBool::new(false);
        let go_on = || {
            if !is_stopped.load(Ordering::Relaxed) && stop() {
                is_stopped.store(true, Ordering::Relaxed);
            }
            !is_stopped.load(Ordering::Relaxed)
        };
        let mut found = Vec::with_capacity(puzzles.len());
        for puzzles in puzzles.chunks(BLOCKS_AT_A_TIME * BLOCK * rayon::current_num_threads()) {
            let mut counts = self.begin_counts(puzzles, limit.get(), &go_on)?;
            self.finish_counts(&mut counts, limit.get(), &|_| go_on());
            if is_stopped.load(Ordering::Relaxed) {
                return None;
            }
            found.extend(counts.iter().map(Counting::found));
        }
        Some(found)
    }

    /// Counts blocks of puzzles side by side, each as far as it gets in a short time.
    fn begin_counts(
        &self,
        puzzles: &[Board],
        limit: u64,
        go_on: &(dyn Fn() -> bool + Sync),
    ) -> Option<Vec<Counting>> {
        let begin = |puzzles: &[Board]| {
            let starts: Vec<_> = puzzles.iter().map(|puzzle| Some(Start::Clues(puzzle))).collect();
            let end = Instant::now() + TIME_ALONE;
            go_on().then(|| self.count_each(&starts, limit, &|| Instant::now() < end && go_on()))
        };
        let block = puzzles.len().div_ceil(rayon::current_num_threads()).clamp(MAX_SLOTS, BLOCK);
        let blocks: Vec<_> = puzzles.par_chunks(block).map(begin).collect::<Option<_>>()?;
        Some(blocks.into_iter().flatten().collect())
    }

    /// Counts on this thread, up to a `limit` of at least 1, until all are done or `go_on` says
    /// false. It is asked about every millisecond. A missing start is done, with no solution.
    pub(crate) fn count_each(
        &self,
        starts: &[Option<Start<'_>>],
        limit: u64,
        go_on: &dyn Fn() -> bool,
    ) -> Vec<Counting> {
        let mut counts = Vec::new();
        feed::count(self.backend, &mut counts, starts, limit, go_on);
        counts
    }

    /// Goes on with `counts` on the current rayon pool, earliest first, until all are done or `go_on`
    /// says false. It hears the running count of the earliest unfinished one every few milliseconds.
    pub(crate) fn finish_counts(
        &self,
        counts: &mut [Counting],
        limit: u64,
        go_on: &(dyn Fn(u64) -> bool + Sync),
    ) {
        threads::finish(self.backend, counts, limit, go_on);
    }
}
