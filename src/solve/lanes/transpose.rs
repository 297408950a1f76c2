//! Moves states between their stacks, a puzzle to a row, and the vectors, a puzzle to a lane.
//!
//! Eight cells go at a time. A vector is a run of 128-bit blocks, and shuffles within a block
//! are the cheap ones, so each block transposes an 8x8 square of its own:
//!
//! ```text
//!              block 0                block 1
//! vector 0     lane 0, cells 0..8     lane  8, cells 0..8          cell 0, lanes 0..16
//! vector 1     lane 1, cells 0..8     lane  9, cells 0..8    <=>   cell 1, lanes 0..16
//! ...
//! vector 7     lane 7, cells 0..8     lane 15, cells 0..8          cell 7, lanes 0..16
//! ```

use fearless_simd::prelude::*;
use fearless_simd::u16x8;

use super::state::{STATE_CELLS, State};
use super::vector::{MAX_LANES, Vector};

/// Fills `cells` from the states with the given indices, one for each lane.
#[inline(always)]
pub(super) fn load<V: Vector>(states: &[State], indices: &[usize], cells: &mut [V; STATE_CELLS]) {
    let simd = cells[0].token();
    let mut rows = [&states[0]; MAX_LANES];
    for (row, &index) in rows.iter_mut().zip(&indices[..V::LEN]) {
        *row = &states[index];
    }
    for (number, square) in cells.as_chunks_mut::<8>().0.iter_mut().enumerate() {
        let mut vectors = *square;
        for (row, vector) in vectors.iter_mut().enumerate() {
            *vector = V::from_blocks(
                #[inline(always)]
                |block| u16x8::from_slice(simd, &rows[block * 8 + row].0[number * 8..][..8]),
            );
        }
        *square = transpose(vectors);
    }
}

/// Writes `cells` over the states with the given indices.
#[inline(always)]
pub(super) fn store<V: Vector>(cells: &[V; STATE_CELLS], indices: &[usize], states: &mut [State]) {
    // Checked once here, so that the loop has no checks.
    for &index in &indices[..V::LEN] {
        assert!(index < states.len());
    }
    for (number, square) in cells.as_chunks::<8>().0.iter().enumerate() {
        for (row, vector) in transpose(*square).iter().enumerate() {
            for block in 0..V::LEN / 8 {
                let state = &mut states[indices[block * 8 + row]];
                vector.block(block).store_slice(&mut state.0[number * 8..][..8]);
            }
        }
    }
}

/// Three perfect shuffles of the eight rows transpose each block.
#[inline(always)]
fn transpose<V: Vector>(mut rows: [V; 8]) -> [V; 8] {
    for _ in 0..3 {
        let before = rows;
        for pair in 0..4 {
            (rows[2 * pair], rows[2 * pair + 1]) = before[pair].interleave_blocks(before[pair + 4]);
        }
    }
    rows
}
