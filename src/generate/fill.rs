//! Random full grids.
//!
//! Every step here is part of what a seed stands for, so none may change. That is why this search
//! is its own, and not an engine's.

use std::array;

use super::random::{Stream, below, shuffle};
use crate::board::{ANY_DIGIT, Board};

/// The number of digits in each mask, and those digits' bits, lowest first.
static CHOICES: [(u8, [u8; 9]); 512] = {
    let mut table = [(0, [0; 9]); 512];
    let mut mask = 0;
    while mask < 512 {
        let (count, bits) = &mut table[mask];
        let mut bit = 0;
        while bit < 9 {
            if mask >> bit & 1 == 1 {
                bits[*count as usize] = bit;
                *count += 1;
            }
            bit += 1;
        }
        mask += 1;
    }
    table
};

pub(super) fn random_grid(rng: &mut Stream) -> Board {
    let grid = backtrack(rng);
    // The search treats early cells differently from late ones. A uniformly random
    // rearrangement leaves no trace of which were which.
    let (rows, columns) = (line_order(rng), line_order(rng));
    let (down, across) = if below(rng, 2) == 0 { (9, 1) } else { (1, 9) };
    Board(array::from_fn(|cell| grid[rows[cell / 9] * down + columns[cell % 9] * across]))
}

/// Fills cells in reading order, each with a random digit that fits, and backs up when none does.
fn backtrack(rng: &mut Stream) -> [u8; 81] {
    let mut digits = [0; 81];
    let mut untried = [ANY_DIGIT; 82];
    let mut used = [0u16; 27];
    let mut cell = 0;
    while cell < 81 {
        let taken = units_of(cell).iter().fold(0, |taken, &unit| taken | used[unit]);
        let (count, bits) = CHOICES[usize::from(untried[cell] & !taken)];
        let changed = if count == 0 {
            cell -= 1;
            cell
        } else {
            let bit = bits[below(rng, count.into())];
            digits[cell] = bit + 1;
            untried[cell] ^= 1 << bit;
            untried[cell + 1] = ANY_DIGIT;
            cell += 1;
            cell - 1
        };
        units_of(changed).iter().for_each(|&unit| used[unit] ^= 1 << (digits[changed] - 1));
    }
    digits
}

/// The indices of a cell's row, column and box among all 27 units.
#[inline]
pub(super) fn units_of(cell: usize) -> [usize; 3] {
    static UNITS: [[u8; 3]; 81] = {
        let mut units = [[0; 3]; 81];
        let mut cell = 0;
        while cell < 81 {
            units[cell as usize] = [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3];
            cell += 1;
        }
        units
    };
    UNITS[cell].map(usize::from)
}

/// An order of the nine rows, or columns, that keeps each band together.
fn line_order(rng: &mut Stream) -> [usize; 9] {
    let mut bands = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
    shuffle(rng, &mut bands);
    bands.iter_mut().for_each(|band| shuffle(rng, band));
    array::from_fn(|line| bands[line / 3][line % 3])
}
