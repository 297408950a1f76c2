//! Solutions one at a time.

use std::fmt;
use std::iter::FusedIterator;

use super::Start;
use super::scalar::{Node, Order, Step, Walk};
use crate::board::Board;

/// The iterator of [`Board::solutions`].
#[derive(Clone)]
#[must_use = "iterators are lazy"]
pub struct Solutions(Walk);

impl Solutions {
    pub(crate) fn new(start: Start<'_>) -> Self {
        let mut walk = Walk::new();
        walk.begin([Node::new(start)], Order::Lowest, true);
        Self(walk)
    }
}

impl Iterator for Solutions {
    type Item = Board;

    fn next(&mut self) -> Option<Board> {
        loop {
            if let Step::Solution(node) = self.0.step()? {
                return Some(node.board());
            }
        }
    }
}

impl FusedIterator for Solutions {}

impl fmt::Debug for Solutions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").finish_non_exhaustive()
    }
}
