//! The puzzles that a walk starts from.

use rand_xoshiro::rand_core::Rng;

use super::hunter::Hunter;
use super::{likeness, tridagon};
use crate::board::Board;
use crate::generate::random::stream;
use crate::generate::{Generator, Minimizer};
use crate::parallel;

/// The attempts at a first puzzle on a pattern. The next walk then tries again.
const PATTERN_ATTEMPTS: u64 = 200;

/// A walk towards the hardest puzzles starts from so many batches of so many grids.
const TRIDAGON_BATCHES: u64 = 16;
const TRIDAGON_GRIDS: usize = 16;

/// A starting puzzle is compared with so many before it. A hunt writes its relatives in a run.
const STARTS_COMPARED: usize = 4096;

/// For each given puzzle that the walks have reached, the first walk that had a like start.
///
/// It marks the finds that may be alike, where they cannot be kept apart.
#[derive(Clone, Default, Debug)]
pub(super) struct Origins(Vec<u64>);

impl Origins {
    pub(super) fn first_walk_like(&mut self, walk: u64, starts: &[Board]) -> u64 {
        let Some(place) = walk.checked_rem(starts.len() as u64) else { return walk };
        for new in self.0.len()..=place as usize {
            let mut earlier = (0..new).rev().take(STARTS_COMPARED);
            let like = earlier.find(|&old| likeness::excess(&starts[new], &starts[old]) > 0);
            self.0.push(like.map_or(new as u64, |old| self.0[old]));
        }
        self.0[place as usize]
    }
}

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

    pub(super) fn given_start(&self, walk: u64) -> Option<Board> {
        walk.checked_rem(self.starts.len() as u64).map(|place| self.starts[place as usize])
    }

    /// Those of the walk with this number. Each has one solution, and is minimal or on the pattern.
    pub(super) fn first_puzzles(&self, walk: u64) -> Vec<Board> {
        let Self { seed, goal, solver, .. } = self;
        let generator = Generator::new(*seed).backend(solver.backend);
        let made = match (self.given_start(walk), goal.pattern) {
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
                return parallel::flat_map(0..TRIDAGON_BATCHES, make);
            }
            (None, None) => generator.puzzle(walk).ok(),
        };
        made.into_iter().map(|made| made.puzzle).collect()
    }
}
