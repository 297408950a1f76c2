//! What a generator's seed stands for, given its options. None of this may change.

use rand_xoshiro::rand_core::Rng;

use super::filter::ANY_RATING;
use super::random::{self, seed_for};
use super::{Found, Generated, Generator, Plan};
use crate::board::{Shape, Sudoku};
use crate::shuffle::shuffle;

impl Generator {
    /// The seed of the attempts. It depends on every option that shapes the puzzles, so that two
    /// runs share no solution, but not on how an option is spelt.
    pub(super) fn own_seed(&self) -> u64 {
        let Self { seed, plan, stop_at, pattern, technique, grid, .. } = self;
        let (shape, clues) = (self.grid_shape(), self.clue_range());
        let within = |clues: usize| clues.clamp(self.genre().fewest_clues(), shape.cell_count());
        let ratings = self.wanted_ratings().unwrap_or(ANY_RATING);
        let options = [
            shape.to_string(),
            match plan {
                Plan::Orbits(symmetry) => symmetry.name().into(),
                Plan::Cuts([quads, pairs, singles]) => format!("{quads},{pairs},{singles}"),
            },
            stop_at
                .iter()
                .map(|at| format!("{},{}", within(*at.start()), within(*at.end())))
                .collect(),
            pattern.iter().flat_map(|it| it.cells::<Vec<_>>()).map(|it| format!("{it},")).collect(),
            format!("{},{}", within(*clues.start()), within(*clues.end())),
            format!("{},{}", ratings.start(), ratings.end()),
            technique.iter().map(|technique| technique.name()).collect(),
            grid.iter().map(ToString::to_string).collect(),
        ];
        let variant =
            if self.genre().is_variant() { self.variant.to_string() } else { String::new() };
        seed_for(*seed, &(options.join(";") + &variant))
    }

    /// A pattern may have so few puzzles that two searches end on the same one. So from 8x8 up,
    /// the digits are renamed to give each index a first row of its own, until all have been used.
    pub(super) fn relabelled<B: Sudoku>(&self, found: Found<B>, index: u64) -> Found<B> {
        let size = self.grid_shape().size();
        if self.watches_for_repeats() {
            return found;
        }
        let mut rng = random::stream(self.own_seed(), u64::MAX, u64::MAX);
        let mut row: Vec<u8> = (1..=size as u8).collect();
        shuffle(&mut rng, &mut row);
        // A shuffle whose choices are the digits of the index. Each is offset by a hash of those
        // before it, which keeps it one-to-one and hides the counting.
        let (mut rest, mut hash) = (index, rng.next_u64());
        for last in (1..size).rev() {
            let options = last as u64 + 1;
            let choice = (rest % options + hash % options) % options;
            row.swap(last, choice as usize);
            (rest, hash) = (rest / options, random::stream(hash, choice, 0).next_u64());
        }
        let mut labels = [0; Shape::MAX_SIZE + 1];
        let first_row = found.made.solution.cells().iter();
        first_row.zip(row).for_each(|(&digit, label)| labels[usize::from(digit)] = label);
        let renamed = |mut board: B| {
            board.cells_mut().iter_mut().for_each(|cell| *cell = labels[usize::from(*cell)]);
            board
        };
        let Generated { puzzle, solution } = found.made;
        Found { made: Generated { puzzle: renamed(puzzle), solution: renamed(solution) }, ..found }
    }
}
