//! The verdict of a search that several threads share.

use std::sync::Mutex;

use crate::board::Sudoku;
use crate::locks::lock;
use crate::solve::Verdict;

pub(super) struct Findings<B> {
    pub(super) verdict: Mutex<Verdict<B>>,
    pub(super) limit: u64,
}

impl<B: Sudoku> Findings<B> {
    /// True while more solutions are wanted.
    pub(super) fn add(&self, part: &Verdict<B>) -> bool {
        let mut all = lock(&self.verdict);
        if all.count == 0 && part.count > 0 {
            all.solution = part.solution.clone();
        }
        all.count = self.limit.min(all.count + part.count);
        all.guesses += part.guesses;
        all.count < self.limit
    }
}
