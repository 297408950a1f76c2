//! Sudoku as graph coloring: 81 vertices, 810 edges between peers, and the clues precolored.

use std::sync::LazyLock;
use std::task::Poll;

use super::search::{DigitOrder, Start, Verdict};
use crate::board::{Board, Location};
use crate::color::{Budget, Dsatur, Graph};

/// The work after which the rescue takes over. Few of the hardest puzzles need so much.
const MOST_WORK: usize = 4_000_000;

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

    /// Counts solutions up to `limit`. If it gives up, it says how often it has guessed.
    pub(super) fn solve(&mut self, start: Start<'_>, limit: u64) -> Result<Verdict, u64> {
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
        let (mut verdict, mut budget) = (Verdict::default(), Budget(MOST_WORK));
        while verdict.count < limit {
            match search.next_within(&mut budget) {
                Poll::Ready(Some(colors)) => {
                    let digit = |cell: usize| digits[colors[cell] as usize].get();
                    verdict.add_solution(|| Board(std::array::from_fn(digit)));
                }
                Poll::Ready(None) => break,
                Poll::Pending => return Err(search.guesses()),
            }
        }
        Ok(Verdict { guesses: search.guesses(), ..verdict })
    }
}
