//! Singles in bulk, at 9x9. Most steps of most puzzles are singles, and a rating alone needs no account
//! of them.
//!
//! Each row is a vector with a lane for each digit, and a bit for each column. So one *pass* finds the
//! hidden singles of all digits and all units.

use std::array;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u16x16};

use super::techniques::hidden_single::IN_A_LINE;
use super::{Rating, Technique};
use crate::board::{Board, CellSet, IndexSet, bits};
use crate::solve::union;

const ALL_COLUMNS: u16 = 0o777;

/// Each last cell completes a unit, so with more blanks than there are units some step is harder.
const MOST_LAST_CELLS: usize = 27;

/// The clues of a puzzle that has a solution, for each row and digit.
#[derive(Default)]
pub(crate) struct Singles([[u16; 16]; 9]);

impl Singles {
    /// From each clue's cell and digit.
    #[inline]
    pub(crate) fn new(clues: impl Iterator<Item = (usize, u8)>) -> Self {
        let mut rows = Self::default();
        clues.for_each(|(cell, digit)| {
            rows.0[cell / 9][usize::from(digit - 1) % 16] |= 1 << (cell % 9)
        });
        rows
    }

    pub(super) fn of(puzzle: &Board) -> Self {
        Self::new(CellSet::filled_in(&puzzle.0).map(|cell| (cell, puzzle.0[cell])))
    }

    /// Whether hidden singles lead to the digit of a cell.
    pub(crate) fn reach(&self, cell: usize) -> bool {
        dispatch!(Level::new(), simd => {
            let mut sheet = DigitRows::new(simd, self);
            while sheet.empty[cell / 9] >> (cell % 9) & 1 == 1 {
                if !sheet.pass(true) {
                    return false;
                }
            }
            true
        })
    }

    /// Places the hidden singles that follow, and the naked ones if asked.
    pub(super) fn follow(&self, with_naked: bool) -> Followed {
        dispatch!(Level::new(), simd => {
            let mut sheet = DigitRows::new(simd, self);
            let blanks: u32 = sheet.empty.iter().map(|columns| columns.count_ones()).sum();
            while !with_naked && sheet.pass(false) {}
            let rating = if sheet.is_full() { Technique::HiddenSingle.base() } else { IN_A_LINE };
            while sheet.pass(true) || with_naked && sheet.place_naked() {}
            let is_rated = !with_naked && sheet.is_full() && blanks as usize > MOST_LAST_CELLS;
            match is_rated {
                true => Followed::Rated(rating),
                false => Followed::Reached(Self(sheet.placed.map(<[u16; 16]>::from)).board()),
            }
        })
    }

    fn board(&self) -> Board {
        let mut board = Board::EMPTY;
        for (cells, digits) in board.0.chunks_exact_mut(9).zip(self.0) {
            for (digit, columns) in (1..=9).zip(digits) {
                bits(columns.into()).for_each(|column| cells[column] = digit);
            }
        }
        board
    }
}

/// Where the singles of a puzzle lead.
pub(super) enum Followed {
    /// Hidden singles finish it, and last cells alone surely do not.
    Rated(Rating),
    /// The puzzle with its singles placed.
    Reached(Board),
}

type Rows<S> = [u16x16<S>; 9];

struct DigitRows<S: Simd> {
    placed: Rows<S>,
    candidates: Rows<S>,
    /// For each row, its empty columns.
    empty: [u16; 9],
}

impl<S: Simd> DigitRows<S> {
    #[inline(always)]
    fn new(simd: S, clues: &Singles) -> Self {
        let digits =
            u16x16::load_array(simd, array::from_fn(|lane| if lane < 9 { ALL_COLUMNS } else { 0 }));
        let none = [u16x16::splat(simd, 0); 9];
        let mut sheet = Self { placed: none, candidates: [digits; 9], empty: [ALL_COLUMNS; 9] };
        let mut chosen = none;
        for (chosen, clues) in chosen.iter_mut().zip(&clues.0) {
            *chosen = u16x16::load_array_ref(simd, clues);
        }
        sheet.place(&chosen);
        sheet
    }

    #[inline(always)]
    fn is_full(&self) -> bool {
        self.empty == [0; 9]
    }

    /// Places the hidden singles of the boxes, and those of the lines: all of them, or else only the last
    /// cells. False if there are none.
    #[inline(always)]
    fn pass(&mut self, with_lines: bool) -> bool {
        let (rows, zero) = (&self.candidates, u16x16::splat(self.candidates[0].token(), 0));
        let bands = [
            count(rows[0], rows[1], rows[2]),
            count(rows[3], rows[4], rows[5]),
            count(rows[6], rows[7], rows[8]),
        ];
        let mut crowded_columns =
            count(bands[0].0, bands[1].0, bands[2].0).1 | bands[0].1 | bands[1].1 | bands[2].1;
        if !with_lines {
            crowded_columns = zero | several(self.empty);
        }
        let mut chosen = *rows;
        for (band, (once, twice)) in bands.into_iter().enumerate() {
            let crowded = crowded_columns & whole_boxes(twice, count(once, once >> 1, once >> 2).1);
            for row in 3 * band..3 * band + 3 {
                let rivals = if with_lines { rows[row] } else { zero | self.empty[row] };
                chosen[row] &= !(rivals & (rivals - 1)).simd_eq(zero).select(zero, crowded);
            }
        }
        self.place(&chosen)
    }

    #[inline(always)]
    fn place_naked(&mut self) -> bool {
        let mut chosen = self.candidates;
        for row in &mut chosen {
            *row &= !several(array::from_fn(|digit| row[digit]));
        }
        self.place(&chosen)
    }

    /// False if nothing is `chosen`.
    #[inline(always)]
    fn place(&mut self, chosen: &Rows<S>) -> bool {
        let (zero, mut any) = (u16x16::splat(chosen[0].token(), 0), 0);
        let mut bands = [zero; 3];
        for row in 0..9 {
            bands[row / 3] |= chosen[row];
        }
        for row in 0..9 {
            let seen = bands[0] | bands[1] | bands[2] | whole_boxes(bands[row / 3], zero);
            let filled = union(chosen[row]);
            let left = self.candidates[row] & !seen & !filled;
            self.candidates[row] = chosen[row].simd_eq(zero).select(left, zero);
            self.placed[row] |= chosen[row];
            self.empty[row] ^= filled;
            any |= filled;
        }
        any != 0
    }
}

/// The bits that at least one of three has, and those that at least two have.
#[inline(always)]
fn count<S: Simd>(a: u16x16<S>, b: u16x16<S>, c: u16x16<S>) -> (u16x16<S>, u16x16<S>) {
    (a | b | c, a & b | (a | b) & c)
}

#[inline(always)]
fn several(masks: [u16; 9]) -> u16 {
    masks.into_iter().fold((0, 0), |(once, twice), mask| (once | mask, twice | once & mask)).1
}

/// The boxes that have any of `columns`, or whose first column is among `firsts`.
#[inline(always)]
fn whole_boxes<S: Simd>(columns: u16x16<S>, firsts: u16x16<S>) -> u16x16<S> {
    ((columns | columns >> 1 | columns >> 2 | firsts) & 0o111) * 7
}
