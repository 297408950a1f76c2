//! Chooses the cells that each lane guesses in.
//!
//! Every cell gets a key, and the largest wins. At 9x9 it is:
//!
//! ```text
//!  15    14 13          7 6            0
//! [ rank   |  score      |  cell index  ]    rank: 3 for two candidates, 2 for three,
//!                                                  1 for more, 0 for a filled cell
//! ```
//!
//! A triad is the cells that a box shares with a row or a column. The score favours a cell whose
//! row, column and box are mostly open while its two triads are mostly filled. A guess there
//! settles a triad, from which the sweeps deduce the most. On the hardest lists that takes about a
//! quarter fewer rounds than counting open peers.

use super::extras::Extras;
use super::layout::{Array, BoxLayout, BoxPlace};
use crate::board::Shape;
use crate::solve::vector::Vector;

/// The most cells that are chosen for each lane.
pub(super) const CHOICES: usize = 3;

/// A variant's cell scores 2 for each peer that it has beyond the classic ones, up to this.
const MOST_FOR_EXTRA_PEERS: u32 = 12;

/// How a filled cell changes the key of another cell. Each amount is shifted to the score's bits.
struct Weights {
    /// Taken off for one in the same row, or column.
    line: u32,
    /// Taken off for one in the same box.
    own_box: u32,
    /// Added for one in either triad.
    triad: u32,
}

impl Weights {
    #[inline(always)]
    fn of(shape: Shape) -> Self {
        // The 256 cells of 16x16 leave six bits for the score.
        let [line, own_box, triad] = if shape.size() == 16 { [1, 1, 3] } else { [1, 2, 4] };
        let one = index_mask(shape) + 1;
        Self { line: line * one, own_box: own_box * one, triad: triad * one }
    }
}

#[inline(always)]
fn index_mask(shape: Shape) -> u32 {
    shape.cell_count().next_power_of_two() as u32 - 1
}

/// What the keys are made of. It is kept between rounds only so that it need not be cleared.
///
/// A comparison gives -1 for true, so all of these are counts with a minus sign.
pub(super) struct Chooser<V: Copy, L: BoxLayout> {
    layout: L,
    /// By box and cell: which of "one", "two" and "three candidates at most" hold, shifted to the
    /// rank. Taking it off rank 1 wraps round to 0 for a filled cell.
    ranks: L::Unit<L::Unit<V>>,
    /// By box and row of the box: the filled cells.
    across: L::Unit<L::Side<V>>,
    /// By box and column of the box: the filled cells.
    down: L::Unit<L::Side<V>>,
}

impl<V: Vector, L: BoxLayout> Chooser<V, L> {
    const RANK_SHIFT: u32 = V::BITS - 2;

    #[inline(always)]
    pub(super) fn new(simd: V::Isa, layout: L) -> Self {
        let zero = V::zero(simd);
        let counts = L::Unit::of(L::Side::of(zero));
        Self { layout, ranks: L::Unit::of(L::Unit::of(zero)), across: counts, down: counts }
    }

    /// The indices of each lane's cells, best first. As far as there are enough, no two share a band
    /// or a stack, so guesses in them seldom clash. The first is open if any cell is, but the others
    /// may be filled.
    #[inline(always)]
    pub(super) fn choose(&mut self, cells: &L::Cells<V>, extras: Option<&Extras>) -> [V; CHOICES] {
        let shape = self.layout.shape();
        for band in 0..shape.bands() {
            for stack in 0..shape.stacks() {
                let place = BoxPlace { band, stack };
                self.note_box(place.index(shape), &place.cells(self.layout, cells));
            }
        }
        // Larger grids have no room in the score.
        for &(cell, peers) in
            extras.filter(|_| shape.size() <= 9).map_or(&[][..], |it| &it.busy_cells)
        {
            let (row, column) = (cell / shape.size(), cell % shape.size());
            let place = row % shape.box_rows() * shape.box_columns() + column % shape.box_columns();
            self.ranks[shape.box_at(row, column)][place] -=
                cells[0].filled((2 * peers).min(MOST_FOR_EXTRA_PEERS) * (index_mask(shape) + 1));
        }
        let mut keys = self.best_of_each_box();
        let mut choices = [keys[0]; CHOICES];
        for choice in &mut choices {
            *choice = self.take_best(&mut keys) & choice.filled(index_mask(shape));
        }
        choices
    }

    #[inline(always)]
    fn note_box(&mut self, index: usize, cells: &L::Unit<V>) {
        let shape = self.layout.shape();
        let zeros = L::Side::of(cells[0].filled(0));
        let (mut across, mut down) = (zeros, zeros);
        for row in 0..shape.box_rows() {
            for column in 0..shape.box_columns() {
                let i = row * shape.box_columns() + column;
                let past_one = cells[i].without_lowest_bit();
                let past_two = past_one.without_lowest_bit();
                let past_three = past_two.without_lowest_bit();
                let filled = past_one.ones_if_zero();
                let rank = filled + past_two.ones_if_zero() + past_three.ones_if_zero();
                self.ranks[index][i] = rank << Self::RANK_SHIFT;
                across[row] += filled;
                down[column] += filled;
            }
        }
        (self.across[index], self.down[index]) = (across, down);
    }

    /// The part of the keys that each row, and each column, contributes.
    #[inline(always)]
    fn keys_of_lines(&self) -> (L::Unit<V>, L::Unit<V>) {
        let (shape, zero) = (self.layout.shape(), self.ranks[0][0].filled(0));
        let (size, weight) = (shape.size() as u32, Weights::of(shape).line);
        let (mut rows, mut columns) = (L::Unit::of(zero), L::Unit::of(zero));
        for band in 0..shape.bands() {
            for k in 0..shape.box_rows() {
                let (row, mut filled) = (band * shape.box_rows() + k, zero);
                for stack in 0..shape.stacks() {
                    filled += self.across[BoxPlace { band, stack }.index(shape)][k];
                }
                // Rank 1, and a score that cannot go below zero.
                let base = (1 << Self::RANK_SHIFT) + 2 * size * weight;
                rows[row] = filled * zero.filled(weight) + zero.filled(base + size * row as u32);
            }
        }
        for stack in 0..shape.stacks() {
            for k in 0..shape.box_columns() {
                let (column, mut filled) = (stack * shape.box_columns() + k, zero);
                for band in 0..shape.bands() {
                    filled += self.down[BoxPlace { band, stack }.index(shape)][k];
                }
                columns[column] = filled * zero.filled(weight) + zero.filled(column as u32);
            }
        }
        (rows, columns)
    }

    #[inline(always)]
    fn best_of_each_box(&self) -> L::Unit<V> {
        let (shape, zero) = (self.layout.shape(), self.ranks[0][0].filled(0));
        let (height, width, weights) = (shape.box_rows(), shape.box_columns(), Weights::of(shape));
        let (rows, columns) = self.keys_of_lines();
        let mut best = L::Unit::of(zero);
        for band in 0..shape.bands() {
            for stack in 0..shape.stacks() {
                let index = BoxPlace { band, stack }.index(shape);
                let (across, down) = (&self.across[index], &self.down[index]);
                let (mut key, mut open) = (zero, zero.filled(shape.size() as u32));
                for row in 0..height {
                    let of_row =
                        rows[band * height + row] - across[row] * zero.filled(weights.triad);
                    for column in 0..width {
                        let of_column = columns[stack * width + column]
                            - down[column] * zero.filled(weights.triad);
                        key = key.max(of_row + of_column - self.ranks[index][row * width + column]);
                    }
                    open += across[row];
                }
                best[index] = key + open * zero.filled(weights.own_box);
            }
        }
        best
    }

    /// Gives the largest key, and clears those of its band and its stack.
    #[inline(always)]
    fn take_best(&self, keys: &mut L::Unit<V>) -> V {
        let (shape, zero) = (self.layout.shape(), keys[0].filled(0));
        let mut best = zero;
        for index in 0..shape.size() {
            best = best.max(keys[index]);
        }
        let (mut in_band, mut in_stack) = (L::Side::of(zero), L::Side::of(zero));
        for band in 0..shape.bands() {
            for stack in 0..shape.stacks() {
                let is_best = (keys[BoxPlace { band, stack }.index(shape)] ^ best).ones_if_zero();
                in_band[band] |= is_best;
                in_stack[stack] |= is_best;
            }
        }
        for band in 0..shape.bands() {
            for stack in 0..shape.stacks() {
                keys[BoxPlace { band, stack }.index(shape)] &= !(in_band[band] | in_stack[stack]);
            }
        }
        best
    }
}
