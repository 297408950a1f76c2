//! Counting solutions.

use std::num::NonZeroU64;
use std::sync::atomic::Ordering;

use gridmill::{Grid, Solver, Stoppable};
use numpy::PyReadwriteArray1;
use pyo3::prelude::*;

use crate::puzzles::Puzzles;
use crate::workers::Workers;

/// The rows that are held as boards at once.
const BLOCK: usize = 1 << 16;

/// So many are counted, for a single puzzle, in less time than threads take to start.
const FEW_SOLUTIONS: u64 = 64;

#[pyfunction]
pub fn count(
    py: Python<'_>,
    puzzles: Puzzles<'_>,
    limit: Option<NonZeroU64>,
    workers: Workers,
    mut counts: PyReadwriteArray1<'_, i64>,
) -> PyResult<()> {
    let (rows, limit) = (puzzles.rows(), limit.unwrap_or(NonZeroU64::MAX));
    rows.require_all(py)?;
    let counts = counts.as_slice_mut()?;
    if let [only] = counts
        && let (Ok(board), most) = (rows.board(0), limit.get().min(FEW_SOLUTIONS))
        && let found = py.detach(|| board.solutions().take(most as usize).count() as u64)
        && (found < most || most == limit.get())
    {
        *only = found as i64;
        return Ok(());
    }
    let blocks = counts.chunks_mut(BLOCK).enumerate();
    // One big tree has to spread over the threads, so they share each block.
    workers.share(py, blocks, |(block, counts), stop| {
        let boards = (block * BLOCK..).take(counts.len()).map(|row| rows.require(row));
        let boards = boards.collect::<PyResult<Vec<Grid>>>()?;
        let found =
            Solver::new().until(|| stop.load(Ordering::Relaxed)).count_batch(&boards, limit);
        for (count, found) in counts.iter_mut().zip(found.unwrap_or_default()) {
            *count = found.try_into().unwrap_or(i64::MAX);
        }
        Ok(())
    })
}
