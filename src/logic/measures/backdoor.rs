//! Backdoors: cells of the solution which, once given, let singles solve the rest.

use super::depth::{narrow, open_candidates};
use crate::board::{Board, Candidates};
use crate::solve::{LANES, Trials};

/// The size of the smallest backdoor of a puzzle with this one solution.
pub(crate) fn backdoor_size(puzzle: &Board, solution: &Board) -> usize {
    let (mut trials, truth) = (Trials::new(), Candidates::from(solution));
    let start = narrow(&mut trials, puzzle.into(), 0, None).unwrap_or(truth);
    let mut keys = open_candidates(&start);
    keys.retain(|&key| truth.has(key));
    let has_backdoor = |&size: &usize| {
        let mut sets = subsets(keys.len(), size).peekable();
        while sets.peek().is_some() {
            trials.reset(&start);
            for (lane, set) in sets.by_ref().take(LANES).enumerate() {
                set.into_iter().for_each(|index| trials.assume(lane, keys[index]));
            }
            while trials.sweep() {}
            if trials.has_solved_any() {
                return true;
            }
        }
        false
    };
    (1..=keys.len()).find(has_backdoor).unwrap_or(0)
}

/// Each way to pick `size` of the indices below `count`.
fn subsets(count: usize, size: usize) -> impl Iterator<Item = Vec<usize>> {
    std::iter::successors(Some((0..size).collect()), move |set: &Vec<usize>| {
        // Increase the last index that can still grow, and make the later ones follow it directly.
        let moved = (0..size).rfind(|&at| set[at] < count - size + at)?;
        Some(set[..moved].iter().copied().chain(set[moved] + 1..).take(size).collect())
    })
}
