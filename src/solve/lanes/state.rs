//! One puzzle's candidates, laid out for vector loads, and the way there from a puzzle and back.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u16x8, u16x16};

use super::layout::{Array, Layout, padded_len};
use super::vector::Lane;
use crate::board::{ANY_DIGIT, Board, Candidates, Grid, GridCandidates, Shape, Sudoku};
use crate::solve::search::{Start, Subtree};

/// A candidate mask for each cell, in reading order. After the last cell come the
/// [doublings](Subtree::doublings).
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct State<M: Lane, L: Layout>(pub(super) L::Cells<M>);

impl<M: Lane, L: Layout> State<M, L> {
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
        B::load(simd, start, &mut self.0.as_mut()[..shape.cell_count()]);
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
    pub(super) fn subtree<B: Loadable<M>>(&self, shape: Shape) -> Subtree<B> {
        Subtree { root: B::unload(shape, self.masks(shape)), doublings: self.doublings(shape) }
    }
}

/// A kind of puzzle that goes into lanes of type `M`. Each slice has a mask for each cell.
pub(super) trait Loadable<M>: Sudoku {
    fn load(simd: impl Simd, start: Start<'_, Self>, masks: &mut [M]);

    fn unload(shape: Shape, masks: &[M]) -> Self::Candidates;

    /// Takes the digits of masks that are all single.
    fn take_digits(&mut self, simd: impl Simd, masks: &[M]);
}

impl<M: Lane> Loadable<M> for Grid {
    #[inline(always)]
    fn load(_: impl Simd, start: Start<'_, Self>, masks: &mut [M]) {
        match start {
            Start::Candidates(candidates) => {
                for (mask, &wide) in masks.iter_mut().zip(&candidates.masks) {
                    *mask = M::truncating(wide);
                }
            }
            Start::Clues(grid) => {
                for (mask, &value) in masks.iter_mut().zip(grid.cells()) {
                    *mask = M::truncating(grid.shape().mask_of(value));
                }
            }
        }
    }

    #[inline(always)]
    fn unload(shape: Shape, masks: &[M]) -> GridCandidates {
        GridCandidates { shape, masks: masks.iter().map(|&mask| mask.into()).collect() }
    }

    #[inline(always)]
    fn take_digits(&mut self, _: impl Simd, masks: &[M]) {
        for (digit, &mask) in self.cells_mut().iter_mut().zip(masks) {
            // The exponent of a float finds the bit, and unlike a count of zeros it is vectorized.
            *digit = (((mask.into() as i32 as f32).to_bits() >> 23) as u8).wrapping_sub(126);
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

/// Times this de Bruijn number, each single has a top nibble of its own.
const SPREAD: u16 = 0x09af;

/// The digit of the single, for each such nibble.
const DIGITS: [u8; 16] = {
    let mut digits = [0; 16];
    let mut digit = 1;
    while digit <= 9 {
        digits[(SPREAD << (digit - 1)) as usize >> 12] = digit;
        digit += 1;
    }
    digits
};

impl Loadable<u16> for Board {
    #[inline(always)]
    fn load(simd: impl Simd, start: Start<'_>, masks: &mut [u16]) {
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
    fn unload(_: Shape, masks: &[u16]) -> Candidates {
        Candidates(std::array::from_fn(|cell| masks[cell]))
    }

    #[inline(always)]
    fn take_digits(&mut self, simd: impl Simd, masks: &[u16]) {
        for first in (0..LAST).step_by(16) {
            let (front, back) =
                ((u16x16::from_slice(simd, &masks[first..][..16]) * SPREAD) >> 12).split();
            look_up(DIGITS, front.relaxed_narrow(back)).store_slice(&mut self.0[first..][..16]);
        }
        self.0[LAST] = masks[LAST].trailing_zeros() as u8 + 1;
    }
}

#[inline(always)]
fn look_up<S: Simd>(table: [u8; 16], indices: u8x16<S>) -> u8x16<S> {
    u8x16::load_array(indices.token(), table).swizzle_dyn_within_blocks(indices)
}
