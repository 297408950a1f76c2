//! What a simulation of the team needs: the shape of a tree, and the time of a steal.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::score::{Score, Tree};
use super::{Task, Team};
use crate::board::Candidates;
use crate::solve::scalar::{Expansion, Node, Order};
use crate::solve::{Backend, Effort, Start, Visit};

/// Tells of each node, depth first, until `beyond` nodes after the limit is reached. False if that takes twice
/// the nodes that one thread has `needed`: a plain search then thrashes, and what was told is of no use.
pub(crate) fn describe(
    start: Start<'_>,
    tree: &Tree,
    [needed, mut beyond]: [u64; 2],
    visited: &mut (dyn FnMut(Visit) + Send),
) -> bool {
    let (mut waiting, mut found, mut nodes) = (vec![Node::new(start)], 0, 0);
    while nodes < 2 * needed
        && (found < tree.limit || beyond > 0)
        && let Some(mut node) = waiting.pop().filter(|_| !tree.is_cancelled())
    {
        let (solutions, branches) = match node.expand(&Order::Lowest) {
            Expansion::DeadEnd => (0, 0),
            Expansion::Solved => (1, 0),
            Expansion::Guess(tried) => {
                waiting.extend([node, tried]);
                (0, 2)
            }
        };
        if found < tree.limit {
            nodes += 1
        } else {
            beyond -= 1
        }
        found += solutions;
        visited(Visit { nodes: 1, solutions, branches });
    }
    nodes < 2 * needed
}

/// The times from offering a dead end until a helper is known to have finished it. They depend on which cores
/// a team gets, so there are many teams.
pub(crate) fn time_steals() -> Vec<Duration> {
    (0..40).flat_map(|_| time_steals_of_a_team()).collect()
}

fn time_steals_of_a_team() -> Vec<Duration> {
    let (mut team, node) = (Team::new(2), Node::new(Start::Candidates(&Candidates([0; 81]))));
    team.start_helpers();
    let tree = Tree { limit: 1, seed: None, backend: Backend::best(), cancel: None };
    let score = Arc::new(Score::new(node, tree, Effort::default()));
    let (deque, ledger) = (&team.leader.deque, &team.leader.shared.ledger);
    let time_one = |_| {
        let began = Instant::now();
        ledger.offer(|| deque.push(Task { node, score: Arc::clone(&score) }));
        while !ledger.is_settled() {
            std::thread::yield_now();
        }
        began.elapsed()
    };
    team.pool.iter().flat_map(|_| 0..100).map(time_one).collect()
}
