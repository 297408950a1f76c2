//! The progress of one count, which can be paused, divided and continued.

use std::cmp::Reverse;

use crate::board::{Board, Masks, Sudoku};
use crate::solve::search::Subtree;

/// The solutions found so far for one puzzle, and the states that hold all the others.
///
/// Each search that runs for it has reserved a number of solutions and stops there. Together they
/// never reserve more than the limit needs, so next to none of their work is wasted.
#[derive(Clone)]
pub(crate) struct Counting<B: Sudoku = Board> {
    found: u64,
    reserved: u64,
    /// The states that have yet to be searched. The last is searched next.
    pub(super) states: Vec<Subtree<B>>,
}

/// A count that is done, with no solution.
impl<B: Sudoku> Default for Counting<B> {
    fn default() -> Self {
        Self { found: 0, reserved: 0, states: Vec::new() }
    }
}

impl<B: Sudoku> Counting<B> {
    pub(super) fn new(root: B::Candidates) -> Self {
        Self { states: vec![Subtree { root, doublings: 0 }], ..Self::default() }
    }

    /// The solutions found so far, which are never more than the limit.
    pub(crate) fn found(&self) -> u64 {
        self.found
    }

    /// Whether all solutions are counted, or as many as the limit.
    pub(crate) fn is_done(&self) -> bool {
        self.states.is_empty() && self.reserved == 0
    }

    /// The solutions that are neither found nor reserved.
    fn room(&self, limit: u64) -> u64 {
        limit.saturating_sub(self.found).saturating_sub(self.reserved)
    }

    /// Whether another search could start.
    pub(super) fn has_work(&self, limit: u64) -> bool {
        !self.states.is_empty() && self.room(limit) > 0
    }

    /// Reserves up to `most` solutions for a search, and says how many.
    pub(super) fn reserve(&mut self, most: u64, limit: u64) -> u64 {
        let quota = self.room(limit).min(most);
        self.reserved += quota;
        quota
    }

    /// Ends a search that had reserved `quota` solutions, and takes the states that it has `left`.
    pub(super) fn settle(
        &mut self,
        quota: u64,
        found: u64,
        left: &mut Vec<Subtree<B>>,
        limit: u64,
    ) {
        self.reserved -= quota;
        self.found = self.found.saturating_add(found).min(limit);
        if self.found == limit {
            left.clear();
            self.states.clear();
        }
        self.states.append(left);
        if self.is_done() {
            self.states.shrink_to_fit();
        }
    }

    /// Splits off a part that will stop after `most` solutions, and gives its quota too. The part
    /// takes every other state, or all of them if the limit leaves no room for a second part.
    pub(super) fn lend(&mut self, most: u64, limit: u64) -> (Self, u64) {
        let quota = self.reserve(most, limit);
        let takes_all = self.room(limit) == 0;
        let mut is_turn = false;
        let is_taken = |_: &mut _| {
            is_turn = !is_turn;
            is_turn || takes_all
        };
        let states = self.states.extract_if(.., is_taken).collect();
        (Self { found: 0, reserved: limit - quota, states }, quota)
    }

    /// Takes back what is left of a part.
    pub(super) fn take_back(&mut self, mut part: Self, quota: u64, limit: u64) {
        self.settle(quota, part.found, &mut part.states, limit);
        // Small states go first. Buried under large ones, they would pile up without end.
        self.states.sort_by_cached_key(|state| Reverse(state.root.count()));
    }
}
