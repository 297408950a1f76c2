//! Branching that learns from dead ends, for the searches that thrash.
//!
//! A sparse board can hide a small contradiction, such as four digits with three cells between
//! them. A fixed rule guesses everywhere else first, and rediscovers the contradiction under each
//! of billions of irrelevant guesses. Here each dead end blames the constraints that failed, and
//! the most blamed is branched on first, so each irrelevant guess is undone in a few steps.

use super::cells::{Cells, UNITS};
use super::grid::Grid;
use super::{Guess, Policy};

/// Constraints are numbered: each cell needs a digit, then each digit needs a place in each unit.
const CONSTRAINTS: usize = 81 + 9 * 27;

pub(super) struct Blame {
    /// One more than the number of dead ends that each constraint had a part in.
    weights: [u64; CONSTRAINTS],
    dead_ends_allowed: u64,
}

impl Blame {
    pub(super) fn new() -> Self {
        Self { weights: [1; CONSTRAINTS], dead_ends_allowed: u64::MAX }
    }

    /// Gives up after so many more dead ends, unless a solution comes first.
    pub(super) fn allow(&mut self, dead_ends: u64) {
        self.dead_ends_allowed = dead_ends;
    }
}

impl Policy for Blame {
    /// Takes the open constraint with the most blame for each option.
    fn guess(&self, grid: &Grid) -> Option<Guess> {
        let options = count_options(grid).map(u64::from);
        let constraint = (0..CONSTRAINTS)
            .filter(|&constraint| options[constraint] > 1)
            .max_by(|&a, &b| (self.weights[a] * options[b]).cmp(&(self.weights[b] * options[a])))?;
        let Some(index) = constraint.checked_sub(81) else {
            return Some(Guess::in_cell(grid, constraint));
        };
        let (digit, unit) = (index / 27, index % 27);
        let cell = (grid.places[digit] & UNITS[unit]).iter().next()?;
        Some(Guess { cell, digit, constraint })
    }

    /// Starting over would now count this solution twice.
    fn solution_found(&mut self) {
        self.allow(u64::MAX);
    }

    fn dead_end(&mut self, dead: &Grid, cause: Option<usize>, _: usize) -> bool {
        for (weight, options) in self.weights.iter_mut().zip(count_options(dead)) {
            *weight += u64::from(options == 0);
        }
        if let Some(constraint) = cause {
            self.weights[constraint] += 1;
        }
        self.dead_ends_allowed -= 1;
        self.dead_ends_allowed > 0
    }
}

/// The number of ways left to meet each constraint.
fn count_options(grid: &Grid) -> [u32; CONSTRAINTS] {
    let mut options = [0; CONSTRAINTS];
    let (cells, digits) = options.split_at_mut(81);
    for (&places, units) in grid.places.iter().zip(digits.as_chunks_mut::<27>().0) {
        places.iter().for_each(|cell| cells[cell] += 1);
        *units = UNITS.map(|unit: Cells| (places & unit).len());
    }
    options
}
