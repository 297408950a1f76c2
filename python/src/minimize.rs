//! Removing the clues that puzzles can do without, a block of rows at a time.

use std::sync::atomic::Ordering;
use std::sync::mpsc;

use gridmill::{Minimizer, Status, Stoppable};
use numpy::PyReadwriteArray1;
use pyo3::prelude::*;

use crate::cells::{self, BoardsOut, ByRow};
use crate::generate::parse;
use crate::puzzles::Puzzles;
use crate::solve::{INVALID, code, valid_boards};
use crate::workers::Workers;

/// Lanes idle at the end of each block, and Ctrl-C waits for it.
const LARGEST_BLOCK: usize = 1024;

/// From `_calls.minimize`: the seed, the symmetry's name, and whether bad rows are allowed.
type Options = (u64, Option<String>, bool);

/// Gives the reason for each invalid row, if the options allow any. If some row has rules, it also gives
/// the text of each valid one.
#[pyfunction]
pub fn minimize(
    py: Python<'_>,
    puzzles: Puzzles<'_>,
    options: Options,
    workers: Workers,
    mut minimal: BoardsOut<'_>,
    mut solutions: BoardsOut<'_>,
    mut codes: PyReadwriteArray1<'_, u8>,
) -> PyResult<(ByRow, ByRow)> {
    let (seed, symmetry, coerce) = options;
    let minimizer =
        Minimizer::new(seed).symmetry(parse("symmetry", &symmetry)?.unwrap_or_default());
    let rows = puzzles.rows();
    let ((report, invalid), (keep, texts), has_rules) =
        (mpsc::channel(), mpsc::channel(), puzzles.has_rules);
    let (size, width) = (workers.block_size(rows.len(), LARGEST_BLOCK), puzzles.shape.cell_count());
    let minimal = minimal.as_slice_mut()?.chunks_mut(size * width);
    let solutions = solutions.as_slice_mut()?.chunks_mut(size * width);
    let blocks = minimal.zip(solutions).zip(codes.as_slice_mut()?.chunks_mut(size)).enumerate();
    workers.run(py, blocks, |(block, ((minimal, solutions), codes)), stop| {
        let boards = valid_boards(&*rows, block * size, codes, coerce.then_some(&report), Some)?;
        let places = minimal.chunks_mut(width).zip(solutions.chunks_mut(width)).zip(codes);
        let valid = (block * size..).zip(places).filter(|(_, (_, status))| **status != INVALID);
        let results = minimizer.until(|| stop.load(Ordering::Relaxed)).minimize_batch(&boards);
        let results = boards.iter().zip(results.unwrap_or_default());
        for ((row, ((puzzle, solution), status)), (given, result)) in valid.zip(results) {
            let made = result.as_ref().ok();
            let minimal = made.map_or(given, |made| &made.puzzle);
            if has_rules {
                keep.send((row, minimal.to_string())).ok();
            }
            cells::put(Some(minimal), puzzle);
            cells::put(made.map(|made| &made.solution), solution);
            *status = code(result.err().unwrap_or(Status::Unique));
        }
        Ok(())
    })?;
    Ok((invalid.try_iter().collect(), texts.try_iter().collect()))
}
