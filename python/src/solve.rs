//! Solving, a block of rows at a time.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::sync::atomic::Ordering;
use std::sync::mpsc;

use gridmill::{Goal, Grid, Outcome, Shape, Solver, Status, Stoppable};
use numpy::PyReadwriteArray1;
use pyo3::prelude::*;

use crate::cells::{self, BoardsOut};
use crate::puzzles::{Puzzles, Rows, bad_row};
use crate::workers::{Stop, Workers};

/// Enough to keep the lanes full, and few enough to stay in the cache from reading to writing.
const BLOCK: usize = 2048;

/// So many take less time than starting a thread, and the library solves them without its pool.
const FEW_ROWS: usize = 32;

thread_local! {
    /// One buffer for all the blocks of a worker.
    static OUTCOMES: Cell<Vec<Outcome>> = const { Cell::new(Vec::new()) };
}

/// The status of a row that holds no puzzle.
pub const INVALID: u8 = 4;

/// The place of a status in `_results.STATUSES`.
pub fn code(status: Status) -> u8 {
    match status {
        Status::Unique => 0,
        Status::Multiple => 1,
        Status::Solved => 2,
        Status::Unsolvable => 3,
        _ => unreachable!("{status} has no code"),
    }
}

/// The grids of the rows from `first` on, one for each code, as `convert` leaves them.
/// A row that holds none is an error,
/// unless there is somewhere to `report` it: then it is left out, and its code becomes [`INVALID`].
pub fn valid_boards<B>(
    rows: &dyn Rows,
    first: usize,
    codes: &mut [u8],
    report: Option<&mpsc::Sender<(usize, String)>>,
    convert: impl Fn(Grid) -> Option<B>,
) -> PyResult<Vec<B>> {
    let mut boards = Vec::with_capacity(codes.len());
    for (row, status) in (first..).zip(codes) {
        match (rows.get(row), report) {
            (Ok(grid), _) => boards.extend(convert(grid)),
            (Err(why), Some(report)) => {
                *status = INVALID;
                report.send((row, why)).ok();
            }
            (Err(why), None) => return Err(bad_row(row, &why)),
        }
    }
    Ok(boards)
}

/// Gives the reason for each invalid row, if `coerce` allows any.
#[pyfunction]
pub fn solve(
    py: Python<'_>,
    puzzles: Puzzles<'_>,
    first: bool,
    coerce: bool,
    workers: Workers,
    mut solutions: BoardsOut<'_>,
    mut codes: PyReadwriteArray1<'_, u8>,
) -> PyResult<BTreeMap<usize, String>> {
    let solver = Solver::new().goal(if first { Goal::First } else { Goal::Uniqueness });
    let (rows, shape) = (puzzles.rows(), puzzles.shape);
    let are_boards = shape == Shape::CLASSIC && !puzzles.has_rules;
    let (report, invalid) = mpsc::channel();
    let report = coerce.then_some(&report);
    // Threads that run out of variants should join the long searches of the others.
    let is_shared = puzzles.has_rules && rows.len() <= FEW_ROWS * workers.count().get();
    let size = if !is_shared && (shape.size() > 9 || puzzles.has_rules) {
        workers.block_size(rows.len(), BLOCK)
    } else {
        BLOCK
    };
    let solutions = solutions.as_slice_mut()?.chunks_mut(size * shape.cell_count());
    let mut blocks = solutions.zip(codes.as_slice_mut()?.chunks_mut(size)).enumerate();
    let solve_block = |(block, (solutions, codes)): (usize, (&mut [u8], &mut [u8])),
                       stop: &Stop| {
        // Boards spare 9x9 some copying, which would cost half as much as solving an easy puzzle.
        if are_boards {
            let boards = valid_boards(&*rows, block * size, codes, report, |grid| grid.to_board())?;
            let mut outcomes = OUTCOMES.take();
            solver.solve_into(&boards, &mut outcomes);
            put_outcomes(outcomes.iter().copied(), solutions, codes);
            OUTCOMES.set(outcomes);
        } else {
            let grids = valid_boards(&*rows, block * size, codes, report, Some)?;
            let outcomes = solver.until(|| stop.load(Ordering::Relaxed)).solve_batch(&grids);
            put_outcomes(outcomes.into_iter().flatten(), solutions, codes);
        }
        Ok(())
    };
    if are_boards && rows.len() <= FEW_ROWS {
        py.detach(|| blocks.try_for_each(|block| solve_block(block, &Stop::default())))?;
    } else if is_shared {
        workers.share(py, blocks, solve_block)?;
    } else {
        workers.run(py, blocks, solve_block)?;
    }
    Ok(invalid.try_iter().collect())
}

/// There is an outcome for each row of a block that is not [`INVALID`].
fn put_outcomes<B: Into<Grid>>(
    outcomes: impl Iterator<Item = Outcome<B>>,
    solutions: &mut [u8],
    codes: &mut [u8],
) {
    let places = solutions.chunks_mut(solutions.len() / codes.len()).zip(codes);
    for ((solution, status), outcome) in
        places.filter(|(_, status)| **status != INVALID).zip(outcomes)
    {
        *status = code(outcome.status);
        cells::put(outcome.solution.map(Into::into).as_ref(), solution);
    }
}
