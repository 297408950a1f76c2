//! Counting solutions, and estimating their number.

use std::num::NonZeroU64;
use std::sync::atomic::Ordering;

use gridmill::{Estimator, Grid, Solver, Stoppable};
use numpy::PyReadwriteArray1;
use pyo3::exceptions::PyValueError;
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

/// Fills in the estimate and the two ends of its interval for each row, and the place of its status in
/// `_count.STATUSES`.
#[pyfunction]
pub fn estimate(
    py: Python<'_>,
    puzzles: Puzzles<'_>,
    seed: u64,
    precision: f64,
    workers: Workers,
    mut figures: PyReadwriteArray1<'_, f64>,
    mut codes: PyReadwriteArray1<'_, u8>,
) -> PyResult<()> {
    if !Estimator::PRECISIONS.contains(&precision) {
        let (least, most) = Estimator::PRECISIONS.into_inner();
        return Err(PyValueError::new_err(format!("precision must be from {least} to {most}")));
    }
    let (rows, estimator) = (puzzles.rows(), Estimator::new().seed(seed).precision(precision));
    rows.require_all(py)?;
    let places = figures.as_slice_mut()?.chunks_mut(3).zip(codes.as_slice_mut()?).enumerate();
    workers.share(py, places, |(row, (figures, code)), stop| {
        let stoppable = estimator.until(|| stop.load(Ordering::Relaxed));
        if let Ok(estimate) = stoppable.estimate(&rows.require(row)?) {
            figures.copy_from_slice(&estimate.figures());
            *code = u8::from(!estimate.is_exact()) + u8::from(!estimate.is_precise());
        }
        Ok(())
    })
}
