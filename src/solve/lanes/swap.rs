//! Finds the guesses whose two outcomes have equally many solutions, so that one need be counted.
//!
//! Take the cells whose candidates are exactly the pair `a` and `b`. If every unit has two of them
//! or none, then swapping `a` and `b` in all of them turns each solution into another:
//!
//! ```text
//!     ab . . | ab . .        a . . | b . .       b . . | a . .
//!     ab . . | ab . .   is   b . . | a . .  or   a . . | b . .    whatever the other cells hold
//! ```

use super::state::STATE_CELLS;
use super::vector::Vector;

/// The lanes whose mask in `pairs` has two digits, which can be swapped.
///
/// It only tests for an even number of cells in each unit. With four, there is no solution to swap.
#[inline(always)]
pub(super) fn swappable<V: Vector>(cells: &[V; STATE_CELLS], pairs: V) -> u64 {
    let zero = pairs.filled(0);
    let (mut any_odd, mut columns) = (zero, [zero; 9]);
    for band in cells[..81].as_chunks::<27>().0 {
        let mut boxes = [zero; 3];
        for cells in band.as_chunks::<9>().0 {
            let mut row = zero;
            for column in 0..9 {
                let is_pair = (cells[column] ^ pairs).ones_if_zero();
                row ^= is_pair;
                columns[column] ^= is_pair;
                boxes[column / 3] ^= is_pair;
            }
            any_odd |= row;
        }
        any_odd |= boxes[0] | boxes[1] | boxes[2];
    }
    for column in &columns {
        any_odd |= *column;
    }
    (any_odd | pairs.without_lowest_bit().without_lowest_bit()).lanes_equal(0)
}
