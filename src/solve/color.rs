//! Sudoku as graph coloring: 81 vertices, 810 edges between peers, and the clues precolored.

use std::sync::LazyLock;

use super::search::{DigitOrder, Start, Verdict};
use crate::board::{Board, Location};
use crate::color::{Dsatur, Graph};

/// The search of an empty board. Finding its cliques takes longer than solving most puzzles.
static EMPTY: LazyLock<Dsatur> = LazyLock::new(|| {
    let edges = Location::all().flat_map(|a| a.peers().map(move |b| (a.index(), b.index())));
    Dsatur::new(Graph::new(81, edges).expect("peers are other cells of the board"), 9)
});

/// Colors one puzzle after another.
pub(super) struct Painter {
    search: Dsatur,
    /// The digit that each color stands for.
    order: DigitOrder,
}

impl Painter {
    pub(super) fn new(order: DigitOrder) -> Self {
        Self { search: EMPTY.clone(), order }
    }

    /// Counts solutions up to `limit`.
    pub(super) fn solve(&mut self, start: Start<'_>, limit: u64) -> Verdict {
        let (search, digits) = (&mut self.search, self.order.0);
        search.reset();
        for (cell, mask) in start.candidates().0.into_iter().enumerate() {
            for (color, digit) in digits.into_iter().enumerate() {
                let bit = 1 << (digit.get() - 1);
                if mask == bit {
                    search.precolor(cell, color);
                } else if mask & bit == 0 && !mask.is_power_of_two() {
                    search.forbid(cell, color);
                }
            }
        }
        let mut verdict = Verdict::default();
        while verdict.count < limit
            && let Some(colors) = search.next_coloring()
        {
            let digit = |cell: usize| digits[colors[cell] as usize].get();
            verdict.add_solution(|| Board(std::array::from_fn(digit)));
        }
        Verdict { guesses: search.guesses(), ..verdict }
    }
}
