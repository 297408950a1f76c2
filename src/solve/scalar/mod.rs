//! The scalar engine: one puzzle at a time, on bitboards.
//!
//! A search *thrashes* when it keeps finding the same contradiction under unrelated guesses. A
//! walk is then helped by its `tutor`.

mod band;
mod cells;
mod node;
mod places;
mod tutor;
mod walk;

use std::ops::ControlFlow;

use super::search::{Patience, Start, Verdict};
#[cfg(feature = "batch")]
pub(super) use node::Expansion;
pub(super) use node::{Node, Order};
use places::Places;
pub(super) use walk::{Step, Walk};

/// Counts solutions up to `limit`. If it thrashes, it also gives the nodes that it has not searched.
pub(super) fn solve(start: Start<'_>, limit: u64) -> (Verdict, Vec<Node>) {
    let (verdict, unsearched) = (Verdict::default(), Vec::new());
    let mut search = Recursion { limit, verdict, patience: Patience::FULL, unsearched };
    let _ = search.explore(Places::new(start), 0);
    (search.verdict, search.unsearched)
}

/// Why a search ends before its tree does.
enum Halt {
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
    fn explore(&mut self, mut grid: Places, depth: usize) -> ControlFlow<Halt> {
        while grid.deduce() {
            let Some(cell) = grid.cell_to_guess() else {
                self.verdict.add_solution(|| grid.to_board());
                self.patience = Patience::FULL;
                return if self.verdict.count < self.limit {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(Halt::Limit)
                };
            };
            self.verdict.guesses += 1;
            let digit = grid.candidates(cell).trailing_zeros() as usize;
            let mut tried = grid;
            tried.place(cell, digit);
            let flow = self.explore(tried, depth + 1);
            grid.eliminate(cell, digit);
            if let ControlFlow::Break(Halt::Thrashing) = flow {
                self.unsearched.push(Node(grid));
            }
            flow?;
        }
        if self.patience.note_dead_end(depth) {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(Halt::Thrashing)
        }
    }
}
