//! The measures of a puzzle that need no rating.

use std::sync::atomic::Ordering;

use gridmill::Board;
use numpy::PyReadwriteArray1;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::puzzles::{Puzzles, bad_row};
use crate::workers::Workers;

/// A hard puzzle takes milliseconds, so blocks are small.
const BLOCK: usize = 16;

/// Gives -1 for a puzzle that has not exactly one solution.
#[pyfunction]
pub fn measure(
    py: Python<'_>,
    puzzles: Puzzles<'_>,
    name: &str,
    workers: Workers,
    mut values: PyReadwriteArray1<'_, i64>,
) -> PyResult<()> {
    let measure = match name {
        "depth" => Board::trial_depth,
        "backdoor" => Board::backdoor_size,
        "automorphisms" => Board::automorphism_count,
        _ => return Err(PyValueError::new_err(format!("there is no measure {name:?}"))),
    };
    let rows = puzzles.rows();
    rows.require_all(py)?;
    workers.run(
        py,
        values.as_slice_mut()?.chunks_mut(BLOCK).enumerate(),
        |(block, values), stop| {
            let wanted = (block * BLOCK..).take_while(|_| !stop.load(Ordering::Relaxed));
            for (row, value) in wanted.zip(values) {
                *value = measure(&rows.board(row).map_err(|why| bad_row(row, &why))?)
                    .map_or(-1, |measured| measured as i64);
            }
            Ok(())
        },
    )
}
