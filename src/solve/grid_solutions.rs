//! The solutions of a grid, one at a time.

use std::fmt;
use std::iter::FusedIterator;
use std::task::Poll;

use super::rescue::Rescuable;
use super::search::{Feed, MAX_SLOTS, NEVER, Start, Stop, Stopped, Subtree, Verdict};
use super::{Backend, lanes};
use crate::board::Grid;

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
    /// Like [`next`](Iterator::next), but gives up with `Pending` once `stop` returns true. It is
    /// called every few milliseconds. No solution is lost, though the work towards the next may be.
    pub fn next_until(&mut self, stop: impl Fn() -> bool + Sync) -> Poll<Option<Grid>> {
        while self.found.is_empty() && !self.waiting.is_empty() {
            if stop() || self.search_a_wave(&stop).is_err() {
                return Poll::Pending;
            }
        }
        Poll::Ready(self.found.pop())
    }

    fn search_a_wave(&mut self, stop: Stop<'_>) -> Result<(), Stopped> {
        let kept = self.waiting.len().saturating_sub(WAVE);
        let trees = &self.waiting[kept..];
        let results = vec![Searched::default(); trees.len()];
        let mut wave = Wave { trees, started: 0, places: [0; MAX_SLOTS], results };
        lanes::run_grids(Backend::best(), trees[0].root.shape, 1, &mut wave, NEVER)?;
        let mut results = wave.results;
        // While the lanes find solutions, the states on which they thrash can wait.
        if results.iter().all(|result| result.solution.is_none())
            && let Some(newest) = results.iter_mut().rfind(|result| !result.left.is_empty())
        {
            Grid::revive(&mut newest.left, stop)?;
        }
        self.waiting.truncate(kept);
        for Searched { solution, left } in results {
            self.found.extend(solution);
            self.waiting.extend(left);
        }
        Ok(())
    }
}

impl Iterator for GridSolutions {
    type Item = Grid;

    fn next(&mut self) -> Option<Grid> {
        match self.next_until(NEVER) {
            Poll::Ready(next) => next,
            Poll::Pending => unreachable!("nothing stops the search"),
        }
    }
}

impl FusedIterator for GridSolutions {}

impl fmt::Debug for GridSolutions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GridSolutions").finish_non_exhaustive()
    }
}

struct Wave<'a> {
    trees: &'a [Subtree<Grid>],
    started: usize,
    /// For each slot, the place of its tree.
    places: [usize; MAX_SLOTS],
    results: Vec<Searched>,
}

#[derive(Clone, Default)]
struct Searched {
    solution: Option<Grid>,
    left: Vec<Subtree<Grid>>,
}

impl Feed<Grid> for Wave<'_> {
    fn start(&mut self, slot: usize) -> Option<Start<'_, Grid>> {
        let tree = self.trees.get(self.started)?;
        self.places[slot] = self.started;
        self.started += 1;
        Some(Start::Candidates(&tree.root))
    }

    fn unfinished(&mut self, slot: usize) -> Option<&mut Vec<Subtree<Grid>>> {
        Some(&mut self.results[self.places[slot]].left)
    }

    fn finish(&mut self, slot: usize, verdict: &Verdict<Grid>) {
        let solution = (verdict.count > 0).then(|| verdict.solution.clone());
        self.results[self.places[slot]].solution = solution;
    }
}
