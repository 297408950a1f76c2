//! Tells a shared search that thrashes from one whose tree is merely large.
//!
//! No number of nodes or dead ends can tell them apart. So a [`Learner`] has a short turn at the whole
//! puzzle now and then. It finds a hidden contradiction at once, but on a healthy tree it never catches up.

use std::task::Poll;

use crate::board::{Board, Sudoku};
use crate::solve::Verdict;
use crate::solve::learn::Learner;
use crate::solve::scalar::Node;

/// The nodes of all threads before the first turn. They double up to the longest wait between two.
const FIRST_WAIT: u64 = 4096;
const LONGEST_WAIT: u64 = 2 * FIRST_WAIT;

/// The dead ends of a turn.
const TURN: u64 = 24;

pub(super) struct Scout {
    root: Node,
    learner: Option<Box<Learner>>,
    pub(super) verdict: Verdict,
    /// The nodes at which the next turn is due.
    due: u64,
}

impl Scout {
    pub(super) fn new(root: Node) -> Self {
        Self { root, learner: None, verdict: Verdict::default(), due: FIRST_WAIT }
    }

    /// Takes a turn, if one is due after so many `nodes`. True once it has `limit` solutions, or all.
    pub(super) fn has_won(&mut self, nodes: u64, limit: u64) -> bool {
        if nodes < self.due {
            return false;
        }
        self.due = nodes + LONGEST_WAIT.min(nodes);
        let learner =
            self.learner.get_or_insert_with(|| Learner::new(self.root.candidates().into()).into());
        while self.verdict.count < limit {
            match learner.next_within(TURN, &mut self.verdict.guesses) {
                Poll::Pending => return false,
                Poll::Ready(Some(grid)) => self.verdict.add_solution(|| Board::of_kind(grid)),
                Poll::Ready(None) => break,
            }
        }
        true
    }
}
