//! Canonical forms and disguised copies.

use std::num::NonZeroUsize;

use gridmill::{Board, Transform};
use pyo3::prelude::*;

use crate::cells::{self, BoardsOut, Cells};
use crate::puzzles::Puzzles;
use crate::workers::Workers;

/// At most some tens of milliseconds, for the canonical forms of the most symmetric boards.
const BLOCK: usize = 256;

#[pyfunction]
pub fn canon(
    py: Python<'_>,
    puzzles: Puzzles<'_>,
    workers: Workers,
    forms: BoardsOut<'_>,
) -> PyResult<()> {
    let rows = puzzles.rows();
    fill(py, workers, forms, |row| Ok(rows.require(row)?.canonical()))
}

#[pyfunction]
pub fn augment(
    py: Python<'_>,
    puzzles: Puzzles<'_>,
    copies: NonZeroUsize,
    seed: u64,
    start: u64,
    workers: Workers,
    images: BoardsOut<'_>,
) -> PyResult<()> {
    let rows = puzzles.rows();
    fill(py, workers, images, |image| {
        let (row, copy) = (image / copies, image % copies);
        Ok(Transform::seeded(seed, start + row as u64, copy as u64).apply(&rows.require(row)?))
    })
}

fn fill(
    py: Python<'_>,
    workers: Workers,
    mut out: BoardsOut<'_>,
    board: impl Fn(usize) -> PyResult<Board> + Sync,
) -> PyResult<()> {
    let fill_block = |block: usize, out: &mut [Cells]| {
        for (index, cells) in (block * BLOCK..).zip(out) {
            *cells = cells::from_board(&board(index)?);
        }
        Ok(())
    };
    let out = cells::rows_of(&mut out)?;
    // A data loader asks for a few rows at a time, which take less than starting a thread.
    if out.len() <= BLOCK {
        return py.detach(|| fill_block(0, out));
    }
    workers.run(py, out.chunks_mut(BLOCK).enumerate(), |(block, out), _| fill_block(block, out))
}
