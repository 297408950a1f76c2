//! Proofs by counting, such as "five cells cannot share four digits", which a search is bad at.
//!
//! Give each of the 324 constraints (a cell needs a digit; a unit needs each digit) any positive
//! *factor*, and each candidate the product of its four. A solution meets each constraint once, so
//! the product over its candidates equals that of all the factors. If even the best candidate of
//! each cell falls short of that, there is no solution. If they fall short once a certain
//! candidate is among them, that candidate is wrong.
//!
//! Good factors come from *balancing*: each candidate has a share, and each constraint in turn
//! scales its candidates' shares to a sum of 1. Where counting forbids that, the same constraints
//! pull the same way for ever, and their recent scalings are the factors.

use crate::board::Candidates;

/// Rounds of balancing before each try at a proof.
const ROUNDS: [usize; 5] = [8, 8, 16, 32, 64];

/// A product must fall short by this ratio, which is far more than rounding can explain.
const MARGIN: f64 = 0.999;

/// A number for each digit.
type ByDigit = [f64; 9];

struct Factors {
    of_cells: [f64; 81],
    /// For the rows, the columns and the boxes.
    of_units: [[ByDigit; 9]; 3],
}

/// The candidates that counting does not rule out. If it rules out all solutions, none is left.
pub(super) fn narrowed(mut candidates: Candidates) -> Candidates {
    let mut shares =
        candidates.0.map(|mask| std::array::from_fn(|digit| f64::from(mask >> digit & 1)));
    for rounds in ROUNDS {
        let mut factors = Factors { of_cells: [1.0; 81], of_units: [[[1.0; 9]; 9]; 3] };
        (0..rounds).for_each(|_| factors.balance(&mut shares));
        factors.rule_out(&mut candidates);
        for (mask, shares) in candidates.0.iter().zip(&mut shares) {
            (0..9).filter(|digit| mask >> digit & 1 == 0).for_each(|digit| shares[digit] = 0.0);
        }
        if candidates.0.contains(&0) {
            break;
        }
    }
    candidates
}

fn units_of(cell: usize) -> [usize; 3] {
    [cell / 9, cell % 9, cell / 27 * 3 + cell % 9 / 3]
}

/// What scales a sum to 1. The bound keeps every factor within the range of a float.
fn scaling(sum: f64) -> f64 {
    1.0 / sum.max(1e-3)
}

impl Factors {
    fn balance(&mut self, shares: &mut [ByDigit; 81]) {
        for (kind, factors) in self.of_units.iter_mut().enumerate() {
            let mut sums = [[0.0; 9]; 9];
            for (cell, shares) in shares.iter().enumerate() {
                let sums = &mut sums[units_of(cell)[kind]];
                (0..9).for_each(|digit| sums[digit] += shares[digit]);
            }
            let scalings = sums.map(|sums| sums.map(scaling));
            for (factors, scalings) in factors.iter_mut().zip(&scalings) {
                multiply(factors, scalings);
            }
            for (cell, shares) in shares.iter_mut().enumerate() {
                multiply(shares, &scalings[units_of(cell)[kind]]);
            }
        }
        for (factor, shares) in self.of_cells.iter_mut().zip(shares) {
            let scaling = scaling(shares.iter().sum());
            *factor *= scaling;
            multiply(shares, &[scaling; 9]);
        }
    }

    fn rule_out(&self, candidates: &mut Candidates) {
        // A cell's own factor is on both sides of the comparison, and so is left out.
        let products: [ByDigit; 81] = std::array::from_fn(|cell| {
            let mut products = std::array::from_fn(|d| f64::from(candidates.0[cell] >> d & 1));
            for (factors, unit) in self.of_units.iter().zip(units_of(cell)) {
                multiply(&mut products, &factors[unit]);
            }
            products
        });
        let best = products.map(|products| products.into_iter().fold(0.0, f64::max));
        let needed: f64 = self.of_units.as_flattened().as_flattened().iter().map(|f| f.ln()).sum();
        let surplus = best.iter().map(|best| best.ln()).sum::<f64>() - needed;
        let least_ratio = (-surplus).exp() * MARGIN;
        for ((mask, products), best) in candidates.0.iter_mut().zip(products).zip(best) {
            let is_wrong = |&digit: &usize| products[digit] < best * least_ratio;
            (0..9).filter(is_wrong).for_each(|digit| *mask &= !(1 << digit));
        }
    }
}

fn multiply(numbers: &mut ByDigit, by: &ByDigit) {
    (0..9).for_each(|digit| numbers[digit] *= by[digit]);
}
