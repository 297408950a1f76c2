//! The library's searches, on records of any shape, for as long as the job runs.

use super::monitor::Monitor;
use crate::board::{Board, Genre, Grid, Sudoku, by_shape, with_kind};
use crate::format::{Record, Searched};
use crate::generate::{Generated, Minimizer};
use crate::solve::{Crew, Outcome, Solutions, Solver, Status};
use crate::stop::{Stop, Stopped};

/// A method gives `None` if the job stopped before it was done.
#[derive(Clone, Copy)]
pub(super) struct Engines<'a> {
    /// That of all the records at hand, unless they have several.
    pub(super) genre: Option<Genre>,
    pub(super) monitor: &'a Monitor<'a>,
}

/// Gives a puzzle's next solution.
pub(super) type NextSolution = Box<dyn FnMut(Stop<'_>) -> Result<Option<Grid>, Stopped> + Send>;

impl Engines<'_> {
    /// Fills in an outcome for each item that is a puzzle. They are taken as lanes come free.
    #[inline]
    pub(super) fn solve<'r>(
        self,
        solver: Solver,
        records: impl Iterator<Item = Option<&'r Record>>,
        outcomes: &mut [Outcome<Grid>],
    ) -> Option<()> {
        let Some(genre) = self.genre else {
            return self.solve_mixed(solver, &Vec::from_iter(records), outcomes);
        };
        let crew: Crew<'_> = &|job| self.monitor.on_all_threads(job).is_ok();
        with_kind!(genre, B => {
            let starts = records.map(|record| B::start(record?));
            solver.solve_with(crew, genre, starts, outcomes, &|| self.monitor.is_stopping()).ok()
        })
    }

    fn solve_mixed(
        self,
        solver: Solver,
        records: &[Option<&Record>],
        outcomes: &mut [Outcome<Grid>],
    ) -> Option<()> {
        let genre_of =
            |record: &Option<&Record>| record.and_then(Record::genre).unwrap_or_default();
        let solved = by_shape(records, genre_of, |genre, records| {
            let (alike, mut outcomes) =
                (Self { genre: Some(genre), ..self }, vec![Outcome::UNSOLVABLE; records.len()]);
            alike
                .solve(solver, records.iter().copied(), &mut outcomes)
                .map(|()| outcomes)
                .ok_or(Stopped)
        });
        outcomes.iter_mut().zip(solved.ok()?).for_each(|(outcome, solved)| *outcome = solved);
        Some(())
    }

    /// `None` for an invalid record.
    pub(super) fn solutions(self, record: &Record) -> Option<NextSolution> {
        if let Some(start) = Board::start(record) {
            let mut solutions = Solutions::new(start);
            return Some(Box::new(move |_| Ok(solutions.next().map(Grid::from))));
        }
        let mut solutions = record.grid()?.solutions();
        Some(Box::new(move |stop| solutions.advance(stop)))
    }

    /// For each of some unique puzzles, the first cell whose clue follows from the others.
    pub(super) fn redundant_clues(self, puzzles: &[Grid]) -> Option<Vec<Option<usize>>> {
        Solver::new().redundant_clues(puzzles, &|| self.monitor.is_stopping()).ok()
    }

    /// A result for each puzzle of the blocks, which are taken as lanes come free.
    pub(super) fn minimize<'r>(
        self,
        minimizer: &Minimizer,
        blocks: impl Iterator<Item = &'r [Record]>,
    ) -> Option<Vec<Result<Generated<Grid>, Status>>> {
        let mut blocks =
            blocks.map(|records| Vec::from_iter(records.iter().filter_map(Record::grid)));
        let stop = || self.monitor.is_stopping();
        if let Some(genre) = self.genre {
            return minimizer.minimize_blocks(genre, &mut blocks, &stop).ok();
        }
        let of_genre = |genre, grids: &[&Grid]| {
            minimizer.minimize_blocks(genre, &mut [grids.to_vec()].into_iter(), &stop)
        };
        let results = blocks.map(|grids| by_shape(&grids, |grid| grid.genre(), of_genre).ok());
        Some(results.collect::<Option<Vec<_>>>()?.into_iter().flatten().collect())
    }
}
