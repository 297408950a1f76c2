//! Parallel search the obvious way, for comparison: a rayon task for every branch.

use std::sync::atomic::{AtomicU64, Ordering};

use super::Team;
use super::score::{Score, Tree};
use crate::solve::scalar::{Expansion, Node, Order};
use crate::solve::{Effort, Start, Verdict, rescue};

/// After this many dead ends with no new solution, each node is first checked for having any
/// solution.
const DROUGHT: u64 = 1 << 12;

/// Searches on the current rayon pool.
pub(crate) fn search(start: Start<'_>, tree: &Tree) -> Effort {
    let search = NaiveSearch {
        score: Score::new(Node::new(start), tree.clone(), Effort::default()),
        order: tree.seed.into(),
        drought: AtomicU64::new(0),
    };
    search.visit(Node::new(start));
    search.score.total().unwrap_or_else(|wasted| Team::new(1).search(start, tree).after(wasted))
}

struct NaiveSearch {
    score: Score,
    order: Order,
    drought: AtomicU64,
}

impl NaiveSearch {
    fn visit(&self, mut node: Node) {
        let has_none = || {
            rescue::finish_nodes(self.score.tree.backend, vec![node], 1, Verdict::default()).count
                == 0
        };
        if self.score.is_decided() || self.drought.load(Ordering::Relaxed) > DROUGHT && has_none() {
            return;
        }
        let mut effort = Effort { nodes: 1, ..Effort::default() };
        match node.expand(&self.order) {
            Expansion::DeadEnd => drop(self.drought.fetch_add(1, Ordering::Relaxed)),
            Expansion::Solved => {
                effort.verdict.add_solution(|| node.board());
                self.drought.store(0, Ordering::Relaxed);
            }
            Expansion::Guess(tried) => {
                let other = |context: rayon::FnContext| {
                    self.visit(node);
                    context.migrated()
                };
                effort.steals = rayon::join_context(|_| self.visit(tried), other).1.into();
                effort.verdict.guesses = 1;
            }
        }
        self.score.report(&mut effort);
    }
}
