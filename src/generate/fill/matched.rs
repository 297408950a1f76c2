//! Some full grid of any shape. Not all are equally likely.
//!
//! Backtracking cell by cell never ends at 25x25. Two passes need none:
//!
//! 1. Each box gets all digits, in such a way that no column has one twice. Rows are ignored.
//! 2. The digits that a band has in each column are dealt out to its rows, so that no row has one
//!    twice. No digit leaves its column or its box.
//!
//! Each step matches places with digits, where each place allows as many digits as each digit has
//! places. Such a matching always exists (König's theorem), and every grid can come out.

use crate::board::{Grid, Shape, bits};
use crate::generate::random::Stream;
use crate::shuffle::below;

/// A mask of digits for each place.
type PlaceMasks = [u32; Shape::MAX_SIZE];

pub(super) fn draw(shape: Shape, rng: &mut Stream) -> Grid {
    let (size, width) = (shape.size(), shape.box_columns());
    let mut grid = Grid::empty(shape);
    let mut unused: PlaceMasks = [shape.any_digit(); _];
    for band in grid.cells_mut().chunks_mut(size * shape.box_rows()) {
        let mut in_band: PlaceMasks = [0; _];
        for first in (0..size).step_by(width) {
            let columns = (first..first + width).cycle().take(size);
            let mut allowed: PlaceMasks = [0; _];
            allowed
                .iter_mut()
                .zip(columns.clone())
                .for_each(|(mask, column)| *mask = unused[column]);
            for (column, digit) in columns.zip(Matching::random(&allowed[..size], rng)) {
                unused[column] ^= 1 << digit;
                in_band[column] |= 1 << digit;
            }
        }
        for row in band.chunks_mut(size) {
            let digits = Matching::random(&in_band[..size], rng);
            for ((cell, left), digit) in row.iter_mut().zip(&mut in_band).zip(digits) {
                *cell = digit + 1;
                *left ^= 1 << digit;
            }
        }
    }
    grid
}

struct Matching<'a> {
    allowed: &'a [u32],
    rng: &'a mut Stream,
    /// The digit of each place, and the place of each digit, both from 0.
    digits: [u8; Shape::MAX_SIZE],
    places: [u8; Shape::MAX_SIZE],
    taken: u32,
}

impl<'a> Matching<'a> {
    /// A different digit for each place, among those that it allows.
    fn random(allowed: &'a [u32], rng: &'a mut Stream) -> [u8; Shape::MAX_SIZE] {
        let mut matching = Self { allowed, rng, digits: [0; _], places: [0; _], taken: 0 };
        for place in 0..allowed.len() {
            let is_served = matching.serve(place, &mut 0);
            assert!(is_served, "places and digits have equally many choices");
        }
        matching.digits
    }

    /// Gives a place a free digit, or else takes one from a place that can be given another.
    fn serve(&mut self, place: usize, tried: &mut u32) -> bool {
        loop {
            let (untried, free) =
                (self.allowed[place] & !*tried, self.allowed[place] & !self.taken);
            let choices = if free != 0 { free } else { untried };
            let Some(digit) = bits(choices).nth(below(self.rng, choices.count_ones() as usize))
            else {
                return false;
            };
            *tried |= 1 << digit;
            if free != 0 || self.serve(self.places[digit].into(), tried) {
                (self.digits[place], self.places[digit]) = (digit as u8, place as u8);
                self.taken |= 1 << digit;
                return true;
            }
        }
    }
}
