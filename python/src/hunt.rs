//! Hunting for puzzles, until there are enough or the time is up.

use std::num::NonZeroU64;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use gridmill::{Board, Find, Grid, Hunter, Stoppable};
use pyo3::prelude::*;

use crate::generate::{exception, parse, rating_range};
use crate::puzzles::{Puzzles, bad_row};
use crate::workers::Workers;

/// The options of a hunt, from `_hunt.HuntOptions`. An open end of a range is `None`.
#[derive(FromPyObject)]
pub struct HuntOptions {
    n: usize,
    seed: u64,
    clues: Option<[Option<usize>; 2]>,
    rating: Option<[Option<String>; 2]>,
    pattern: Option<String>,
    nested: bool,
    per_walk: NonZeroU64,
    first_walk: u64,
    walk_step: NonZeroU64,
    time_limit: Option<f64>,
}

impl HuntOptions {
    fn hunter(&self) -> PyResult<Hunter> {
        let ratings = self.rating.as_ref().map(rating_range).transpose()?;
        let hunter = Hunter::new(self.seed).nested(self.nested);
        let closed = |[fewest, most]: [Option<usize>; 2]| fewest.unwrap_or(0)..=most.unwrap_or(81);
        let hunter = self.clues.map(closed).into_iter().fold(hunter, Hunter::clues);
        let hunter = ratings.into_iter().fold(hunter, Hunter::ratings);
        let hunter = parse("pattern", &self.pattern)?.into_iter().fold(hunter, Hunter::pattern);
        let hunter = hunter.per_walk(self.per_walk);
        Ok(hunter.walks(self.first_walk, self.walk_step))
    }
}

/// The cells of all puzzles, those of their solutions, their ratings and their walks, and the kind
/// of start.
type Columns = (Vec<u8>, Vec<u8>, Vec<f64>, Vec<u64>, &'static str);

#[pyfunction]
pub fn hunt(
    py: Python<'_>,
    options: HuntOptions,
    starts: Puzzles<'_>,
    workers: Workers,
) -> PyResult<Columns> {
    let (started, rows) = (Instant::now(), starts.rows());
    let board = |row| rows.require(row)?.to_board().ok_or_else(|| bad_row(row, "it is not 9x9"));
    let starts = (0..rows.len()).map(board).collect::<PyResult<Vec<_>>>()?;
    let hunter = options.hunter()?.starting_from(starts);
    let limit = options.time_limit.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let mut finds: Vec<Find> = Vec::new();
    workers.share(py, [&mut finds].into_iter(), |finds, stop| {
        let mut hunt = hunter.hunt().map_err(exception)?;
        let is_over = || {
            stop.load(Ordering::Relaxed) || limit.is_some_and(|limit| started.elapsed() >= limit)
        };
        finds.extend(hunt.until(is_over).flatten().take(options.n));
        Ok(())
    })?;
    let cells = |board: Board| Grid::from(board).cells().to_vec();
    Ok((
        finds.iter().flat_map(|find| cells(find.puzzle)).collect(),
        finds.iter().flat_map(|find| cells(find.solution)).collect(),
        finds.iter().map(|find| find.rating.to_f64()).collect(),
        finds.iter().map(|find| find.walk).collect(),
        hunter.kind_of_start(),
    ))
}
