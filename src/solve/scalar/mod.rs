//! The scalar engine: one puzzle at a time, on bitboards.

mod band;
mod blame;
mod cells;
mod grid;
mod walk;

use std::ops::ControlFlow;

use super::search::{Patience, Start, Verdict};
use blame::Blame;
use cells::Cells;
use grid::Grid;
#[cfg(feature = "batch")]
pub(super) use walk::Expansion;
pub(super) use walk::{Node, Order, Step, Walk};

/// The dead ends that a rescue may meet before it first starts over.
const FIRST_ALLOWANCE: u64 = 64;

/// Counts solutions up to `limit`.
pub(super) fn solve(start: Start<'_>, limit: u64) -> Verdict {
    let mut search = Search { limit, verdict: Verdict::default(), policy: Patience::FULL };
    match search.explore(Grid::new(start), 0, None) {
        ControlFlow::Break(Stop::Thrashing) => rescue(
            [start],
            limit,
            Verdict { guesses: search.verdict.guesses, ..Verdict::default() },
        ),
        _ => search.verdict,
    }
}

/// Takes over a search that thrashes: adds the solutions of the `remaining` states to `verdict`.
#[cold]
pub(super) fn rescue<'a>(
    remaining: impl IntoIterator<Item = Start<'a>>,
    limit: u64,
    verdict: Verdict,
) -> Verdict {
    rescue_grids(remaining.into_iter().map(Grid::new), limit, verdict)
}

fn rescue_grids(
    remaining: impl IntoIterator<Item = Grid>,
    limit: u64,
    verdict: Verdict,
) -> Verdict {
    let mut search = Search { limit, verdict, policy: Blame::new() };
    for grid in remaining {
        // An unlucky early guess can cost a long refutation. Starting over, the wiser for the blame
        // so far, usually avoids it; the budget doubles so that a long proof still gets finished.
        for doublings in 0.. {
            search.policy.allow(FIRST_ALLOWANCE << doublings);
            match search.explore(grid, 0, None) {
                ControlFlow::Continue(()) => break,
                ControlFlow::Break(Stop::Limit) => return search.verdict,
                ControlFlow::Break(Stop::Thrashing) => {}
            }
        }
    }
    search.verdict
}

/// A branch: the digit goes in the cell, or it does not.
#[derive(Clone, Copy)]
struct Guess {
    cell: usize,
    digit: usize,
    /// The constraint that this is an option of, as [`Blame`] numbers them.
    constraint: usize,
}

impl Guess {
    #[inline(always)]
    fn in_cell(grid: &Grid, cell: usize) -> Self {
        Self { cell, digit: grid.candidates(cell).trailing_zeros() as usize, constraint: cell }
    }
}

/// Why a search ends before its tree does.
enum Stop {
    Limit,
    Thrashing,
}

/// A way to pick guesses.
trait Policy {
    /// The next guess, or `None` if the grid is solved.
    fn guess(&self, grid: &Grid) -> Option<Guess>;

    fn solution_found(&mut self);

    /// Hears that a guess on the constraint `cause` led to `dead`, with `pending` guesses to undo.
    /// False to give up.
    fn dead_end(&mut self, dead: &Grid, cause: Option<usize>, pending: usize) -> bool;
}

/// The quick policy: of the cells with the fewest candidates, the one with the most open peers.
impl Policy for Patience {
    #[inline(always)]
    fn guess(&self, grid: &Grid) -> Option<Guess> {
        let [_, open, three_or_more, four_or_more] = grid.cells_with_at_least();
        let fewest = [open & !three_or_more, open & !four_or_more, open]
            .into_iter()
            .find(|cells| !cells.is_empty())?;
        let cell = fewest.iter().max_by_key(|&cell| (Cells::distant_peers(cell) & open).len())?;
        Some(Guess::in_cell(grid, cell))
    }

    fn solution_found(&mut self) {
        *self = Self::FULL;
    }

    fn dead_end(&mut self, _: &Grid, _: Option<usize>, pending: usize) -> bool {
        self.endure(pending)
    }
}

struct Search<P> {
    limit: u64,
    verdict: Verdict,
    policy: P,
}

impl<P: Policy> Search<P> {
    /// Searches all of `grid`. Each level of recursion fixes a cell, so there are at most 81.
    fn explore(
        &mut self,
        mut grid: Grid,
        depth: usize,
        mut cause: Option<usize>,
    ) -> ControlFlow<Stop> {
        while grid.deduce() {
            let Some(guess) = self.policy.guess(&grid) else {
                self.verdict.add_solution(|| grid.to_board());
                self.policy.solution_found();
                return if self.verdict.count < self.limit {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(Stop::Limit)
                };
            };
            self.verdict.guesses += 1;
            cause = Some(guess.constraint);
            let mut tried = grid;
            tried.place(guess.cell, guess.digit);
            self.explore(tried, depth + 1, cause)?;
            grid.eliminate(guess.cell, guess.digit);
        }
        if self.policy.dead_end(&grid, cause, depth) {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(Stop::Thrashing)
        }
    }
}
