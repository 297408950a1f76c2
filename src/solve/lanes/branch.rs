//! Chooses the cells that each lane guesses in.
//!
//! Every cell gets a key, and the largest wins:
//!
//! ```text
//!  15    14 13          7 6            0
//! [ rank   |  score      |  cell index  ]    rank: 3 for two candidates, 2 for three,
//!                                                  1 for more, 0 for a filled cell
//! ```
//!
//! The score favours a cell whose row, column and box are mostly open while its two triads are
//! mostly filled: a guess there settles a triad, which is what the sweeps feed on. On the hardest
//! lists that takes about a quarter fewer rounds than counting open peers.

use super::state::{STATE_CELLS, box_cells};
use super::vector::Vector;

/// The cells that are chosen for each lane: one for each band.
pub(super) const CHOICES: usize = 3;

const SCORE_SHIFT: u32 = 7;
const RANK_SHIFT: u32 = 14;

/// What a filled cell of the row, or of the column, takes off a key.
const LINE_WEIGHT: u16 = 1 << SCORE_SHIFT;
/// What a filled cell of the box takes off it.
const BOX_WEIGHT: u16 = 2 * LINE_WEIGHT;
/// What a filled cell of either triad adds to it.
const TRIAD_WEIGHT: u16 = 4 * LINE_WEIGHT;
/// Rank 1, and a score that cannot go below zero.
const BASE_KEY: u16 = (1 << RANK_SHIFT) + 18 * LINE_WEIGHT + 9 * BOX_WEIGHT;

/// What the keys are made of. It is kept between rounds only so that it need not be cleared.
///
/// A comparison gives -1 for true, so all of these are counts with a minus sign.
pub(super) struct Chooser<V> {
    /// By band, stack and cell: which of "one", "two" and "three candidates at most" hold, shifted
    /// to the rank. Taking it off rank 1 wraps round to 0 for a filled cell.
    ranks: [[[V; 9]; 3]; 3],
    /// By band, stack and row of the box: the filled cells.
    across: [[[V; 3]; 3]; 3],
    /// By stack, band and column of the box: the filled cells.
    down: [[[V; 3]; 3]; 3],
}

impl<V: Vector> Chooser<V> {
    #[inline(always)]
    pub(super) fn new(simd: V::Isa) -> Self {
        let zero = V::splat(simd, 0);
        Self { ranks: [[[zero; 9]; 3]; 3], across: [[[zero; 3]; 3]; 3], down: [[[zero; 3]; 3]; 3] }
    }

    /// The indices of each lane's cells, best first. No two share a band or a stack, so guesses in
    /// them seldom clash. The first is open if any cell is, but the others may be filled.
    #[inline(always)]
    pub(super) fn choose(&mut self, cells: &[V; STATE_CELLS]) -> [V; CHOICES] {
        for band in 0..3 {
            for stack in 0..3 {
                self.note_box(band, stack, box_cells(cells, band, stack));
            }
        }
        let mut keys = self.best_of_each_box();
        let mut choices = [keys[0][0]; CHOICES];
        for choice in &mut choices {
            *choice = take_best(&mut keys) & ((1 << SCORE_SHIFT) - 1);
        }
        choices
    }

    #[inline(always)]
    fn note_box(&mut self, band: usize, stack: usize, cells: [V; 9]) {
        let mut filled = cells;
        for i in 0..9 {
            let past_one = cells[i].without_lowest_bit();
            let past_two = past_one.without_lowest_bit();
            let past_three = past_two.without_lowest_bit();
            filled[i] = past_one.ones_if_zero();
            self.ranks[band][stack][i] =
                (filled[i] + past_two.ones_if_zero() + past_three.ones_if_zero()) << RANK_SHIFT;
        }
        for k in 0..3 {
            self.across[band][stack][k] = filled[3 * k] + filled[3 * k + 1] + filled[3 * k + 2];
            self.down[stack][band][k] = filled[k] + filled[k + 3] + filled[k + 6];
        }
    }

    /// The largest key of each box, by band and stack.
    #[inline(always)]
    fn best_of_each_box(&self) -> [[V; 3]; 3] {
        let zero = self.ranks[0][0][0].filled(0);
        let (mut rows, mut columns) = ([[zero; 3]; 3], [[zero; 3]; 3]);
        for i in 0..3 {
            for k in 0..3 {
                let line = (3 * i + k) as u16;
                rows[i][k] = in_line(&self.across[i], k) * LINE_WEIGHT + (BASE_KEY + 9 * line);
                columns[i][k] = in_line(&self.down[i], k) * LINE_WEIGHT + line;
            }
        }
        let mut best = [[zero; 3]; 3];
        for band in 0..3 {
            for stack in 0..3 {
                let (across, down) = (self.across[band][stack], self.down[stack][band]);
                let (mut rows, mut columns) = (rows[band], columns[stack]);
                for k in 0..3 {
                    rows[k] -= across[k] * TRIAD_WEIGHT;
                    columns[k] -= down[k] * TRIAD_WEIGHT;
                }
                let mut key = zero;
                for i in 0..9 {
                    key = key.max(rows[i / 3] + columns[i % 3] - self.ranks[band][stack][i]);
                }
                best[band][stack] = key + (across[0] + across[1] + across[2]) * BOX_WEIGHT;
            }
        }
        best
    }
}

/// The total of line `k`, over the three boxes that it crosses.
#[inline(always)]
fn in_line<V: Vector>(boxes: &[[V; 3]; 3], k: usize) -> V {
    boxes[0][k] + boxes[1][k] + boxes[2][k]
}

/// Gives the largest key, and clears those of its band and its stack.
#[inline(always)]
fn take_best<V: Vector>(keys: &mut [[V; 3]; 3]) -> V {
    let zero = keys[0][0].filled(0);
    let mut best = zero;
    for i in 0..9 {
        best = best.max(keys[i / 3][i % 3]);
    }
    let (mut in_band, mut in_stack) = ([zero; 3], [zero; 3]);
    for i in 0..9 {
        let is_best = (keys[i / 3][i % 3] ^ best).ones_if_zero();
        in_band[i / 3] |= is_best;
        in_stack[i % 3] |= is_best;
    }
    for i in 0..9 {
        keys[i / 3][i % 3] &= !(in_band[i / 3] | in_stack[i % 3]);
    }
    best
}
