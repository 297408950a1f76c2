//! Searches one large tree on all the lanes at once.
//!
//! The search goes in waves. A wave gives each of the newest waiting states a short search, and
//! takes back what those leave. Its results are put together in a fixed order, so they do not depend
//! on the number of lanes.

use super::backend::Backend;
use super::lanes;
use super::search::{Feed, MAX_SLOTS, Start, Subtree, Verdict};
use crate::board::Candidates;

/// The states in a wave. Lanes idle at the end of each, so there are many for every lane.
const WAVE: usize = 256;

pub(super) struct Spread {
    /// Oldest first.
    waiting: Vec<Candidates>,
    pub(super) verdict: Verdict,
}

impl Spread {
    /// To add the solutions of `roots` to `verdict`.
    pub(super) fn new(roots: Vec<Candidates>, verdict: Verdict) -> Self {
        Self { waiting: roots, verdict }
    }

    /// Runs one wave. True once the tree is searched, or has shown `limit` solutions.
    pub(super) fn advance(&mut self, limit: u64) -> bool {
        let roots = self.waiting.split_off(self.waiting.len().saturating_sub(WAVE));
        let results = roots.iter().map(|_| Default::default()).collect();
        let mut wave = Wave { roots, results, started: 0, numbers: [0; MAX_SLOTS] };
        lanes::run(Backend::best(), limit - self.verdict.count, &mut wave);
        for (verdict, left) in wave.results {
            if self.verdict.count == 0 && verdict.count > 0 {
                self.verdict.solution = verdict.solution;
            }
            self.verdict.count = limit.min(self.verdict.count + verdict.count);
            self.verdict.guesses += verdict.guesses;
            self.waiting.extend(left.into_iter().map(|tree| tree.root));
        }
        self.waiting.is_empty() || self.verdict.count == limit
    }
}

struct Wave {
    roots: Vec<Candidates>,
    /// For each root, what its search found and what it left.
    results: Vec<(Verdict, Vec<Subtree>)>,
    started: usize,
    /// The number of the root that each slot has.
    numbers: [usize; MAX_SLOTS],
}

impl Feed for Wave {
    fn start(&mut self, slot: usize) -> Option<Start<'_>> {
        let root = self.roots.get(self.started)?;
        self.numbers[slot] = self.started;
        self.started += 1;
        Some(Start::Candidates(root))
    }

    fn finish(&mut self, slot: usize, verdict: &Verdict) {
        self.results[self.numbers[slot]].0 = *verdict;
    }

    fn wants_short_searches(&self) -> bool {
        true
    }

    fn unfinished(&mut self, slot: usize) -> Option<&mut Vec<Subtree>> {
        Some(&mut self.results[self.numbers[slot]].1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Board;

    /// The scalar walk gives the expected counts.
    #[test]
    fn no_solution_is_lost_or_repeated() {
        let hardest =
            "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..";
        let (puzzle, mut most_waves) = (hardest.parse::<Board>().unwrap(), 0);
        for removed in puzzle.filled_locations().take(4).map(Some).chain([None]) {
            let mut board = puzzle;
            removed.into_iter().for_each(|location| board.set(location, None));
            let expected = board.solutions().count() as u64;
            for limit in [1, 2, u64::MAX] {
                let mut spread = Spread::new(vec![(&board).into()], Verdict::default());
                most_waves = most_waves.max((1..).find(|_| spread.advance(limit)).unwrap());
                assert_eq!(spread.verdict.count, expected.min(limit));
                assert!(spread.verdict.solution.solves(&board));
            }
        }
        assert!(most_waves > 2);
    }
}
