//! Solving and counting many puzzles, on all threads of the current rayon pool.

use std::num::NonZeroU64;

use rayon::prelude::*;

use super::count::Counter;
use super::search::CURRENT_POOL;
use super::{Engine, MAX_SLOTS, Outcome, Solver, Start};
use crate::board::{Board, Genre, Puzzle, Ruling, Sudoku, by_shape, with_kind};
use crate::parallel;
use crate::stop::{self, NEVER, Stop, Stoppable, Stopped, Until, unstopped};

/// The most puzzles that one thread takes from a batch at a time.
const BLOCK: usize = 2048;

/// How many of some puzzles one thread takes at a time. Lanes idle at the end of each block, but the
/// times of large grids and variants vary so much that even shares would leave threads idle.
pub(crate) fn block_len(genre: Genre, puzzles: usize) -> usize {
    let (blocks_for_a_thread, fewest) = match genre.shape.size() {
        _ if genre.ruling == Ruling::Own => (16, 1),
        ..=9 => (1, MAX_SLOTS),
        10..16 => (1, 1),
        _ => (4, 1),
    };
    puzzles.div_ceil(blocks_for_a_thread * rayon::current_num_threads()).clamp(fewest, BLOCK)
}

impl Solver {
    /// Solves puzzles on all threads of the current rayon pool, and gives the outcomes in order.
    ///
    /// ```
    /// use gridmill::{Board, Solver, Status};
    ///
    /// let clash: Board = format!("{:.<81}", "11").parse()?;
    /// let outcomes = Solver::new().solve_batch(&[Board::EMPTY, clash]);
    /// assert_eq!(outcomes[0].status, Status::Multiple);
    /// assert_eq!(outcomes[1].status, Status::Unsolvable);
    /// # Ok::<(), gridmill::ParseBoardError>(())
    /// ```
    pub fn solve_batch<P: Puzzle>(&self, puzzles: &[P]) -> Vec<Outcome<P>> {
        unstopped(self.until(NEVER).solve_batch(puzzles))
    }

    /// Like [`solve_batch`](Self::solve_batch), but replaces the contents of `outcomes`, so that
    /// one buffer serves many batches. Up to 64 puzzles are solved on this thread.
    ///
    /// ```
    /// use gridmill::{Board, Solver};
    ///
    /// let mut outcomes = Vec::new();
    /// for batch in [Board::EMPTY; 5].chunks(3) {
    ///     Solver::new().solve_into(batch, &mut outcomes);
    ///     assert_eq!(outcomes.len(), batch.len());
    /// }
    /// ```
    pub fn solve_into(&self, puzzles: &[Board], outcomes: &mut Vec<Outcome>) {
        unstopped(self.solve_alike(Genre::CLASSIC, puzzles, outcomes, NEVER));
    }

    /// Solves a stream of puzzles like [`solve_batch`](Self::solve_batch), in bounded memory.
    /// It takes some thousands from `puzzles` at a time.
    ///
    /// ```
    /// use gridmill::{Board, Solver, Status};
    ///
    /// let endless = std::iter::repeat(Board::EMPTY);
    /// let mut outcomes = Solver::new().solve_iter(endless);
    /// assert_eq!(outcomes.next().unwrap().status, Status::Multiple);
    /// ```
    pub fn solve_iter<I: IntoIterator<Item = Board>>(
        &self,
        puzzles: I,
    ) -> impl Iterator<Item = Outcome> + use<I> {
        let (solver, mut puzzles) = (*self, puzzles.into_iter().fuse());
        let mut batch = Vec::new();
        let next_batch = move || {
            batch.clear();
            batch.extend(puzzles.by_ref().take(4 * BLOCK * rayon::current_num_threads()));
            (!batch.is_empty()).then(|| solver.solve_batch(&batch))
        };
        std::iter::from_fn(next_batch).flatten()
    }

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
        unstopped(self.until(NEVER).count_batch(puzzles, limit))
    }

    fn solve_alike<P: Sudoku>(
        &self,
        genre: Genre,
        puzzles: &[P],
        outcomes: &mut Vec<Outcome<P>>,
        stop: Stop<'_>,
    ) -> Result<(), Stopped> {
        let solve = |(outcomes, puzzles): (&mut [Outcome<P>], &[P])| {
            stop::check(stop)?;
            with_kind!(genre, B => {
                let starts = puzzles.iter().map(|puzzle| Some(Start::Clues(B::view(puzzle))));
                self.solve_with(CURRENT_POOL, genre, starts, outcomes, stop)
            })
        };
        // Speculation has the threads to itself.
        if puzzles.len() <= MAX_SLOTS && genre.shape.size() <= 9 && !genre.is_variant()
            || self.engine == Engine::Speculate
        {
            outcomes.resize(puzzles.len(), Outcome::UNSOLVABLE);
            return outcomes.chunks_mut(BLOCK).zip(puzzles.chunks(BLOCK)).try_for_each(solve);
        }
        outcomes.truncate(puzzles.len());
        let (missing, block) = (puzzles.len() - outcomes.len(), block_len(genre, puzzles.len()));
        // In parallel, because touching fresh pages costs a third as much as an easy puzzle.
        outcomes.par_extend(rayon::iter::repeat_n(Outcome::UNSOLVABLE, missing));
        parallel::map(outcomes.chunks_mut(block).zip(puzzles.chunks(block)), solve)
            .into_iter()
            .collect()
    }
}

impl Stoppable for &Solver {}

impl Until<'_, &Solver> {
    /// [`Solver::solve_batch`], unless it is stopped.
    pub fn solve_batch<P: Puzzle>(&self, puzzles: &[P]) -> Result<Vec<Outcome<P>>, Stopped> {
        by_shape(puzzles, P::genre, |genre, puzzles| {
            let mut outcomes = Vec::new();
            self.inner.solve_alike(genre, puzzles, &mut outcomes, &self.stop).map(|()| outcomes)
        })
    }

    /// [`Solver::count_batch`], unless it is stopped.
    pub fn count_batch<P: Puzzle>(
        &self,
        puzzles: &[P],
        limit: NonZeroU64,
    ) -> Result<Vec<u64>, Stopped> {
        by_shape(puzzles, P::genre, |genre, puzzles| {
            let counter = Counter::new(self.inner.backend, genre, limit.get(), &self.stop);
            with_kind!(genre, B => counter.count_all::<B>(puzzles))
        })
    }
}
