//! Moves states between their stacks, a puzzle to a row, and the vectors, a puzzle to a lane.
//!
//! Eight cells go at a time.

use super::layout::{BoxLayout, padded_len};
use super::state::State;
use crate::solve::vector::{MAX_LANES, Vector};

/// Fills `cells` from the states with the given indices, one for each lane.
#[inline(always)]
pub(super) fn load<V: Vector, L: BoxLayout>(
    layout: L,
    states: &[State<V::Element, L>],
    indices: &[usize],
    cells: &mut L::Cells<V>,
) {
    let simd = cells[0].token();
    let mut rows = [&states[0]; MAX_LANES];
    for (row, &index) in rows.iter_mut().zip(&indices[..V::LEN]) {
        *row = &states[index];
    }
    let squares = cells.as_mut()[..padded_len(layout.shape())].as_chunks_mut::<8>().0;
    for (number, square) in squares.iter_mut().enumerate() {
        *square = V::from_rows(
            simd,
            #[inline(always)]
            |lane| &rows[lane].0.as_ref()[number * 8..][..8],
        );
    }
}

/// Writes `cells` over the states with the given indices.
#[inline(always)]
pub(super) fn store<V: Vector, L: BoxLayout>(
    layout: L,
    cells: &L::Cells<V>,
    indices: &[usize],
    states: &mut [State<V::Element, L>],
) {
    // Copied and checked once here, so that the loop has no checks.
    let mut rows = [0; MAX_LANES];
    for (row, &index) in rows.iter_mut().zip(&indices[..V::LEN]) {
        assert!(index < states.len());
        *row = index;
    }
    let squares = cells.as_ref()[..padded_len(layout.shape())].as_chunks::<8>().0;
    for (number, square) in squares.iter().enumerate() {
        V::to_rows(
            square,
            #[inline(always)]
            |lane, row| states[rows[lane]].0.as_mut()[number * 8..][..8].copy_from_slice(&row),
        );
    }
}
