//! Counts solutions, with all lanes and all threads busy whatever the sizes of the trees.

mod counting;
mod feed;
mod threads;

use std::num::NonZeroU64;
use std::time::{Duration, Instant};

use rayon::prelude::*;

pub(crate) use counting::Counting;
pub(crate) use feed::Counter;

use super::{BLOCK, MAX_SLOTS, Solvable, Solver, Start, Stop, latched};
use crate::board::{Puzzle, Shape};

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
    pub fn count_batch<P: Puzzle>(&self, puzzles: &[P], limit: NonZeroU64) -> Vec<u64> {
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
    pub fn count_batch_until<P: Puzzle>(
        &self,
        puzzles: &[P],
        limit: NonZeroU64,
        stop: impl Fn() -> bool + Sync,
    ) -> Option<Vec<u64>> {
        let (limit, stop) = (limit.get(), latched(stop));
        P::by_shape(
            puzzles,
            |boards| self.counter(Shape::CLASSIC, limit, &stop).count_all(boards, &stop),
            |shape, grids| self.counter(shape, limit, &stop).count_all(grids, &stop),
        )
    }

    /// Counts puzzles of one shape, up to a `limit` of at least 1. Only `stop` can end a long proof.
    pub(crate) fn counter<'a, B: Solvable>(
        &self,
        shape: Shape,
        limit: u64,
        stop: Stop<'a>,
    ) -> Counter<'a, B> {
        Counter::new(self.backend, shape, limit, stop)
    }
}

impl<B: Solvable> Counter<'_, B> {
    /// `stop` must go on saying true once it has.
    fn count_all(&self, puzzles: &[B], stop: Stop<'_>) -> Option<Vec<u64>> {
        let mut found = Vec::with_capacity(puzzles.len());
        for puzzles in puzzles.chunks(BLOCKS_AT_A_TIME * BLOCK * rayon::current_num_threads()) {
            let mut counts = self.begin_counts(puzzles, stop)?;
            self.finish_counts(&mut counts, &|_| !stop());
            if !counts.iter().all(Counting::is_done) {
                return None;
            }
            found.extend(counts.iter().map(Counting::found));
        }
        Some(found)
    }

    /// Counts blocks of puzzles side by side, each as far as it gets in a short time.
    fn begin_counts(&self, puzzles: &[B], stop: Stop<'_>) -> Option<Vec<Counting<B>>> {
        let begin = |puzzles: &[B]| {
            let starts: Vec<_> = puzzles.iter().map(|puzzle| Some(Start::Clues(puzzle))).collect();
            let end = Instant::now() + TIME_ALONE;
            (!stop()).then(|| self.count_each(&starts, &|| Instant::now() < end && !stop()))
        };
        let block = puzzles.len().div_ceil(rayon::current_num_threads()).clamp(MAX_SLOTS, BLOCK);
        let blocks: Vec<_> = puzzles.par_chunks(block).map(begin).collect::<Option<_>>()?;
        Some(blocks.into_iter().flatten().collect())
    }

    /// Counts on this thread, until all are done or `go_on` says false. It is asked about every
    /// millisecond. A missing start is done, with no solution.
    pub(crate) fn count_each(
        &self,
        starts: &[Option<Start<'_, B>>],
        go_on: &dyn Fn() -> bool,
    ) -> Vec<Counting<B>> {
        let mut counts = Vec::new();
        self.count(&mut counts, starts, go_on);
        counts
    }
}
