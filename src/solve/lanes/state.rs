//! One puzzle's candidates, laid out for vector loads, and the way there from a board and back.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u16x8};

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

/// Sixteen cells are converted at a time. The last run overlaps the one before it.
const RUNS: [usize; 6] = [0, 16, 32, 48, 64, 65];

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

/// For a nibble of a single's low byte, how far the digit is below 9. The nibble starts at `first_digit`.
const fn below_nine(first_digit: u8) -> [u8; 16] {
    let mut table = [0; 16];
    let mut bit = 0;
    while bit < 4 {
        table[1 << bit] = 9 - (first_digit + bit);
        bit += 1;
    }
    table
}

impl State {
    pub(super) const BLANK: Self = Self([0; STATE_CELLS]);

    #[inline(always)]
    pub(super) fn reset<S: Simd>(&mut self, simd: S, start: Start<'_>) {
        self.0[DOUBLINGS] = 0;
        match start {
            Start::Candidates(candidates) => self.0[..81].copy_from_slice(&candidates.0),
            Start::Clues(board) => {
                for first in RUNS {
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

    /// The digits of a state whose cells are all single.
    #[inline(always)]
    pub(super) fn digits<S: Simd>(&self, simd: S) -> Board {
        let mut board = Board::EMPTY;
        for first in RUNS {
            let front = u16x8::from_slice(simd, &self.0[first..][..8]);
            let low_bytes = front.narrow(u16x8::from_slice(simd, &self.0[first + 8..][..8]));
            let digits = u8x16::splat(simd, 9)
                - look_up(const { below_nine(1) }, low_bytes & 0xf)
                - look_up(const { below_nine(5) }, low_bytes >> 4);
            digits.store_slice(&mut board.0[first..][..16]);
        }
        board
    }
}

#[inline(always)]
fn look_up<S: Simd>(table: [u8; 16], indices: u8x16<S>) -> u8x16<S> {
    u8x16::load_array(indices.token(), table).swizzle_dyn_within_blocks(indices)
}
