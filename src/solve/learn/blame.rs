//! Chooses what to guess next: the variable that had most to do with recent dead ends.

use std::array;

use super::rules::{CELL_VARIABLES, Fact, VARIABLES};
use super::trail::Trail;
use crate::board::Candidates;

/// How much more each dead end counts than the one before.
const GROWTH: f32 = 1.02;

/// Blame is scaled down when a dead end counts this much, long before a float overflows.
const HEAVIEST: f32 = 1e20;

/// The low bits of a key, which hold the variable.
const VARIABLE_BITS: i32 = VARIABLES.next_power_of_two() as i32 - 1;

#[derive(Clone)]
pub(super) struct Blame {
    of_variables: [f32; VARIABLES],
    /// What the present dead end counts.
    weight: f32,
}

impl Blame {
    /// Until there are dead ends, the cells with the fewest candidates come first.
    pub(super) fn new(candidates: &Candidates) -> Self {
        let of_cells = candidates.0.map(|mask| 0.1 / (1 + mask.count_ones()) as f32);
        let of_variables = array::from_fn(|variable| match variable {
            ..CELL_VARIABLES => of_cells[variable / 9],
            _ => 0.0,
        });
        Self { of_variables, weight: 1.0 }
    }

    pub(super) fn add(&mut self, fact: Fact) {
        self.of_variables[fact.variable()] += self.weight;
    }

    /// Call after each dead end.
    pub(super) fn age(&mut self) {
        self.weight *= GROWTH;
        if self.weight > HEAVIEST {
            self.of_variables.iter_mut().for_each(|blame| *blame /= HEAVIEST);
            self.weight /= HEAVIEST;
        }
    }

    /// The open variable with the most blame, unless all have a value.
    pub(super) fn most_blamed(&self, trail: &Trail) -> Option<usize> {
        // Positive floats sort as their bits do, and a maximum of integers compiles to vector code.
        let key = |((is_open, blame), variable): ((bool, &f32), i32)| {
            if is_open { blame.to_bits() as i32 & !VARIABLE_BITS | variable } else { -1 }
        };
        let keys = trail.open_variables().zip(&self.of_variables).zip(0..VARIABLES as i32).map(key);
        let best = keys.fold(-1, i32::max);
        (best >= 0).then_some((best & VARIABLE_BITS) as usize)
    }
}
