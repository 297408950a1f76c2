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

use super::lane::Lane;
use super::state::STATE_CELLS;
use super::vector::Vector;
use crate::solve::search::MAX_LANES;

/// Fills `cells` from the top state of each lane.
#[inline(always)]
pub(super) fn load<V: Vector>(lanes: &[Lane], cells: &mut [V; STATE_CELLS]) {
    let simd = cells[0].token();
    let mut states = [lanes[0].top(); MAX_LANES];
    for (state, lane) in states.iter_mut().zip(&lanes[..V::LEN]) {
        *state = lane.top();
    }
    for (number, square) in cells.as_chunks_mut::<8>().0.iter_mut().enumerate() {
        let mut rows = *square;
        for (row, vector) in rows.iter_mut().enumerate() {
            *vector = V::from_blocks(
                #[inline(always)]
                |block| u16x8::from_slice(simd, &states[block * 8 + row].0[number * 8..][..8]),
            );
        }
        *square = transpose(rows);
    }
}

/// Writes `cells` over the top state of each lane.
#[inline(always)]
pub(super) fn store<V: Vector>(cells: &[V; STATE_CELLS], lanes: &mut [Lane]) {
    let mut states = [const { None }; MAX_LANES];
    for (state, lane) in states.iter_mut().zip(&mut lanes[..V::LEN]) {
        *state = Some(lane.top_mut());
    }
    for (number, square) in cells.as_chunks::<8>().0.iter().enumerate() {
        for (row, vector) in transpose(*square).iter().enumerate() {
            for block in 0..V::LEN / 8 {
                if let Some(state) = &mut states[block * 8 + row] {
                    vector.block(block).store_slice(&mut state.0[number * 8..][..8]);
                }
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
