//! One puzzle's candidates, laid out for vector loads, and the way there from a board and back.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u16x8, u16x16};

use crate::board::{ANY_DIGIT, Board, Candidates};
use crate::solve::search::{Start, Subtree};

/// The 81 cells, padded to whole squares of the transposition.
pub(super) const STATE_CELLS: usize = 88;

/// Where in the padding a state keeps its [doublings](Subtree::doublings).
pub(super) const DOUBLINGS: usize = 81;

/// A candidate mask for each cell, in reading order.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct State(pub(super) [u16; STATE_CELLS]);

/// The nine cells of a box.
#[inline(always)]
pub(super) fn box_cells<T: Copy>(cells: &[T; STATE_CELLS], band: usize, stack: usize) -> [T; 9] {
    let c = &cells[corner(band, stack)..][..21];
    [c[0], c[1], c[2], c[9], c[10], c[11], c[18], c[19], c[20]]
}

/// The top left cell of a box.
#[inline(always)]
pub(super) fn corner(band: usize, stack: usize) -> usize {
    band * 27 + stack * 3
}

/// Cells are converted in runs of sixteen. That leaves this one, which is done alone.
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

impl State {
    pub(super) const BLANK: Self = Self([0; STATE_CELLS]);

    #[inline(always)]
    pub(super) fn reset<S: Simd>(&mut self, simd: S, start: Start<'_>) {
        self.0[DOUBLINGS] = 0;
        match start {
            Start::Candidates(candidates) => self.0[..81].copy_from_slice(&candidates.0),
            Start::Clues(board) => {
                let last = usize::from(board.0[LAST] & 0xf);
                self.0[LAST] = u16::from_le_bytes([MASK_BYTES[0][last], MASK_BYTES[1][last]]);
                for first in (0..LAST).step_by(16) {
                    let values = u8x16::from_slice(simd, &board.0[first..][..16]);
                    let low = look_up(MASK_BYTES[0], values);
                    let (front, back) = low.interleave(look_up(MASK_BYTES[1], values));
                    for (offset, bytes) in [(0, front), (8, back)] {
                        let masks: u16x8<S> = bytes.bitcast();
                        let masks =
                            if cfg!(target_endian = "big") { masks.swap_bytes() } else { masks };
                        masks.store_slice(&mut self.0[first + offset..][..8]);
                    }
                }
            }
        }
    }

    #[inline(always)]
    pub(super) fn doublings(&self) -> u16 {
        self.0[DOUBLINGS]
    }

    #[inline(always)]
    pub(super) fn subtree(&self) -> Subtree {
        let root = Candidates(std::array::from_fn(|cell| self.0[cell]));
        Subtree { root, doublings: self.doublings() }
    }

    /// Fills `board` with the digits of a state whose cells are all single.
    #[inline(always)]
    pub(super) fn write_digits<S: Simd>(&self, simd: S, board: &mut Board) {
        for first in (0..LAST).step_by(16) {
            let (front, back) =
                ((u16x16::from_slice(simd, &self.0[first..][..16]) * SPREAD) >> 12).split();
            look_up(DIGITS, front.relaxed_narrow(back)).store_slice(&mut board.0[first..][..16]);
        }
        board.0[LAST] = self.0[LAST].trailing_zeros() as u8 + 1;
    }
}

#[inline(always)]
fn look_up<S: Simd>(table: [u8; 16], indices: u8x16<S>) -> u8x16<S> {
    u8x16::load_array(indices.token(), table).swizzle_dyn_within_blocks(indices)
}
