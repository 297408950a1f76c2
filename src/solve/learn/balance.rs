//! Proofs by counting, such as "five cells cannot share four digits", which a search is bad at.
//!
//! Give each constraint (a cell needs a digit; a unit needs each digit) any positive *factor*, and
//! each candidate the product of its four. A solution meets each constraint once, so the product
//! over its candidates equals that of all the factors. If even the best candidate of each cell
//! falls short of that, there is no solution. If they fall short once a certain candidate is among
//! them, that candidate is wrong.
//!
//! Good factors come from *balancing*. Each candidate has a share, and each constraint in turn
//! scales its candidates' shares so that they sum to 1. If counting rules out every solution, the
//! shares never settle: the same constraints keep scaling them in the same direction. Their recent
//! scalings are then used as the factors.

use crate::board::{GridCandidates, bits};

/// Rounds of balancing before each try at a proof.
const ROUNDS: [usize; 5] = [8, 8, 16, 32, 64];

/// A product must fall short by this ratio, which is far more than rounding can explain.
const MARGIN: f64 = 0.999;

struct Candidate {
    cell: u16,
    digit: u8,
    /// The constraints on its digit in its row, its column and its box.
    in_units: [u16; 3],
    share: f64,
}

/// The candidates that counting does not rule out. If it rules out all solutions, none is left.
pub(super) fn narrowed(mut candidates: GridCandidates) -> GridCandidates {
    let (size, units) = (candidates.shape.size(), candidates.shape.units_of_cells());
    let mut left = Vec::new();
    for (cell, &mask) in candidates.masks.iter().enumerate() {
        left.extend(bits(mask).map(|digit| {
            let in_units = units[cell].map(|unit| (usize::from(unit) * size + digit) as u16);
            Candidate { cell: cell as u16, digit: digit as u8, in_units, share: 1.0 }
        }));
    }
    for rounds in ROUNDS {
        if candidates.masks.contains(&0) {
            break;
        }
        let mut factors = vec![1.0; 3 * size * size];
        (0..rounds).for_each(|_| balance(&mut left, &mut factors));
        rule_out(&left, &factors, &mut candidates.masks);
        left.retain(|each| candidates.masks[usize::from(each.cell)] >> each.digit & 1 == 1);
    }
    candidates
}

/// What scales a sum to 1. The bound keeps every factor within the range of a float.
fn scaling(sum: f64) -> f64 {
    1.0 / sum.max(1e-3)
}

/// One round. `factors` has those of the rows, of the columns and of the boxes. A cell's own is on
/// both sides of every comparison, and so is left out.
fn balance(candidates: &mut [Candidate], factors: &mut [f64]) {
    let (mut sums, of_a_kind) = (vec![0.0; factors.len()], factors.len() / 3);
    for kind in 0..3 {
        for candidate in &*candidates {
            sums[usize::from(candidate.in_units[kind])] += candidate.share;
        }
        for (sum, factor) in
            sums.iter_mut().zip(&mut *factors).skip(kind * of_a_kind).take(of_a_kind)
        {
            *sum = scaling(*sum);
            *factor *= *sum;
        }
        for candidate in &mut *candidates {
            candidate.share *= sums[usize::from(candidate.in_units[kind])];
        }
    }
    for of_cell in candidates.chunk_by_mut(|a, b| a.cell == b.cell) {
        let scaling = scaling(of_cell.iter().map(|candidate| candidate.share).sum());
        of_cell.iter_mut().for_each(|candidate| candidate.share *= scaling);
    }
}

fn rule_out(candidates: &[Candidate], factors: &[f64], masks: &mut [u32]) {
    let product = |candidate: &Candidate| -> f64 {
        candidate.in_units.iter().map(|&constraint| factors[usize::from(constraint)]).product()
    };
    let of_cells = candidates.chunk_by(|a, b| a.cell == b.cell);
    let best: Vec<f64> = of_cells.map(|own| own.iter().map(product).fold(0.0, f64::max)).collect();
    let log_product = |numbers: &[f64]| numbers.iter().map(|number| number.ln()).sum::<f64>();
    let least_ratio = (log_product(factors) - log_product(&best)).exp() * MARGIN;
    for candidate in candidates {
        let cell = usize::from(candidate.cell);
        if product(candidate) < best[cell] * least_ratio {
            masks[cell] &= !(1 << candidate.digit);
        }
    }
}
