//! The scalar engine: one puzzle at a time, on bitboards.
//!
//! A search *thrashes* when it keeps finding the same contradiction under unrelated guesses. A
//! `rescue` then helps it.

mod band;
mod cells;
mod node;
mod places;
mod rescue;
mod walk;

use std::ops::ControlFlow;

use super::search::{Patience, Start, Verdict};
use super::spread::Spread;
#[cfg(feature = "batch")]
pub(super) use node::Expansion;
pub(super) use node::{Node, Order};
use places::Places;
pub(super) use walk::{Step, Walk};

/// A learner exposes most hidden contradictions within a turn or two of the walk. So the turns on
/// the lanes start about as long as the walk's, and double while neither has an answer.
const WALK_STEPS: u32 = 1500;
const FEWEST_WAVES: u32 = 3;
const MOST_WAVES: u32 = 24;

/// Counts solutions up to `limit`.
pub(super) fn solve(start: Start<'_>, limit: u64) -> Verdict {
    let (verdict, unsearched) = (Verdict::default(), Vec::new());
    let mut search = Recursion { limit, verdict, patience: Patience::FULL, unsearched };
    match search.explore(Places::new(start), 0) {
        ControlFlow::Break(Stop::Thrashing) => finish(search.unsearched, limit, search.verdict),
        _ => search.verdict,
    }
}

/// Solves from the beginning, for a search that thrashes and cannot hand over its unsearched
/// states. `guesses` is the number that it had made.
pub(super) fn start_over(start: Start<'_>, limit: u64, guesses: u64) -> Verdict {
    rescue([start], limit, Verdict { guesses, ..Verdict::default() })
}

/// Takes over from a search that thrashes: adds the solutions of the `remaining` states to
/// `verdict`, in their order. Give them all at once, so that one proof can serve for all.
pub(super) fn rescue<'a>(
    remaining: impl IntoIterator<Item = Start<'a>>,
    limit: u64,
    verdict: Verdict,
) -> Verdict {
    let mut nodes: Vec<Node> = remaining.into_iter().map(Node::new).collect();
    nodes.reverse();
    finish(nodes, limit, verdict)
}

#[cfg(feature = "batch")]
pub(super) fn has_solution(node: Node) -> bool {
    finish(vec![node], 1, Verdict::default()).count > 0
}

/// Adds the solutions of `nodes` to `verdict`. A walk, which a learner helps, and a search on the
/// lanes take turns at the whole task, and the first to finish gives the answer.
#[cold]
fn finish(nodes: Vec<Node>, limit: u64, mut verdict: Verdict) -> Verdict {
    let roots = nodes.iter().map(Node::candidates).collect();
    let mut spread = Spread::new(roots, Verdict { guesses: 0, ..verdict });
    let mut walk = Walk::new();
    walk.begin(nodes, Order::Lowest);
    let mut waves = FEWEST_WAVES;
    loop {
        for _ in 0..WALK_STEPS {
            match (verdict.count < limit).then(|| walk.step()).flatten() {
                Some(step) => step.add_to(&mut verdict),
                None => {
                    return Verdict {
                        guesses: verdict.guesses + spread.verdict.guesses,
                        ..verdict
                    };
                }
            }
        }
        if (0..waves).any(|_| spread.advance(limit)) {
            return Verdict { guesses: verdict.guesses + spread.verdict.guesses, ..spread.verdict };
        }
        waves = MOST_WAVES.min(2 * waves);
    }
}

/// Why a search ends before its tree does.
enum Stop {
    Limit,
    Thrashing,
}

/// Searches the same tree as a [`Walk`], by recursion. That is quicker, but cannot be paused.
struct Recursion {
    limit: u64,
    verdict: Verdict,
    patience: Patience,
    /// The nodes that were still unsearched when it began to thrash, newest first. The oldest rests
    /// on the fewest guesses, and so is the likeliest to have solutions.
    unsearched: Vec<Node>,
}

impl Recursion {
    /// Searches all of `grid`. Each level of recursion fixes a cell, so there are at most 81.
    fn explore(&mut self, mut grid: Places, depth: usize) -> ControlFlow<Stop> {
        while grid.deduce() {
            let Some(cell) = grid.cell_to_guess() else {
                self.verdict.add_solution(|| grid.to_board());
                self.patience = Patience::FULL;
                return if self.verdict.count < self.limit {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(Stop::Limit)
                };
            };
            self.verdict.guesses += 1;
            let digit = grid.candidates(cell).trailing_zeros() as usize;
            let mut tried = grid;
            tried.place(cell, digit);
            let flow = self.explore(tried, depth + 1);
            grid.eliminate(cell, digit);
            if let ControlFlow::Break(Stop::Thrashing) = flow {
                self.unsearched.push(Node(grid));
            }
            flow?;
        }
        if self.patience.note_dead_end(depth) {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(Stop::Thrashing)
        }
    }
}
