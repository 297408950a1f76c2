//! Searches one tree on all the lanes at once.
//!
//! The search goes in waves. A wave gives each of the newest waiting states a short search, and
//! takes back what those leave. Its results are put together in a fixed order, so they do not depend
//! on the number of lanes.

use super::backend::Backend;
use super::lanes::{self, OnLanes};
use super::search::{Feed, MAX_SLOTS, Purpose, Start, Subtree, Verdict};
use crate::board::{Candidates, Genre, Sudoku};

/// For each of `trees`, what a search has found, and what it has left. See
/// [`Feed::wants_short_searches`].
pub(super) fn search<B: OnLanes>(
    backend: Backend,
    genre: Genre,
    trees: &[Subtree<B>],
    purpose: Purpose,
    are_short: bool,
) -> Vec<(Verdict<B>, Vec<Subtree<B>>)> {
    let results = vec![(Verdict::none(genre.shape), Vec::new()); trees.len()];
    let mut wave = Wave { trees, are_short, results, started: 0, places: [0; MAX_SLOTS] };
    lanes::run_unaided(backend, genre, purpose, &mut wave);
    wave.results
}

struct Wave<'a, B: Sudoku> {
    trees: &'a [Subtree<B>],
    are_short: bool,
    results: Vec<(Verdict<B>, Vec<Subtree<B>>)>,
    started: usize,
    /// For each slot, the place of its tree.
    places: [usize; MAX_SLOTS],
}

impl<B: Sudoku> Feed<B> for Wave<'_, B> {
    fn start(&mut self, slot: usize) -> Option<Start<'_, B>> {
        let tree = self.trees.get(self.started)?;
        self.places[slot] = self.started;
        self.started += 1;
        Some(Start::Candidates(&tree.root))
    }

    fn finish(&mut self, slot: usize, verdict: &Verdict<B>) {
        self.results[self.places[slot]].0 = verdict.clone();
    }

    fn wants_short_searches(&self) -> bool {
        self.are_short
    }

    fn unfinished(&mut self, slot: usize) -> Option<&mut Vec<Subtree<B>>> {
        Some(&mut self.results[self.places[slot]].1)
    }
}

/// The search of a large 9x9 tree that is full of dead ends.
pub(super) struct Spread {
    backend: Backend,
    /// Oldest first.
    waiting: Vec<Subtree>,
    pub(super) verdict: Verdict,
}

impl Spread {
    /// The states in a wave. Lanes idle at the end of each, so there are many for every lane.
    const WAVE: usize = 256;

    /// To add the solutions of `roots` to `verdict`.
    pub(super) fn new(
        backend: Backend,
        roots: impl IntoIterator<Item = Candidates>,
        verdict: Verdict,
    ) -> Self {
        let waiting = roots.into_iter().map(|root| Subtree { root, doublings: 0 }).collect();
        Self { backend, waiting, verdict }
    }

    /// Runs one wave. True once the tree is searched, or has shown `limit` solutions.
    pub(super) fn advance(&mut self, limit: u64) -> bool {
        let trees = self.waiting.split_off(self.waiting.len().saturating_sub(Self::WAVE));
        let purpose = Purpose::Solve { limit: limit - self.verdict.count };
        for (verdict, left) in search(self.backend, Genre::CLASSIC, &trees, purpose, true) {
            self.verdict.add(&verdict, limit);
            self.waiting.extend(left);
        }
        self.waiting.is_empty() || self.verdict.count == limit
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
                let mut spread =
                    Spread::new(Backend::best(), [(&board).into()], Verdict::default());
                most_waves = most_waves.max((1..).find(|_| spread.advance(limit)).unwrap());
                assert_eq!(spread.verdict.count, expected.min(limit));
                assert!(spread.verdict.solution.solves(&board));
            }
        }
        assert!(most_waves > 2);
    }
}
