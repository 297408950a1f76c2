//! Finds guesses whose two outcomes have equally many solutions, so that only one is searched.
//!
//! Take the cells whose candidates are exactly the pair `a` and `b`. If every unit has two of them
//! or none, then swapping `a` and `b` in all of them turns each solution into another:
//!
//! ```text
//!     ab . . | ab . .        a . . | b . .       b . . | a . .
//!     ab . . | ab . .   is   b . . | a . .  or   a . . | b . .    whatever the other cells hold
//! ```

use super::layout::{Array, BoxLayout};
use crate::board::Shape;
use crate::solve::vector::Vector;

/// Whether swaps are looked for. In a large grid, so many can pile up that a count overflows.
#[inline(always)]
pub(super) fn is_used_at(shape: Shape) -> bool {
    shape.size() <= 10
}

/// The lanes whose mask in `pairs` has two digits, which can be swapped.
///
/// It only tests for an even number of cells in each unit. With four, there is no solution to swap.
#[inline(always)]
pub(super) fn swappable<V: Vector, L: BoxLayout>(layout: L, cells: &L::Cells<V>, pairs: V) -> u64 {
    let (shape, zero) = (layout.shape(), pairs.filled(0));
    let (mut any_odd, mut columns) = (zero, L::Unit::of(zero));
    for band in 0..shape.bands() {
        let mut boxes = L::Side::of(zero);
        for k in 0..shape.box_rows() {
            let (first, mut row) = ((band * shape.box_rows() + k) * shape.size(), zero);
            for stack in 0..shape.stacks() {
                for place in 0..shape.box_columns() {
                    let column = stack * shape.box_columns() + place;
                    let is_pair = (cells[first + column] ^ pairs).ones_if_zero();
                    row ^= is_pair;
                    columns[column] ^= is_pair;
                    boxes[stack] ^= is_pair;
                }
            }
            any_odd |= row;
        }
        for stack in 0..shape.stacks() {
            any_odd |= boxes[stack];
        }
    }
    for column in 0..shape.size() {
        any_odd |= columns[column];
    }
    (any_odd | pairs.without_lowest_bit().without_lowest_bit()).lanes_equal(0)
}
