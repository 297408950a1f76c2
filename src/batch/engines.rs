//! The library's searches, on grids of the run's shape.
//!
//! 9x9 has code of its own, on [`Board`]. The choice is made here, so that a task is written once.

use std::cell::LazyCell;
use std::task::Poll;

use super::monitor::Monitor;
use crate::board::{Board, Grid, Location, Shape};
use crate::format::{Record, Searched};
use crate::generate::{Generated, Minimizer};
use crate::solve::{Outcome, Solutions, Solver, Status};
use crate::symmetry::{GridTransform, Transform};

/// A method gives `None` if the job stopped before it was done.
#[derive(Clone, Copy)]
pub(super) struct Engines<'a> {
    /// The shape of every grid in the run.
    pub(super) shape: Shape,
    pub(super) monitor: &'a Monitor<'a>,
}

/// Gives a puzzle's next solution, or `Pending` if the stop function passed to it returns true.
pub(super) type NextSolution =
    Box<dyn FnMut(&(dyn Fn() -> bool + Sync)) -> Poll<Option<Grid>> + Send>;

impl Engines<'_> {
    pub(super) fn is_classic(self) -> bool {
        self.shape == Shape::CLASSIC
    }

    /// Fills in an outcome for each item that is a puzzle. They are taken as lanes come free.
    #[inline]
    pub(super) fn solve<'r>(
        self,
        solver: Solver,
        records: impl Iterator<Item = Option<&'r Record>>,
        outcomes: &mut [Outcome<Grid>],
    ) -> Option<()> {
        if self.is_classic() {
            solver.solve_starts(records.map(|record| Board::start(record?)), outcomes);
            return Some(());
        }
        let (grids, stop) = (records.map(|record| record?.grid()), || self.monitor.is_stopping());
        solver.solve_each_grid(self.shape, grids, outcomes, &stop).then_some(())
    }

    /// `None` for an invalid record.
    pub(super) fn solutions(self, record: &Record) -> Option<NextSolution> {
        if self.is_classic() {
            let mut solutions = Solutions::new(Board::start(record)?);
            return Some(Box::new(move |_| Poll::Ready(solutions.next().map(Grid::from))));
        }
        let mut solutions = record.grid()?.solutions();
        Some(Box::new(move |stop| solutions.next_until(stop)))
    }

    /// For each of some unique puzzles, the first cell whose clue follows from the others.
    pub(super) fn redundant_clues(self, puzzles: &[Grid]) -> Option<Vec<Option<usize>>> {
        if self.is_classic() {
            let locations = Solver::new().redundant_clues(&boards(puzzles)).into_iter();
            return Some(locations.map(|location| location.map(Location::index)).collect());
        }
        Solver::new().redundant_grid_clues(self.shape, puzzles, &|| self.monitor.is_stopping())
    }

    /// A result for each puzzle of the blocks, which are taken as lanes come free.
    pub(super) fn minimize<'r>(
        self,
        minimizer: &Minimizer,
        blocks: impl Iterator<Item = &'r [Record]>,
    ) -> Option<Vec<Result<Generated<Grid>, Status>>> {
        let blocks = blocks.map(|records| records.iter().filter_map(Record::grid));
        if self.is_classic() {
            let results = minimizer.minimize_blocks(blocks.map(boards)).into_iter();
            return Some(results.map(|result| result.map(Generated::into_grids)).collect());
        }
        let blocks = blocks.map(|grids| grids.cloned().collect());
        minimizer.minimize_grid_blocks(self.shape, blocks, &|| self.monitor.is_stopping())
    }

    /// What makes a copy of a record's puzzle, and of its solution.
    #[inline]
    pub(super) fn transform(self, seed: u64, record: u64, copy: u64) -> impl Fn(&Grid) -> Grid {
        let of_boards = self.is_classic().then(|| Transform::seeded(seed, record, copy));
        let shape = self.shape;
        let of_grids = LazyCell::new(move || GridTransform::seeded(shape, seed, record, copy));
        move |grid| match of_boards.as_ref().zip(grid.as_board()) {
            Some((transform, board)) => transform.apply(board).into(),
            None => of_grids.apply(grid),
        }
    }
}

fn boards<'g>(grids: impl IntoIterator<Item = &'g Grid>) -> Vec<Board> {
    grids.into_iter().filter_map(Grid::to_board).collect()
}
