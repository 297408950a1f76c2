//! Counting solutions, through the job that spreads one big tree over all lanes and threads.

use std::fmt::Write;
use std::num::NonZeroU64;
use std::sync::Arc;

use gridmill::Backend;
use gridmill::batch::{Format, Input, Job, Output};
use numpy::PyReadwriteArray1;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::puzzles::Puzzles;
use crate::workers::Workers;

/// The rows of one job, which reads them as text.
const BLOCK: usize = 1 << 18;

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
    let blocks = counts.as_slice_mut()?.chunks_mut(BLOCK).enumerate();
    // The job starts the threads.
    Workers::ONE.run(py, blocks, |(block, counts), stop| {
        let mut text = String::new();
        for row in (block * BLOCK..).take(counts.len()) {
            writeln!(text, "{}", rows.require(row)?).map_err(failure)?;
        }
        let mut written = Vec::new();
        Job::count(limit, Backend::default(), [Input::bytes("puzzles", text)])
            .format(Format::Lines)
            .threads(workers.count())
            .cancel_on(Arc::clone(stop))
            .run(Output::Stream(&mut written), |_| {})
            .map_err(failure)?;
        let mut lines = str::from_utf8(&written).map_err(failure)?.lines();
        for count in counts {
            let line = lines.next().unwrap_or_default();
            *count = line.trim_end_matches('+').parse().map_err(failure)?;
        }
        Ok(())
    })
}

fn failure(cause: impl std::error::Error) -> PyErr {
    PyRuntimeError::new_err(format!("cannot count: {cause}"))
}
