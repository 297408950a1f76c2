//! The depth-first searches that take turns in the lanes: a stack of states each, and its findings.

use super::state::State;
use super::vector::Vector;
use crate::solve::scalar;
use crate::solve::search::{Feed, MAX_SLOTS, Patience, Start, Verdict};

/// A search in each of [`SLOTS`](Self::SLOTS) slots. Their stacks are interleaved, so that one index
/// finds any state:
///
/// ```text
/// states   [ slot 0, slot 1, ... | slot 0, slot 1, ... | slot 0, slot 1, ... | ... ]
///            below the stacks      first state           second state
/// ```
///
/// The top state of a stack is being worked on, and those below it wait their turn. Each guess
/// fixes a cell, so at most 81 wait.
pub(super) struct Searches<V: Vector> {
    simd: V::Isa,
    pub(super) states: Vec<State>,
    slots: [Search; MAX_SLOTS],
}

/// The index of a state that is on no stack, for lanes that have nothing to do.
pub(super) const UNUSED: usize = 0;

#[derive(Clone, Copy)]
struct Search {
    /// The index of the top state.
    top: usize,
    verdict: Verdict,
    /// The solutions at which the search stops.
    limit: u64,
    patience: Patience,
    has_met_dead_end: bool,
}

impl Search {
    #[inline(always)]
    fn new(top: usize, limit: u64) -> Self {
        let (verdict, patience) = (Verdict::default(), Patience::FULL);
        Self { top, verdict, limit, patience, has_met_dead_end: false }
    }
}

impl<V: Vector> Searches<V> {
    /// Twice the lanes, so that a round can always be filled with searches of one kind.
    pub(super) const SLOTS: usize = 2 * V::LEN;

    pub(super) fn new(simd: V::Isa) -> Self {
        let idle = Search::new(UNUSED, 0);
        Self { simd, states: vec![State::BLANK; 2 * Self::SLOTS], slots: [idle; MAX_SLOTS] }
    }

    /// The index of a slot's top state.
    #[inline(always)]
    pub(super) fn top(&self, slot: usize) -> usize {
        self.slots[slot].top
    }

    #[inline(always)]
    pub(super) fn set_root(&mut self, slot: usize, start: Start<'_>) {
        self.states[Self::SLOTS + slot].reset(self.simd, start);
    }

    /// Begins a search from the slot's root, to stop at `limit` solutions.
    #[inline(always)]
    pub(super) fn begin(&mut self, slot: usize, limit: u64) {
        self.slots[slot] = Search::new(Self::SLOTS + slot, limit);
    }

    /// Whether the search should make several guesses in one round. That saves rounds while guesses
    /// keep turning out right, as they do on a board with many solutions, or with hunches.
    #[inline(always)]
    pub(super) fn is_bold(&self, slot: usize, has_hunches: bool) -> bool {
        let search = &self.slots[slot];
        !search.has_met_dead_end & (has_hunches | (search.verdict.guesses > 0))
    }

    /// Tries `hunch` if the cell has that candidate, else its lowest, and leaves the others for
    /// later. Gives the mask of the digit.
    #[inline(always)]
    pub(super) fn guess(&mut self, slot: usize, cell: usize, hunch: u16) -> u16 {
        let (parent, child) = (self.top(slot), self.top(slot) + Self::SLOTS);
        if child >= self.states.len() {
            self.deepen();
        }
        let mask = self.states[parent].0[cell];
        let digit = if mask & hunch != 0 { hunch } else { mask & mask.wrapping_neg() };
        self.states[child] = self.states[parent];
        self.states[parent].0[cell] = mask ^ digit;
        self.states[child].0[cell] = digit;
        self.slots[slot].top = child;
        self.slots[slot].verdict.guesses += 1;
        digit
    }

    #[cold]
    fn deepen(&mut self) {
        self.states.resize(self.states.len() + Self::SLOTS, State::BLANK);
    }

    /// Records the top state as a solution and drops it. True if the search is over.
    #[inline(always)]
    pub(super) fn leave_solution(&mut self, slot: usize) -> bool {
        let search = &mut self.slots[slot];
        let state = &self.states[search.top];
        if search.verdict.count == 0 {
            state.write_digits(self.simd, &mut search.verdict.solution);
        }
        search.verdict.count += 1 << state.doublings();
        search.patience = Patience::FULL;
        search.top -= Self::SLOTS;
        (search.top < Self::SLOTS) | (search.verdict.count >= search.limit)
    }

    /// Drops the top state, which has no solution. True if the search is over.
    #[inline(always)]
    pub(super) fn leave_dead_end(&mut self, slot: usize) -> bool {
        let search = &mut self.slots[slot];
        search.top -= Self::SLOTS;
        search.has_met_dead_end = true;
        let waiting = search.top / Self::SLOTS;
        (waiting == 0) | !search.patience.endure(waiting)
    }

    /// Deals with the states that a finished search has left, and gives its verdict.
    #[inline(always)]
    pub(super) fn conclude(&mut self, slot: usize, feed: &mut dyn Feed) -> &Verdict {
        let search = &mut self.slots[slot];
        if search.top >= Self::SLOTS {
            // Oldest first: with the fewest guesses behind it, it is the likeliest to have solutions.
            let stack = self.states[Self::SLOTS + slot..=search.top].iter().step_by(Self::SLOTS);
            if let Some(unfinished) = feed.unfinished(slot) {
                unfinished.extend(stack.map(State::subtree));
            } else if search.verdict.count < search.limit {
                let states: Vec<_> = stack.map(|state| state.subtree().root).collect();
                let starts = states.iter().map(Start::Candidates);
                search.verdict = scalar::rescue(starts, search.limit, search.verdict);
            }
        }
        &search.verdict
    }
}
