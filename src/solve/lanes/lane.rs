//! One lane's depth-first search: a stack of states, and what it has found so far.

use fearless_simd::Simd;

use super::state::State;
use crate::solve::scalar;
use crate::solve::search::{Feed, Patience, Start, Verdict};

pub(super) struct Lane {
    /// The last state is being worked on, and the others wait their turn. Never empty, since an
    /// idle lane is swept along with the rest. Each guess fixes a cell, so at most 81 wait.
    stack: Vec<State>,
    verdict: Verdict,
    /// The solutions at which the search stops.
    pub(super) limit: u64,
    patience: Patience,
    /// Whether the last state to be dropped had none waiting behind it.
    is_exhausted: bool,
}

impl Lane {
    pub(super) fn new() -> Self {
        Self {
            stack: vec![State::BLANK],
            verdict: Verdict::default(),
            limit: 0,
            patience: Patience::FULL,
            is_exhausted: true,
        }
    }

    #[inline(always)]
    fn waiting(&self) -> usize {
        self.stack.len() - 1
    }

    #[inline(always)]
    pub(super) fn top(&self) -> &State {
        &self.stack[self.waiting()]
    }

    #[inline(always)]
    pub(super) fn top_mut(&mut self) -> &mut State {
        let top = self.waiting();
        &mut self.stack[top]
    }

    #[inline(always)]
    pub(super) fn begin<S: Simd>(&mut self, simd: S, start: Start<'_>) {
        self.stack.truncate(1);
        self.stack[0].reset(simd, start);
        self.verdict = Verdict::default();
        self.patience = Patience::FULL;
    }

    /// Tries `hunch` if the cell has that candidate, else its lowest, and leaves the others for later.
    #[inline(always)]
    pub(super) fn guess(&mut self, cell: usize, hunch: u16) {
        let parent = self.waiting();
        let mask = self.stack[parent].0[cell];
        let others = if mask & hunch != 0 { mask ^ hunch } else { mask & (mask - 1) };
        self.stack.push(self.stack[parent]);
        self.stack[parent].0[cell] = others;
        self.stack[parent + 1].0[cell] = mask ^ others;
        self.verdict.guesses += 1;
    }

    /// Records the top state as a solution and drops it. True if the search is over.
    #[inline(always)]
    pub(super) fn leave_solution<S: Simd>(&mut self, simd: S) -> bool {
        let state = &self.stack[self.waiting()];
        self.verdict.add_solution(
            #[inline(always)]
            || state.digits(simd),
        );
        self.patience = Patience::FULL;
        self.pop() | (self.verdict.count >= self.limit)
    }

    /// Drops the top state, which has no solution. True if the search is over.
    #[inline(always)]
    pub(super) fn leave_dead_end(&mut self) -> bool {
        let is_thrashing = !self.patience.endure(self.waiting());
        self.pop() | is_thrashing
    }

    /// Deals with the states that a finished search has left, and gives its verdict.
    #[inline(always)]
    pub(super) fn conclude(&mut self, index: usize, feed: &mut dyn Feed) -> &Verdict {
        if !self.is_exhausted {
            let limit = self.limit;
            let is_thrashing = self.verdict.count < limit;
            let states = self.stack.iter().map(State::candidates);
            match feed.unfinished(index) {
                // The scalar engine drops the states that the search could thrash in for ever.
                Some(unfinished) => unfinished.extend(states.filter(|state| {
                    !is_thrashing
                        || scalar::rescue([Start::Candidates(state)], 1, Verdict::default()).count
                            > 0
                })),
                // Oldest first: with the fewest guesses behind it, it is the likeliest to have solutions.
                None if is_thrashing => {
                    let states: Vec<_> = states.collect();
                    self.verdict =
                        scalar::rescue(states.iter().map(Start::Candidates), limit, self.verdict);
                }
                None => {}
            }
        }
        &self.verdict
    }

    /// True if no state was waiting.
    #[inline(always)]
    fn pop(&mut self) -> bool {
        let waiting = self.waiting();
        self.stack.truncate(waiting.max(1));
        self.is_exhausted = waiting == 0;
        self.is_exhausted
    }
}
