//! What a search of one tree is asked, and what its threads have found between them.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use super::scout::Scout;
use crate::locks::lock;
use crate::solve::scalar::Node;
use crate::solve::{Backend, Effort};

/// A tree with at least this many solutions is *rich*. A shared search of any other tree is
/// abandoned if it thrashes, which means that it keeps meeting the same contradiction.
pub(super) const MANY_SOLUTIONS: u64 = 16;

/// How to search a tree.
#[derive(Clone)]
pub(crate) struct Tree {
    pub(crate) limit: u64,
    /// For a random order of branches.
    pub(crate) seed: Option<u64>,
    /// For the parts of the search that run on the lanes.
    pub(crate) backend: Backend,
    /// Once this is set, a search returns what it has, which is then no answer.
    pub(crate) cancel: Option<Arc<AtomicBool>>,
}

impl Tree {
    /// The [`Scout`] guards a search only until its tree is rich.
    pub(super) fn needs_tutors(&self) -> bool {
        self.limit > MANY_SOLUTIONS
    }

    #[inline]
    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(|cancel| cancel.load(Ordering::Relaxed))
    }
}

impl Effort {
    /// The same verdict, with the cost of an earlier search that came to nothing.
    pub(super) fn after(mut self, wasted: Self) -> Self {
        self.verdict.guesses += wasted.verdict.guesses;
        Self { nodes: self.nodes + wasted.nodes, steals: self.steals + wasted.steals, ..self }
    }
}

pub(super) struct Score {
    pub(super) tree: Tree,
    /// Whether the limit is reached, or the search abandoned.
    is_over: AtomicBool,
    total: Mutex<Effort>,
    scout: Mutex<Scout>,
}

impl Score {
    pub(super) fn new(root: Node, tree: Tree, so_far: Effort) -> Self {
        Self {
            is_over: AtomicBool::new(so_far.verdict.count >= tree.limit),
            tree,
            total: Mutex::new(so_far),
            scout: Mutex::new(Scout::new(root)),
        }
    }

    /// Whether the rest of the tree no longer matters.
    #[inline]
    pub(super) fn is_decided(&self) -> bool {
        self.is_over.load(Ordering::Relaxed) || self.tree.is_cancelled()
    }

    /// How many solutions a thread finds before it adds them to the total. A low limit must be
    /// noticed at once. With a high limit, taking the lock for each solution would cost more than
    /// finding a few too many.
    #[inline]
    pub(super) fn solutions_per_report(&self) -> u64 {
        (self.tree.limit / 256).clamp(1, 4096)
    }

    /// Moves `effort` into the total, and gives the solutions and the nodes of that.
    pub(super) fn add(&self, effort: &mut Effort) -> (u64, u64) {
        let Effort { verdict, nodes, steals } = std::mem::take(effort);
        let mut total = lock(&self.total);
        total.verdict.add(&verdict, self.tree.limit);
        total.nodes += nodes;
        total.steals += steals;
        if total.verdict.count == self.tree.limit {
            self.is_over.store(true, Ordering::Relaxed);
        }
        (total.verdict.count, total.nodes)
    }

    /// [Adds](Self::add) `effort`, and gives the scout a turn if one is due. The search is abandoned if the
    /// scout then has the answer.
    pub(super) fn report(&self, effort: &mut Effort) {
        let (solutions, nodes) = self.add(effort);
        if solutions < MANY_SOLUTIONS
            && let Ok(mut scout) = self.scout.try_lock()
            && scout.has_won(nodes, self.tree.limit.min(MANY_SOLUTIONS))
        {
            self.is_over.store(true, Ordering::Relaxed);
        }
    }

    /// Call once no thread is working. If the search was abandoned, it fails with the scout's verdict.
    pub(super) fn total(&self) -> Result<Effort, Effort> {
        let total = *lock(&self.total);
        let is_short = total.verdict.count < self.tree.limit;
        if is_short && self.is_over.load(Ordering::Relaxed) {
            Err(Effort { verdict: lock(&self.scout).verdict, ..Effort::default() }.after(total))
        } else {
            Ok(total)
        }
    }
}
