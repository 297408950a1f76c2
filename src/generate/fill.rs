//! Random full grids of 9x9.
//!
//! A seed must give the same grid in every release, so no step here may change. That is why this
//! has its own search, and does not use an engine.

use std::array;

use super::random::Stream;
use crate::board::{ANY_DIGIT, Board};
use crate::shuffle::{below, shuffle};

/// The number of digits in each mask, and those digits' own masks, lowest first.
static CHOICES: [(u8, [u16; 9]); 512] = {
    let mut table = [(0, [0; 9]); 512];
    let mut mask = 0;
    while mask < 512 {
        let (count, masks) = &mut table[mask];
        let mut bit = 0;
        while bit < 9 {
            if mask >> bit & 1 == 1 {
                masks[*count as usize] = 1 << bit;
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
    let mut digits = [0u16; 81];
    let mut untried = [0; 81];
    let mut used = [0u16; 27];
    let (mut cell, mut fitting) = (0, ANY_DIGIT);
    loop {
        while fitting == 0 {
            cell -= 1;
            units_of(cell).iter().for_each(|&unit| used[unit] ^= digits[cell]);
            fitting = untried[cell];
        }
        let (count, masks) = &CHOICES[usize::from(fitting)];
        digits[cell] = masks[below(rng, usize::from(*count))];
        untried[cell] = fitting ^ digits[cell];
        if cell == 80 {
            return digits.map(|mask| mask.trailing_zeros() as u8 + 1);
        }
        // Read before the digit is noted, so that only its last step waits for the draw.
        let free = units_of(cell + 1).iter().fold(ANY_DIGIT, |free, &unit| free & !used[unit]);
        // The first cell of a row shares no unit with the last cell of the row above.
        fitting = if cell % 9 == 8 { free } else { free & !digits[cell] };
        units_of(cell).iter().for_each(|&unit| used[unit] ^= digits[cell]);
        cell += 1;
    }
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
