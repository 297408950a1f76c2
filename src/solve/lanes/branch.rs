//! Chooses the cell that each lane branches on.
//!
//! Every open cell gets a key, and the largest wins:
//!
//! ```text
//!  14    13 12          7 6            0
//! [ few    |  score      |  cell index  ]     few: 2 for two candidates, 1 for three, else 0
//! ```
//!
//! The score favours a cell whose row, column and box are mostly open while its two triads are
//! mostly filled: a guess there settles a triad, which is what the sweeps feed on. On the hardest
//! lists that takes about a quarter fewer rounds than counting open peers.

use super::state::STATE_CELLS;
use super::vector::Vector;

const SCORE_SHIFT: u32 = 7;
const FEW_SHIFT: u32 = 13;

/// What each filled cell of the box takes off the score. One in the row or column takes 1.
const BOX_WEIGHT: u16 = 2;
/// What each filled cell of either triad adds to it.
const TRIAD_WEIGHT: u16 = 4;
/// Keeps the score from going below zero.
const BASE_SCORE: u16 = 9 + 9 + 9 * BOX_WEIGHT;

/// The index of each lane's branch cell. It means nothing in a lane with no open cell.
#[inline(always)]
#[expect(
    clippy::needless_range_loop,
    reason = "bands and stacks are coordinates, used several ways"
)]
pub(super) fn choose<V: Vector>(cells: &[V; STATE_CELLS]) -> V {
    let zero = cells[0].filled(0);
    // Filled cells in each triad, by line and by third of that line.
    let mut across = [[zero; 3]; 9];
    let mut down = [[zero; 3]; 9];
    for band in 0..3 {
        for stack in 0..3 {
            for i in 0..9 {
                let (row, column) = (band * 3 + i / 3, stack * 3 + i % 3);
                let filled = cells[row * 9 + column].without_lowest_bit().ones_if_zero();
                across[row][stack] -= filled;
                down[column][band] -= filled;
            }
        }
    }

    let mut best = zero;
    for band in 0..3 {
        for stack in 0..3 {
            let top = band * 3;
            let in_box = across[top][stack] + across[top + 1][stack] + across[top + 2][stack];
            let base = zero.filled(BASE_SCORE) - in_box * BOX_WEIGHT;
            let (mut row_keys, mut column_keys) = ([zero; 3], [zero; 3]);
            for k in 0..3 {
                let (row, column) = (top + k, stack * 3 + k);
                row_keys[k] =
                    ((base + line_score(across[row], stack)) << SCORE_SHIFT) + 9 * row as u16;
                column_keys[k] = (line_score(down[column], band) << SCORE_SHIFT) + column as u16;
            }
            for i in 0..9 {
                let mask = cells[(top + i / 3) * 9 + stack * 3 + i % 3];
                best = best.max(key(mask, row_keys[i / 3] + column_keys[i % 3]));
            }
        }
    }
    best & ((1 << SCORE_SHIFT) - 1)
}

/// A line's share of the score, for the cells in one of its thirds. It wraps when negative.
#[inline(always)]
fn line_score<V: Vector>(filled: [V; 3], third: usize) -> V {
    filled[third] * TRIAD_WEIGHT - (filled[0] + filled[1] + filled[2])
}

/// Completes a cell's key with its `few` field. A filled cell gets zero.
#[inline(always)]
fn key<V: Vector>(mask: V, score_and_index: V) -> V {
    let past_one = mask.without_lowest_bit();
    let past_two = past_one.without_lowest_bit();
    let past_three = past_two.without_lowest_bit();
    let minus_few = past_two.ones_if_zero() + past_three.ones_if_zero();
    (score_and_index - (minus_few << FEW_SHIFT)) & !past_one.ones_if_zero()
}
