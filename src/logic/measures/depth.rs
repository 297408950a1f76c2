//! Trial and error: removing each candidate whose assumption leads to a contradiction.

use crate::board::{Board, Candidates, IndexSet};
use crate::solve::{LANES, Trials};

/// The lane that is given no assumption.
pub(crate) const PLAIN: usize = LANES - 1;

/// The least depth of trial and error that solves a puzzle with this one solution.
pub(crate) fn trial_depth(puzzle: &Board, solution: &Board) -> usize {
    let (mut trials, truth) = (Trials::new(), Candidates::from(solution));
    let (mut left, mut depth) = (Candidates::from(puzzle), 0);
    // What a smaller depth has removed, a larger one would remove too.
    while let Some(narrowed) = narrow(&mut trials, left, depth, Some(&truth))
        && narrowed != truth
    {
        (left, depth) = (narrowed, depth + 1);
    }
    depth
}

/// The candidates that trial and error at a depth leaves, or `None` for a contradiction.
/// No trial can refute a candidate of a `solution`, so knowing one only saves time.
pub(crate) fn narrow(
    trials: &mut Trials,
    mut left: Candidates,
    depth: usize,
    solution: Option<&Candidates>,
) -> Option<Candidates> {
    match depth {
        0 => return try_each(trials, &left, &[]),
        1 => return narrow_on_lanes(trials, left),
        _ => left = narrow_on_lanes(trials, left)?,
    }
    loop {
        let before = left;
        let mut suspects = open_candidates(&left);
        suspects.retain(|&suspect| !solution.is_some_and(|solution| solution.has(suspect)));
        // Cells with few candidates come first, since an elimination there leads to the most.
        suspects.sort_by_key(|&suspect| left.0[suspect / 9].count_ones());
        for suspect in suspects {
            let (cell, digit) = (suspect / 9, 1 << (suspect % 9));
            if !left.has(suspect) || left.0[cell] == digit {
                continue;
            }
            let mut assumed = left;
            assumed.0[cell] = digit;
            if narrow(trials, assumed, depth - 1, None).is_none() {
                left.0[cell] ^= digit;
                left = narrow_on_lanes(trials, left)?;
            }
        }
        if left == before {
            return Some(left);
        }
    }
}

/// Depth 1, with a lane for each candidate.
fn narrow_on_lanes(trials: &mut Trials, mut left: Candidates) -> Option<Candidates> {
    loop {
        let (before, suspects) = (left, open_candidates(&left));
        for group in suspects.chunks(PLAIN) {
            left = try_each(trials, &left, group)?;
        }
        // What one group removes may help the trials of another.
        if suspects.len() <= PLAIN || left == before {
            return Some(left);
        }
    }
}

/// Follows singles, and removes those of the `suspects` that singles refute.
fn try_each(trials: &mut Trials, start: &Candidates, suspects: &[usize]) -> Option<Candidates> {
    trials.reset(start);
    let mut unrefuted: Vec<(usize, usize)> = suspects.iter().copied().enumerate().collect();
    unrefuted.retain(|&(_, suspect)| start.has(suspect));
    unrefuted.iter().for_each(|&(lane, suspect)| trials.assume(lane, suspect));
    loop {
        let dead = trials.dead;
        let has_changed = trials.sweep();
        if trials.dead.contains(PLAIN) {
            return None;
        } else if trials.dead != dead {
            // The other trials go on without these, since all that they have found still holds.
            let dead = trials.dead;
            let refuted = unrefuted.extract_if(.., |(lane, _)| dead.contains(*lane));
            refuted.for_each(|(_, suspect)| trials.eliminate(suspect));
        } else if !has_changed {
            return Some(trials.candidates(PLAIN));
        }
    }
}

/// The candidates of the cells that have several.
pub(crate) fn open_candidates(left: &Candidates) -> Vec<usize> {
    left.numbers().filter(|candidate| !left.0[candidate / 9].is_power_of_two()).collect()
}
