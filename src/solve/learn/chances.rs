//! Estimates how likely each variable is to be true, by belief propagation.
//!
//! A candidate is in four constraints, in each of which exactly one candidate holds. The greater
//! the odds of its rivals in a constraint, the smaller the factor that this gives to its own odds.
//! The rivals' odds are taken without their factors from that same constraint, or its effect would
//! feed back into itself.

use super::rules::Rules;
use crate::board::GridCandidates;

const ROUNDS: usize = 10;

/// No factor is larger than this, or smaller than its inverse, so the odds stay within range.
const LARGEST_FACTOR: f32 = 1e4;

struct Belief {
    constraints: [usize; 4],
    factors: [f32; 4],
    /// The product of the factors, or 0 for a candidate that has been ruled out.
    odds: f32,
}

/// A number from 0 to about 1 for each variable of `rules`, given the candidates that are `left`.
pub(super) fn estimate(rules: &Rules, left: &GridCandidates) -> Vec<f32> {
    let (size, units) = (left.shape.size(), left.shape.units_of_cells());
    let belief = |&(cell, mask): &(u16, u32)| {
        let (cell, digit) = (usize::from(cell), mask.trailing_zeros() as usize);
        let [row, column, own_box] = units[cell].map(|unit| usize::from(unit) * size + digit);
        let odds = f32::from(left.masks[cell] & mask != 0);
        Belief {
            constraints: [row, column, own_box, 3 * size * size + cell],
            factors: [1.0; 4],
            odds,
        }
    };
    let mut beliefs: Vec<Belief> = rules.placements.iter().map(belief).collect();
    let mut sums = vec![0.0; 4 * size * size];
    for kind in (0..4).cycle().take(4 * ROUNDS) {
        sums.fill(0.0);
        for Belief { constraints, factors, odds } in &mut beliefs {
            *odds /= factors[kind];
            sums[constraints[kind]] += *odds;
        }
        for Belief { constraints, factors, odds } in &mut beliefs {
            let rivals = sums[constraints[kind]] - *odds;
            factors[kind] = 1.0 / rivals.clamp(1.0 / LARGEST_FACTOR, LARGEST_FACTOR);
            *odds *= factors[kind];
        }
    }
    let mut chances: Vec<f32> = beliefs.iter().map(|each| each.odds / (1.0 + each.odds)).collect();
    chances.resize(rules.variables(), 0.0);
    for &(triad, cell) in &rules.parts {
        chances[triad.variable()] += chances[cell.variable()];
    }
    chances
}
