//! Random puzzles that are built around a tridagon, as starts for the hardest hunts.
//!
//! The twelve marked cells cannot all hold one of three digits, and no short chain can show it.
//! So where the clues leave only those digits in eleven of them, and a fourth digit as well in the
//! twelfth, `X`, the puzzle is nearly always very hard.
//!
//! ```text
//!  X . . | x . . |
//!  . x . | . x . |        The three digits are clues only in the box
//!  . . x | . . x |        at the bottom right, which sees none of these cells.
//! -------+-------+--
//!  x . . | . . x |
//!  . x . | . x . |
//!  . . x | x . . |
//! -------+-------+--
//! ```

use rand_xoshiro::rand_core::Rng;

use crate::board::Shape;
use crate::board::{ANY_DIGIT, Board, Candidates};
use crate::generate::Minimizer;
use crate::generate::random::Stream;
use crate::solve::{Each, Solver, Start, Verdict};
use crate::stop::{NEVER, unstopped};
use crate::symmetry::Transform;

const CELLS: [usize; 12] = [0, 10, 20, 3, 13, 23, 27, 37, 47, 32, 40, 48];
const ODD_CELL: usize = CELLS[0];
const THREE_DIGITS: u16 = 0b111;

/// Minimal puzzles from so many `grids` with a tridagon. In about one in a thousand it survives
/// the cuts.
pub(super) fn puzzles(solver: Solver, grids: usize, rng: &mut Stream) -> Vec<Board> {
    let boards: Vec<_> = (0..grids).map(|_| with_most_clues(&random_grid(rng))).collect();
    let minimizer = Minimizer::new(rng.next_u64()).backend(solver.backend);
    let minimal = minimizer.minimize_blocks(
        Shape::CLASSIC.into(),
        &mut [boards.iter().collect()].into_iter(),
        NEVER,
    );
    let minimal = unstopped(minimal).into_iter().flatten();
    minimal.map(|made| Transform::seeded(rng.next_u64(), 0, 0).apply(&made.puzzle)).collect()
}

fn random_grid(rng: &mut Stream) -> Board {
    let mut state = Candidates([ANY_DIGIT; 81]);
    CELLS.iter().for_each(|&cell| state.0[cell] = THREE_DIGITS);
    state.0[ODD_CELL] ^= ANY_DIGIT;
    let mut grid = Board::EMPTY;
    let starts = [(0, Start::Candidates(&state))].into_iter();
    let mut feed = Each::new(starts, |_, verdict: &Verdict| grid = verdict.solution);
    Solver::new().random_order(rng.next_u64()).run(1, &mut feed);
    grid
}

/// The grid without the clues that would spoil the tridagon.
fn with_most_clues(grid: &Board) -> Board {
    Board(std::array::from_fn(|cell| {
        let is_in_last_box = cell / 9 >= 6 && cell % 9 >= 6;
        let is_spoiler = cell == ODD_CELL || grid.0[cell] <= 3 && !is_in_last_box;
        if is_spoiler { 0 } else { grid.0[cell] }
    }))
}
