//! Canonical forms and disguised copies.

use std::num::NonZeroUsize;

use gridmill::{Grid, GridTransform, Shape, Transform};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::cells::BoardsOut;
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
    refuse_rules(&puzzles, "canon")?;
    let rows = puzzles.rows();
    let size = puzzles.shape.size();
    let refusal =
        || format!("canon works on 4x4, 6x6 and 9x9 puzzles only, and these are {size}x{size}");
    fill(py, workers, forms, puzzles.shape, |row| {
        rows.require(row)?.canonical().ok_or_else(|| PyValueError::new_err(refusal()))
    })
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
    refuse_rules(&puzzles, "augment")?;
    let (rows, shape) = (puzzles.rows(), puzzles.shape);
    fill(py, workers, images, shape, |image| {
        let (row, copy) = (image / copies, image % copies);
        let (grid, record, copy) = (rows.require(row)?, start + row as u64, copy as u64);
        Ok(match grid.to_board() {
            Some(board) => Transform::seeded(seed, record, copy).apply(&board).into(),
            None => GridTransform::seeded(shape, seed, record, copy).apply(&grid),
        })
    })
}

fn refuse_rules(puzzles: &Puzzles<'_>, call: &str) -> PyResult<()> {
    if puzzles.has_rules || !Shape::SIZES.contains(&puzzles.shape.size()) {
        return Err(PyValueError::new_err(format!(
            "{call} relies on the rules of classic Sudoku, and would be wrong for a variant"
        )));
    }
    Ok(())
}

fn fill(
    py: Python<'_>,
    workers: Workers,
    mut out: BoardsOut<'_>,
    shape: Shape,
    grid: impl Fn(usize) -> PyResult<Grid> + Sync,
) -> PyResult<()> {
    let width = shape.cell_count();
    let fill_block = |block: usize, out: &mut [u8]| {
        for (index, cells) in (block * BLOCK..).zip(out.chunks_mut(width)) {
            cells.copy_from_slice(grid(index)?.cells());
        }
        Ok(())
    };
    let out = out.as_slice_mut()?;
    // A data loader asks for a few rows at a time, which take less than starting a thread.
    if out.len() <= BLOCK * width {
        return py.detach(|| fill_block(0, out));
    }
    workers.run(py, out.chunks_mut(BLOCK * width).enumerate(), |(block, out), _| {
        fill_block(block, out)
    })
}
