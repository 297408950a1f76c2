//! The library's searches, on grids of any shape.
//!
//! 9x9 has code of its own, on [`Board`]. The choice is made here, so that a task is written once.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};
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
    /// That of all the records at hand, unless they have several.
    pub(super) shape: Option<Shape>,
    pub(super) monitor: &'a Monitor<'a>,
}

/// Gives a puzzle's next solution, or `Pending` if the stop function passed to it returns true.
pub(super) type NextSolution =
    Box<dyn FnMut(&(dyn Fn() -> bool + Sync)) -> Poll<Option<Grid>> + Send>;

impl Engines<'_> {
    /// Fills in an outcome for each item that is a puzzle. They are taken as lanes come free.
    #[inline]
    pub(super) fn solve<'r>(
        self,
        solver: Solver,
        records: impl Iterator<Item = Option<&'r Record>>,
        outcomes: &mut [Outcome<Grid>],
    ) -> Option<()> {
        let stop = || self.monitor.is_stopping();
        match self.shape {
            Some(Shape::CLASSIC) => {
                solver.solve_starts(records.map(|record| Board::start(record?)), outcomes);
                Some(())
            }
            Some(shape) => solver
                .solve_each_grid(shape, records.map(|record| record?.grid()), outcomes, &stop)
                .then_some(()),
            None => self.solve_mixed(solver, &Vec::from_iter(records), outcomes),
        }
    }

    fn solve_mixed(
        self,
        solver: Solver,
        records: &[Option<&Record>],
        outcomes: &mut [Outcome<Grid>],
    ) -> Option<()> {
        let shape_of =
            |record: &Option<&Record>| record.and_then(Record::shape).unwrap_or_default();
        let solved = self.by_shape(records, shape_of, |engines, records| {
            let mut outcomes = vec![Outcome::UNSOLVABLE; records.len()];
            engines.solve(solver, records.into_iter().copied(), &mut outcomes).map(|()| outcomes)
        })?;
        outcomes.iter_mut().zip(solved).for_each(|(outcome, solved)| *outcome = solved);
        Some(())
    }

    /// Gives `search` the items of each shape in turn, and puts its results in the order of the items.
    fn by_shape<'i, I, T>(
        self,
        items: &'i [I],
        shape_of: impl Fn(&I) -> Shape,
        search: impl Fn(Self, Vec<&'i I>) -> Option<Vec<T>>,
    ) -> Option<Vec<T>> {
        let mut results = BTreeMap::new();
        for shape in BTreeSet::from_iter(items.iter().map(&shape_of)) {
            let own = items.iter().filter(|item| shape_of(item) == shape).collect();
            results.insert(shape, search(Self { shape: Some(shape), ..self }, own)?.into_iter());
        }
        items.iter().map(|item| results.get_mut(&shape_of(item))?.next()).collect()
    }

    /// `None` for an invalid record.
    pub(super) fn solutions(self, record: &Record) -> Option<NextSolution> {
        if let Some(start) = Board::start(record) {
            let mut solutions = Solutions::new(start);
            return Some(Box::new(move |_| Poll::Ready(solutions.next().map(Grid::from))));
        }
        let mut solutions = record.grid()?.solutions();
        Some(Box::new(move |stop| solutions.next_until(stop)))
    }

    /// For each of some unique puzzles, the first cell whose clue follows from the others.
    pub(super) fn redundant_clues(self, puzzles: &[Grid]) -> Option<Vec<Option<usize>>> {
        match self.shape {
            Some(Shape::CLASSIC) => {
                let locations = Solver::new().redundant_clues(&boards(puzzles)).into_iter();
                Some(locations.map(|location| location.map(Location::index)).collect())
            }
            Some(shape) => {
                Solver::new().redundant_grid_clues(shape, puzzles, &|| self.monitor.is_stopping())
            }
            None => self.by_shape(puzzles, Grid::shape, |engines, own| {
                engines.redundant_clues(&Vec::from_iter(own.into_iter().cloned()))
            }),
        }
    }

    /// A result for each puzzle of the blocks, which are taken as lanes come free.
    pub(super) fn minimize<'r>(
        self,
        minimizer: &Minimizer,
        blocks: impl Iterator<Item = &'r [Record]>,
    ) -> Option<Vec<Result<Generated<Grid>, Status>>> {
        let mut blocks =
            blocks.map(|records| Vec::from_iter(records.iter().filter_map(Record::grid)));
        let minimize =
            |engines: Self, blocks: &mut dyn Iterator<Item = Vec<&Grid>>| match engines.shape? {
                Shape::CLASSIC => {
                    let results = minimizer.minimize_blocks(blocks.map(boards)).into_iter();
                    Some(results.map(|result| result.map(|made| made.map(Grid::from))).collect())
                }
                shape => {
                    let blocks = blocks.map(|grids| grids.into_iter().cloned().collect());
                    minimizer.minimize_grid_blocks(shape, blocks, &|| self.monitor.is_stopping())
                }
            };
        if self.shape.is_some() {
            return minimize(self, &mut blocks);
        }
        let of_block = |grids: Vec<&Grid>| {
            self.by_shape(
                &grids,
                |grid| grid.shape(),
                |engines, own| {
                    minimize(engines, &mut [own.into_iter().copied().collect()].into_iter())
                },
            )
        };
        Some(blocks.map(of_block).collect::<Option<Vec<_>>>()?.into_iter().flatten().collect())
    }
}

/// What makes a copy of a record's puzzle, and of its solution.
#[inline]
pub(super) fn transform(shape: Shape, seed: u64, record: u64, copy: u64) -> impl Fn(&Grid) -> Grid {
    let of_boards = (shape == Shape::CLASSIC).then(|| Transform::seeded(seed, record, copy));
    let of_grids = LazyCell::new(move || GridTransform::seeded(shape, seed, record, copy));
    move |grid| match of_boards.as_ref().zip(grid.as_board()) {
        Some((transform, board)) => transform.apply(board).into(),
        None => of_grids.apply(grid),
    }
}

fn boards<'g>(grids: impl IntoIterator<Item = &'g Grid>) -> Vec<Board> {
    grids.into_iter().filter_map(Grid::to_board).collect()
}
