//! The depth-first searches that take turns in the lanes: a stack of states each, and its findings.

use std::sync::Arc;

use super::branch::CHOICES;
use super::layout::BoxLayout;
use super::state::{Loadable, State};
use crate::board::Rules;
use crate::solve::search::{Feed, MAX_SLOTS, Patience, Start, Subtree, Verdict};
use crate::solve::vector::{Lane, Vector};
use crate::stop::Stopped;

/// Adds the solutions of the states that a search has left, because it thrashed, to its verdict.
pub(in crate::solve) type Rescue<'a, B> =
    &'a dyn Fn(&[Subtree<B>], &mut Verdict<B>) -> Result<(), Stopped>;

/// A search in each of [`SLOTS`](Self::SLOTS) slots. Their stacks are interleaved, so that one index
/// finds any state:
///
/// ```text
/// states   [ slot 0, slot 1, ... | slot 0, slot 1, ... | slot 0, slot 1, ... | ... ]
///            below the stacks      first state           second state
/// ```
///
/// The top state of a stack is being worked on, and those below it wait their turn. Each guess
/// fixes a cell, so no more wait than there are cells.
pub(super) struct Searches<V: Vector, L: BoxLayout, B> {
    simd: V::Isa,
    layout: L,
    rules: Option<Arc<Rules>>,
    pub(super) states: Vec<State<V::Element, L>>,
    slots: [Stack<B>; MAX_SLOTS],
    /// The allowance of dead ends that each search starts with, and gets back at each solution.
    patience: Patience,
    are_short: bool,
}

/// The index of a state that is on no stack, for lanes that have nothing to do.
pub(super) const UNUSED: usize = 0;

struct Stack<B> {
    /// The index of the top state.
    top: usize,
    verdict: Verdict<B>,
    /// The solutions at which the search stops.
    limit: u64,
    patience: Patience,
    /// The rounds that it has had a lane in, with the current one.
    rounds: u64,
    /// Whether it has met a dead end, or expects to.
    is_wary: bool,
}

impl<V: Vector, L: BoxLayout, B: Loadable<V::Element>> Searches<V, L, B> {
    /// Twice the lanes, so that a round can always be filled with searches of one kind.
    pub(super) const SLOTS: usize = 2 * V::LEN;

    pub(super) fn new(simd: V::Isa, layout: L, rules: Option<Arc<Rules>>, are_short: bool) -> Self {
        let patience = if are_short {
            Patience::SHORT
        } else if rules.is_some() {
            Patience::FOR_A_VARIANT
        } else {
            Patience::full_for(layout.shape())
        };
        let idle = |_| Stack {
            top: UNUSED,
            verdict: Verdict::none(layout.shape()),
            limit: 0,
            patience,
            rounds: 0,
            is_wary: false,
        };
        // Room that is never used costs nothing, while growing makes each short run ask the system for pages.
        let mut states = Vec::with_capacity(32 * Self::SLOTS);
        states.resize(2 * Self::SLOTS, State::blank());
        Self { simd, layout, rules, states, slots: std::array::from_fn(idle), patience, are_short }
    }

    /// The index of a slot's top state.
    #[inline(always)]
    pub(super) fn top(&self, slot: usize) -> usize {
        self.slots[slot].top
    }

    #[inline(always)]
    pub(super) fn set_root(&mut self, slot: usize, start: Start<'_, B>) {
        self.states[Self::SLOTS + slot].reset(self.simd, self.layout.shape(), start);
    }

    /// Begins a search from the slot's root, to stop at `limit` solutions.
    #[inline(always)]
    pub(super) fn begin(&mut self, slot: usize, limit: u64) {
        let search = &mut self.slots[slot];
        (search.top, search.limit) = (Self::SLOTS + slot, limit);
        (search.verdict.count, search.verdict.guesses, search.rounds) = (0, 0, 0);
        (search.patience, search.is_wary) =
            (self.patience, self.are_short || B::MAY_HAVE_RULES && self.rules.is_some());
    }

    /// Counts a round for the slot, and gives the index of its top state.
    #[inline(always)]
    pub(super) fn enter_round(&mut self, slot: usize) -> usize {
        self.slots[slot].rounds += 1;
        self.top(slot)
    }

    /// Whether the search should make a second guess in this round, and a third. That saves rounds
    /// while guesses keep turning out right, as they do on a board with many solutions, or with
    /// digits that the feed suggests.
    #[inline(always)]
    pub(super) fn extra_guesses(
        &self,
        slot: usize,
        has_likely_digits: bool,
    ) -> [bool; CHOICES - 1] {
        let Stack { verdict: Verdict { guesses, .. }, rounds, is_wary, .. } = self.slots[slot];
        // Few proper puzzles stall in their very first round.
        let seems_loose = [(guesses > 0) | (rounds == 2), guesses > 3];
        seems_loose.map(|seems_loose| !is_wary & (has_likely_digits | seems_loose))
    }

    /// Tries `likely_digit` if the cell has it, else its lowest candidate, and leaves the others for
    /// later. Gives the mask of the digit. The new top state is not written: the lane holds it,
    /// and stores it at the end of the round.
    #[inline(always)]
    pub(super) fn guess(&mut self, slot: usize, cell: usize, likely_digit: u32) -> V::Element {
        let (parent, child) = (self.top(slot), self.top(slot) + Self::SLOTS);
        if child >= self.states.len() {
            self.deepen();
        }
        let old = &mut self.states[parent];
        let mask: u32 = old.0[cell].into();
        let digit =
            if mask & likely_digit != 0 { likely_digit } else { mask & mask.wrapping_neg() };
        old.0[cell] = Lane::truncating(mask ^ digit);
        self.slots[slot].top = child;
        self.slots[slot].verdict.guesses += 1;
        Lane::truncating(digit)
    }

    /// Writes the top state that a [guess](Self::guess) of `digit` in `cell` has left unwritten.
    #[inline(always)]
    pub(super) fn write_top(&mut self, slot: usize, cell: usize, digit: V::Element) {
        let top = self.top(slot);
        let (older, newer) = self.states.split_at_mut(top);
        newer[0].copy_from(self.layout.shape(), &older[top - Self::SLOTS]);
        newer[0].0[cell] = digit;
    }

    #[cold]
    fn deepen(&mut self) {
        self.states.resize(self.states.len() + Self::SLOTS, State::blank());
    }

    /// Records the top state as a solution and drops it. True if the search is over.
    #[inline(always)]
    pub(super) fn leave_solution(&mut self, slot: usize) -> bool {
        let search = &mut self.slots[slot];
        let (state, shape) = (&self.states[search.top], self.layout.shape());
        if search.verdict.count == 0 {
            Lane::write_digits(self.simd, state.masks(shape), search.verdict.solution.cells_mut());
        }
        search.verdict.count += 1 << state.doublings(shape);
        search.patience = self.patience;
        search.top -= Self::SLOTS;
        (search.top < Self::SLOTS) | (search.verdict.count >= search.limit)
    }

    /// Drops the top state, which has no solution. True if the search is over.
    #[inline(always)]
    pub(super) fn leave_dead_end(&mut self, slot: usize) -> bool {
        let search = &mut self.slots[slot];
        search.top -= Self::SLOTS;
        search.is_wary = true;
        let waiting = search.top / Self::SLOTS;
        (waiting == 0) | !search.patience.note_dead_end(waiting)
    }

    /// Deals with the states that a finished search has left, and tells the feed its verdict.
    #[inline(always)]
    pub(super) fn conclude(
        &mut self,
        slot: usize,
        feed: &mut dyn Feed<B>,
        rescue: Rescue<'_, B>,
    ) -> Result<(), Stopped> {
        let (search, shape) = (&mut self.slots[slot], self.layout.shape());
        if search.top >= Self::SLOTS {
            // Oldest first: with the fewest guesses behind it, it is the likeliest to have solutions.
            let stack = self.states[Self::SLOTS + slot..=search.top].iter().step_by(Self::SLOTS);
            let trees = stack.map(|state| state.subtree(shape, &self.rules));
            if let Some(unfinished) = feed.unfinished(slot) {
                unfinished.extend(trees);
            } else if search.verdict.count < search.limit {
                rescue(&trees.collect::<Vec<_>>(), &mut search.verdict)?;
            }
        }
        feed.finish(slot, &search.verdict);
        Ok(())
    }
}
