//! Making the puzzles of some indices, on one thread or on all.

use std::ops::{ControlFlow, Range, RangeInclusive};
use std::sync::atomic::{AtomicU64, Ordering};

use super::geometry::{Geometry, with_geometry};
use super::setter::Setter;
use super::{Found, Generated, Generator, Pattern, Pulse, random};
use crate::board::{Grid, Sudoku, Variant};
use crate::parallel;
use crate::solve::{NO_CREW, Status};
use crate::stop::Stop;

const LONGEST_BLOCK: u64 = 1024;
/// For each thread. A range goes in rounds, so that a stop or a failure ends even an endless one.
const BLOCKS_IN_A_ROUND: u64 = 256;

impl Generator {
    /// Like [`make`](Self::make), on all threads of the current rayon pool.
    pub(super) fn make_in_parallel<P: Sudoku>(
        &self,
        indices: Range<u64>,
        stop: Stop<'_>,
    ) -> Vec<Found<P>> {
        let round = LONGEST_BLOCK * BLOCKS_IN_A_ROUND * rayon::current_num_threads() as u64;
        let (mut found, mut first) = (Vec::new(), indices.start);
        while first < indices.end && first - indices.start == found.len() as u64 {
            let end = first.saturating_add(round).min(indices.end);
            found.append(&mut self.make_round(first..end, stop));
            first = end;
        }
        found
    }

    fn make_round<P: Sudoku>(&self, indices: Range<u64>, stop: Stop<'_>) -> Vec<Found<P>> {
        let share = (indices.end - indices.start) / rayon::current_num_threads() as u64;
        let block = share.clamp(1, LONGEST_BLOCK);

        // Blocks after a failure give up, and those before it go on: the error is always the first.
        let failed = AtomicU64::new(u64::MAX);
        let make_block = |first: u64| {
            let end = first.saturating_add(block).min(indices.end);
            let gives_up = || failed.load(Ordering::Relaxed) < first || stop();
            let mut pulse =
                |_| if gives_up() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
            let found =
                if gives_up() { Vec::new() } else { self.make(first..=end - 1, &mut pulse, stop) };
            if (found.len() as u64) < end - first {
                failed.fetch_min(first + found.len() as u64, Ordering::Relaxed);
            }
            found
        };
        let mut found = parallel::flat_map(indices.clone().step_by(block as usize), make_block);
        found.truncate((failed.into_inner() - indices.start).try_into().unwrap_or(usize::MAX));
        found
    }

    /// The puzzles of `indices`, on this thread, as far as the first that is out of attempts, or is
    /// unfinished when `pulse` breaks or `stop` says so. The generator must have passed
    /// [`validate`](Self::validate).
    pub(crate) fn make<P: Sudoku>(
        &self,
        indices: RangeInclusive<u64>,
        pulse: &mut Pulse<'_>,
        stop: Stop<'_>,
    ) -> Vec<Found<P>> {
        let shape = self.grid_shape();
        let shape = if self.variant.has(Variant::JIGSAW) { shape.without_boxes() } else { shape };
        with_geometry!(self.genre(), shape, geometry => {
            let found = self.make_on(geometry, indices, pulse, stop).into_iter();
            found.map(|Found { made, attempts, rating }| Found { made: made.into_kind(), attempts, rating }).collect()
        })
    }

    fn make_on<G: Geometry>(
        &self,
        geometry: G,
        indices: RangeInclusive<u64>,
        pulse: &mut Pulse<'_>,
        stop: Stop<'_>,
    ) -> Vec<Found<G::Puzzle>> {
        let setter =
            self.genre().is_variant().then(|| self.setter().expect("it has been validated"));
        if let Some(setter) = setter.as_ref().filter(|_| self.leaves_no_clues()) {
            return indices
                .map_while(|index| self.without_clues(setter, index, pulse, stop))
                .collect();
        }
        match self.pattern.map(Pattern::cells) {
            Some(cells) => {
                let walk = |index| {
                    Some(self.relabelled(self.walk(geometry, cells, index, pulse, stop)?, index))
                };
                indices.map_while(walk).collect()
            }
            None => self.cut(geometry, setter.as_ref(), indices, pulse, stop),
        }
    }

    pub(super) fn setter(&self) -> Result<Setter, String> {
        Setter::new(self.grid_shape(), self.variant, self.own_symmetry())
    }

    /// The first draw whose rules alone leave one solution, and that the filters accept.
    fn without_clues<B: Sudoku>(
        &self,
        setter: &Setter,
        index: u64,
        pulse: &mut Pulse<'_>,
        stop: Stop<'_>,
    ) -> Option<Found<B>> {
        let seed = self.own_seed();
        for attempts in 1..=self.max_attempts {
            if let Some(grid) = setter.draw(&mut random::stream(seed, index, attempts - 1)) {
                let puzzle = Grid::empty(grid.shape()).with_rules_of(&grid);
                if self.solver.solve_one(NO_CREW, &puzzle, stop).ok()?.status == Status::Unique {
                    let made = Generated { puzzle, solution: grid.without_rules() }.into_kind();
                    if let Some(found) = self.accept(made, attempts) {
                        return pulse(true).continue_value().and(Some(found));
                    }
                }
            }
            pulse(false).continue_value()?;
        }
        None
    }
}
