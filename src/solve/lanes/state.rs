//! One puzzle's candidates, laid out for vector loads, and conversions from and to a puzzle.

use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u16x8};

use super::layout::{Array, BoxLayout, padded_len};
use crate::board::{ANY_DIGIT, Board, Candidates, Grid, GridCandidates, Rules, Shape, Sudoku};
use crate::solve::search::{Start, Subtree};
use crate::solve::vector::{Lane, look_up};

/// A candidate mask for each cell, in reading order. After the last cell come the
/// [doublings](Subtree::doublings).
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct State<M: Lane, L: BoxLayout>(pub(super) L::Cells<M>);

impl<M: Lane, L: BoxLayout> State<M, L> {
    #[inline(always)]
    pub(super) fn blank() -> Self {
        Self(L::Cells::of(M::default()))
    }

    #[inline(always)]
    pub(super) fn masks(&self, shape: Shape) -> &[M] {
        &self.0.as_ref()[..shape.cell_count()]
    }

    #[inline(always)]
    pub(super) fn reset<B: Loadable<M>>(
        &mut self,
        simd: impl Simd,
        shape: Shape,
        start: Start<'_, B>,
    ) {
        self.0[shape.cell_count()] = M::default();
        B::load(simd, shape, start, &mut self.0.as_mut()[..shape.cell_count()]);
    }

    /// Copies only the part of the array that is in use.
    #[inline(always)]
    pub(super) fn copy_from(&mut self, shape: Shape, other: &Self) {
        let len = padded_len(shape);
        self.0.as_mut()[..len].copy_from_slice(&other.0.as_ref()[..len]);
    }

    #[inline(always)]
    pub(super) fn doublings(&self, shape: Shape) -> u16 {
        self.0[shape.cell_count()].into() as u16
    }

    #[inline(always)]
    pub(super) fn subtree<B: Loadable<M>>(
        &self,
        shape: Shape,
        rules: &Option<Arc<Rules>>,
    ) -> Subtree<B> {
        Subtree {
            root: B::unload(shape, self.masks(shape), rules),
            doublings: self.doublings(shape),
        }
    }
}

/// A kind of puzzle that goes into lanes of type `M`. Each slice has a mask for each cell.
pub(super) trait Loadable<M>: Sudoku {
    const MAY_HAVE_RULES: bool;

    fn load(simd: impl Simd, shape: Shape, start: Start<'_, Self>, masks: &mut [M]);

    fn unload(shape: Shape, masks: &[M], rules: &Option<Arc<Rules>>) -> Self::Candidates;
}

impl<M: Lane> Loadable<M> for Grid {
    const MAY_HAVE_RULES: bool = true;

    #[inline(always)]
    fn load(_: impl Simd, shape: Shape, start: Start<'_, Self>, masks: &mut [M]) {
        // Cut to a length that may be a constant, so that the loops need no remainder.
        let len = masks.len();
        match start {
            Start::Candidates(candidates) => {
                for (mask, &wide) in masks.iter_mut().zip(&candidates.masks[..len]) {
                    *mask = M::truncating(wide);
                }
            }
            Start::Clues(grid) => {
                for (mask, &value) in masks.iter_mut().zip(&grid.cells()[..len]) {
                    *mask = M::truncating(shape.mask_of(value));
                }
            }
        }
    }

    #[inline(always)]
    fn unload(shape: Shape, masks: &[M], rules: &Option<Arc<Rules>>) -> GridCandidates {
        GridCandidates {
            shape,
            masks: masks.iter().map(|&mask| mask.into()).collect(),
            rules: rules.clone(),
        }
    }
}

/// A board's cells are converted in runs of sixteen. That leaves this one, which is done alone.
const LAST: usize = 80;

/// The low and the high byte of the mask, for each value of a board's cell.
const MASK_BYTES: [[u8; 16]; 2] = {
    let mut bytes = [[0; 16]; 2];
    let mut value = 0;
    while value <= 9 {
        let mask = if value == 0 { ANY_DIGIT } else { 1 << (value - 1) };
        [bytes[0][value], bytes[1][value]] = mask.to_le_bytes();
        value += 1;
    }
    bytes
};

impl Loadable<u16> for Board {
    const MAY_HAVE_RULES: bool = false;

    #[inline(always)]
    fn load(simd: impl Simd, _: Shape, start: Start<'_>, masks: &mut [u16]) {
        match start {
            Start::Candidates(candidates) => masks.copy_from_slice(&candidates.0),
            Start::Clues(board) => {
                let last = usize::from(board.0[LAST] & 0xf);
                masks[LAST] = u16::from_le_bytes([MASK_BYTES[0][last], MASK_BYTES[1][last]]);
                for first in (0..LAST).step_by(16) {
                    let values = u8x16::from_slice(simd, &board.0[first..][..16]);
                    let low = look_up(MASK_BYTES[0], values);
                    let (front, back) = low.interleave(look_up(MASK_BYTES[1], values));
                    for (offset, bytes) in [(0, front), (8, back)] {
                        let run: u16x8<_> = bytes.bitcast();
                        let run = if cfg!(target_endian = "big") { run.swap_bytes() } else { run };
                        run.store_slice(&mut masks[first + offset..][..8]);
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn unload(_: Shape, masks: &[u16], _: &Option<Arc<Rules>>) -> Candidates {
        Candidates(std::array::from_fn(|cell| masks[cell]))
    }
}
