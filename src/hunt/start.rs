//! The puzzles that a walk starts from.

use rand_xoshiro::rand_core::Rng;
use rayon::prelude::*;

use super::hunter::Hunter;
use super::tridagon;
use crate::board::Board;
use crate::generate::random::stream;
use crate::generate::{Generator, Minimizer};

/// The attempts at a first puzzle on a pattern. The next walk then tries again.
const PATTERN_ATTEMPTS: u64 = 200;

/// A walk towards the hardest puzzles starts from so many batches of so many grids.
const TRIDAGON_BATCHES: u64 = 16;
const TRIDAGON_GRIDS: usize = 128;

impl Hunter {
    /// What its walks start from: `given` puzzles, puzzles that are built around a `tridagon`, or
    /// `random` ones. Most finds from a tridagon still have it.
    pub fn kind_of_start(&self) -> &'static str {
        match (&*self.starts, self.goal.pattern) {
            ([_, ..], _) => "given",
            (_, None) if self.goal.calls_for_tridagons() => "tridagon",
            _ => "random",
        }
    }

    /// Those of the walk with this number. Each has one solution, and is minimal or on the pattern.
    pub(super) fn first_puzzles(&self, walk: u64) -> Vec<Board> {
        let Self { seed, goal, starts, solver, .. } = self;
        let generator = Generator::new(*seed).backend(solver.backend);
        let given = walk.checked_rem(starts.len() as u64).map(|place| starts[place as usize]);
        let made = match (given, goal.pattern) {
            (Some(puzzle), Some(_)) => return vec![puzzle],
            (Some(puzzle), None) => {
                Minimizer::new(stream(*seed, walk, 0).next_u64()).minimize(&puzzle).ok()
            }
            (None, Some(pattern)) => {
                generator.pattern(pattern).max_attempts(PATTERN_ATTEMPTS).puzzle(walk).ok()
            }
            (None, None) if goal.calls_for_tridagons() => {
                let make = |batch| {
                    tridagon::puzzles(*solver, TRIDAGON_GRIDS, &mut stream(*seed, walk, batch))
                };
                return (0..TRIDAGON_BATCHES).into_par_iter().flat_map_iter(make).collect();
            }
            (None, None) => generator.puzzle(walk).ok(),
        };
        made.into_iter().map(|made| made.puzzle).collect()
    }
}
