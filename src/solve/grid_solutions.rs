//! The solutions of a grid, one at a time.

use std::fmt;
use std::iter::FusedIterator;

use super::rescue::Rescuable;
use super::search::{Purpose, Subtree};
use super::{Backend, wave};
use crate::board::Grid;
use crate::stop::{self, NEVER, Stop, Stoppable, Stopped, Until, unstopped};

/// The states that are searched side by side, each for one solution. The number is the same on
/// every backend, and so is the order of the solutions.
const WAVE: usize = 64;

/// The iterator of [`Grid::solutions`].
#[derive(Clone)]
#[must_use = "iterators are lazy"]
pub struct GridSolutions {
    /// The states that hold the solutions still to find. The last are searched next.
    waiting: Vec<Subtree<Grid>>,
    /// The last is given next.
    found: Vec<Grid>,
}

impl Grid {
    /// Each solution once, found as it is asked for. The order may change between releases.
    ///
    /// ```
    /// use gridmill::{Grid, Shape};
    ///
    /// assert_eq!(Grid::empty(Shape::of_size(4).unwrap()).solutions().count(), 288);
    /// ```
    pub fn solutions(&self) -> GridSolutions {
        let waiting = vec![Subtree { root: self.into(), doublings: 0 }];
        GridSolutions { waiting, found: Vec::new() }
    }
}

impl GridSolutions {
    pub(crate) fn advance(&mut self, stop: Stop<'_>) -> Result<Option<Grid>, Stopped> {
        while self.found.is_empty() && !self.waiting.is_empty() {
            stop::check(stop)?;
            self.search_a_wave(stop)?;
        }
        Ok(self.found.pop())
    }

    fn search_a_wave(&mut self, stop: Stop<'_>) -> Result<(), Stopped> {
        let (backend, kept) = (Backend::best(), self.waiting.len().saturating_sub(WAVE));
        let trees = &self.waiting[kept..];
        let mut results =
            wave::search(backend, trees[0].root.genre(), trees, Purpose::Solve { limit: 1 }, false);
        // While the lanes find solutions, the states on which they thrash can wait.
        if results.iter().all(|(verdict, _)| verdict.count == 0)
            && let Some((_, newest)) = results.iter_mut().rfind(|(_, left)| !left.is_empty())
        {
            Grid::revive(backend, newest, stop)?;
        }
        self.waiting.truncate(kept);
        for (verdict, left) in results {
            self.found.extend((verdict.count > 0).then_some(verdict.solution));
            self.waiting.extend(left);
        }
        Ok(())
    }
}

impl Iterator for GridSolutions {
    type Item = Grid;

    fn next(&mut self) -> Option<Grid> {
        unstopped(self.advance(NEVER))
    }
}

impl Stoppable for &mut GridSolutions {}

/// A stop loses no solution, though the work towards the next may be lost.
impl Iterator for Until<'_, &mut GridSolutions> {
    type Item = Result<Grid, Stopped>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_with(|solutions, stop| solutions.advance(stop))
    }
}

impl FusedIterator for GridSolutions {}

impl fmt::Debug for GridSolutions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GridSolutions").finish_non_exhaustive()
    }
}
