//! The scalar search, a node at a time. It can be paused, and can give its waiting nodes to others.

use std::collections::VecDeque;

use super::node::{Expansion, Node, Order};
use super::tutor::Tutor;
use crate::solve::search::{Patience, Verdict};

/// What one step of a [`Walk`] met.
#[expect(clippy::large_enum_variant, reason = "a box would cost an allocation for each node")]
pub(in crate::solve) enum Step {
    /// A dead end. `guesses` counts those that the tutor then made, and is usually 0.
    DeadEnd {
        guesses: u64,
    },
    Guess,
    Solution(Node),
}

impl Step {
    #[inline]
    pub(in crate::solve) fn add_to(self, verdict: &mut Verdict) {
        match self {
            Self::DeadEnd { guesses } => verdict.guesses += guesses,
            Self::Guess => verdict.guesses += 1,
            Self::Solution(node) => verdict.add_solution(|| node.board()),
        }
    }
}

/// A depth-first search that calls for its [`Tutor`] when it thrashes. Each guess fixes a cell, so
/// without that at most 81 nodes wait.
#[derive(Clone)]
pub(in crate::solve) struct Walk {
    /// Oldest first. The last is visited next.
    waiting: VecDeque<Node>,
    order: Order,
    patience: Patience,
    /// `None` if something else watches for thrashing.
    tutor: Option<Tutor>,
}

impl Walk {
    pub(in crate::solve) fn new() -> Self {
        Self {
            waiting: VecDeque::new(),
            order: Order::Lowest,
            patience: Patience::FULL,
            tutor: None,
        }
    }

    /// Starts a new search, reusing the buffer. The `roots` must share no solution. The last of
    /// them is visited first.
    pub(in crate::solve) fn begin(
        &mut self,
        roots: impl IntoIterator<Item = Node>,
        order: Order,
        has_tutor: bool,
    ) {
        self.waiting.clear();
        self.waiting.extend(roots);
        (self.order, self.patience, self.tutor) =
            (order, Patience::FULL, has_tutor.then_some(Tutor::NEW));
    }

    /// Visits one node. `None` when none is left.
    #[inline]
    pub(in crate::solve) fn step(&mut self) -> Option<Step> {
        match self.waiting.back_mut()?.expand(&self.order) {
            Expansion::Guess(tried) => {
                self.waiting.push_back(tried);
                Some(Step::Guess)
            }
            Expansion::Solved => {
                self.patience = Patience::FULL;
                self.waiting.pop_back().map(Step::Solution)
            }
            Expansion::DeadEnd => {
                self.waiting.pop_back();
                let is_thrashing = !self.patience.note_dead_end(self.waiting.len());
                let tutor = self.tutor.as_mut().filter(|_| is_thrashing);
                let guesses = tutor.map_or(0, |tutor| tutor.help(&mut self.waiting));
                Some(Step::DeadEnd { guesses })
            }
        }
    }

    /// Gives away the oldest waiting node, which is likely the largest, if another remains.
    pub(in crate::solve) fn give_oldest(&mut self) -> Option<Node> {
        if self.waiting.len() > 1 { self.waiting.pop_front() } else { None }
    }
}
