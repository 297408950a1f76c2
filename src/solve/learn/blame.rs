//! Chooses what to guess next: the variable with the most *blame*, a score that grows each time the
//! variable helps to cause a dead end. Recent dead ends count the most.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::rules::{Fact, Rules};
use super::trail::Trail;

/// How much more each dead end counts than the one before.
const GROWTH: f32 = 1.02;

/// Blame is scaled down when a dead end counts this much, long before a float overflows.
const HEAVIEST: f32 = 1e20;

#[derive(Clone)]
pub(super) struct Blame {
    of_variables: Vec<f32>,
    /// The blame that the current dead end adds to each of its facts.
    weight: f32,
    /// The share of that which each variable takes.
    shares: Vec<f32>,
}

impl Blame {
    /// Until there are dead ends, the cells with the fewest candidates come first.
    pub(super) fn new(rules: &Rules) -> Self {
        let mut of_variables = vec![0.0; rules.variables()];
        for (blame, &(cell, _)) in of_variables.iter_mut().zip(&rules.placements) {
            *blame = 0.1 / (1 + rules.candidates.masks[usize::from(cell)].count_ones()) as f32;
        }
        Self { shares: vec![1.0; of_variables.len()], of_variables, weight: 1.0 }
    }

    /// Changes the blame of each variable by up to a quarter, at random.
    pub(super) fn shuffle(&mut self, seed: u64) {
        let mut random = SplitMix64::seed_from_u64(seed);
        for blame in &mut self.of_variables {
            *blame *= 1.0 + f32::from(random.next_u32() as u8) / 1024.0;
        }
    }

    /// From now on, blames mostly the variables that are likely to be true, and cells more than
    /// triads. On hard 25x25 puzzles, guesses among those meet half as many dead ends.
    pub(super) fn favour(&mut self, chances: &[f32], rules: &Rules) {
        for (variable, (share, chance)) in self.shares.iter_mut().zip(chances).enumerate() {
            let chance = chance.min(1.0) + 0.01;
            let of_kind = if variable < rules.placements.len() { 1.0 } else { 0.3 };
            *share = of_kind * chance * chance * chance;
        }
    }

    pub(super) fn add(&mut self, fact: Fact) {
        self.of_variables[fact.variable()] += self.weight * self.shares[fact.variable()];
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
        // The low bits of a key hold the variable.
        let low_bits = self.of_variables.len().next_power_of_two() as i32 - 1;
        // Positive floats sort as their bits do, and a maximum of integers compiles to vector code.
        let key = |((is_open, blame), variable): ((bool, &f32), i32)| {
            if is_open { blame.to_bits() as i32 & !low_bits | variable } else { -1 }
        };
        let keys = trail
            .open_variables()
            .zip(&self.of_variables)
            .zip(0..self.of_variables.len() as i32)
            .map(key);
        let best = keys.fold(-1, i32::max);
        (best >= 0).then_some((best & low_bits) as usize)
    }
}
