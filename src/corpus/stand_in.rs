//! A grid that stands for a variant among the keys of a corpus, which all are grids.
//!
//! Its cells are 128 bits of a hash of the givens and the rules. It is 7x7, which no classic puzzle is.
//! Splits depend on it, so it must not change.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::board::{Grid, Shape};

pub(super) fn stand_in(puzzle: &Grid) -> Grid {
    let (rules, shape) =
        (puzzle.rules().map(|rules| rules.to_bytes()).unwrap_or_default(), puzzle.shape());
    let bytes =
        [&[shape.box_rows() as u8, shape.box_columns() as u8], puzzle.cells(), &rules].concat();
    let words =
        bytes.chunks(8).map(|part| part.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)));
    let mix = |hash: u64, word: u64| SplitMix64::seed_from_u64(hash ^ word).next_u64();
    let [high, low] =
        [1, 2].map(|seed| words.clone().fold(mix(seed << 32, bytes.len() as u64), mix));
    let (hash, mut grid) = (
        u128::from(high) << 64 | u128::from(low),
        Grid::empty(Shape::of_any_size(7).expect("a variant may be 7x7")),
    );
    grid.cells_mut()
        .iter_mut()
        .zip((0..128).step_by(3))
        .for_each(|(cell, at)| *cell = (hash >> at) as u8 & 7);
    grid
}
