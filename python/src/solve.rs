//! Solving, a block of rows at a time.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::sync::mpsc;

use gridmill::{Board, Goal, Outcome, Solver, Status};
use numpy::PyReadwriteArray1;
use pyo3::prelude::*;

use crate::cells::{self, BoardsOut, Cells};
use crate::puzzles::{Puzzles, Rows, bad_row};
use crate::workers::Workers;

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

/// The boards of the rows from `first` on, one for each code. A row that holds none is an error,
/// unless there is somewhere to `report` it: then it is left out, and its code becomes [`INVALID`].
pub fn valid_boards(
    rows: &dyn Rows,
    first: usize,
    codes: &mut [u8],
    report: Option<&mpsc::Sender<(usize, String)>>,
) -> PyResult<Vec<Board>> {
    let mut boards = Vec::with_capacity(codes.len());
    for (row, status) in (first..).zip(codes) {
        match (rows.get(row), report) {
            (Ok(board), _) => boards.push(board),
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
    let rows = puzzles.rows();
    let (report, invalid) = mpsc::channel();
    let solutions = cells::rows_of(&mut solutions)?.chunks_mut(BLOCK);
    let mut blocks = solutions.zip(codes.as_slice_mut()?.chunks_mut(BLOCK)).enumerate();
    let solve_block = |(block, (solutions, codes)): (usize, (&mut [Cells], &mut [u8]))| {
        let boards = valid_boards(&*rows, block * BLOCK, codes, coerce.then_some(&report))?;
        let valid = solutions.iter_mut().zip(codes).filter(|(_, status)| **status != INVALID);
        let mut outcomes = OUTCOMES.take();
        solver.solve_into(&boards, &mut outcomes);
        for ((solution, status), outcome) in valid.zip(&outcomes) {
            *solution = cells::from_board(outcome.solution.as_ref().unwrap_or(&Board::EMPTY));
            *status = code(outcome.status);
        }
        OUTCOMES.set(outcomes);
        Ok(())
    };
    if rows.len() <= FEW_ROWS {
        py.detach(|| blocks.try_for_each(solve_block))?;
    } else {
        workers.run(py, blocks, |block, _| solve_block(block))?;
    }
    Ok(invalid.try_iter().collect())
}
