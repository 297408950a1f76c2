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

use super::moves::{Draft, minimize, only_unique};
use crate::board::{ANY_DIGIT, Board, Candidates, CellSet, Genre, IndexSet};
use crate::generate::random::Stream;
use crate::shuffle::shuffle;
use crate::solve::{Goal, Solver};

use crate::symmetry::Transform;

const CELLS: [usize; 12] = [0, 10, 20, 3, 13, 23, 27, 37, 47, 32, 40, 48];
const ODD_CELL: usize = CELLS[0];
const THREE_DIGITS: u16 = 0b111;

/// Minimal puzzles from those of so many `grids` that have one solution without the spoilers. The
/// guards are cut last, or the tridagon would survive in only one puzzle of a thousand.
pub(super) fn puzzles(solver: Solver, grids: usize, rng: &mut Stream) -> Vec<Board> {
    let boards = (0..grids).map(|_| with_most_clues(&random_grid(rng))).collect();
    let boards = only_unique(solver, boards);

    let guarded =
        |puzzle| Draft { puzzle, suspects: CellSet::filled_in(&puzzle.0) - guards(&puzzle, rng) };
    let boards = minimize(solver, boards.into_iter().map(guarded).collect(), rng);
    let unguarded = |puzzle| Draft { puzzle, suspects: CellSet::filled_in(&puzzle.0) };
    let minimal = minimize(solver, boards.into_iter().map(unguarded).collect(), rng);
    minimal.iter().map(|puzzle| Transform::random(rng).apply(puzzle)).collect()
}

/// Few clues that together keep the other six digits out of the eleven cells.
fn guards(puzzle: &Board, rng: &mut Stream) -> CellSet {
    let eleven = CellSet::from_iter(CELLS) - CellSet::only(ODD_CELL);
    let mut clues = Vec::from_iter(CellSet::filled_in(&puzzle.0));
    shuffle(rng, &mut clues);
    clues.sort_by_key(|&clue| (CellSet::peers_of(clue) & eleven).len());
    let mut guards = CellSet::filled_in(&puzzle.0);
    for clue in clues {
        let alike = guards.filter(|&other| other != clue && puzzle.0[other] == puzzle.0[clue]);
        let exposed = alike.fold(eleven, |left, other| left - CellSet::peers_of(other));
        if (exposed & CellSet::peers_of(clue)).is_empty() {
            guards.remove(clue);
        }
    }
    guards
}

fn random_grid(rng: &mut Stream) -> Board {
    let mut state = Candidates([ANY_DIGIT; 81]);
    CELLS.iter().for_each(|&cell| state.0[cell] = THREE_DIGITS);
    state.0[ODD_CELL] ^= ANY_DIGIT;
    let solver = Solver::new().goal(Goal::First).random_order(rng.next_u64());
    solver
        .solve_candidates::<Board, _>(Genre::CLASSIC, &state)
        .solution
        .expect("the odd cell leaves a way out")
}

/// The grid without the clues that would spoil the tridagon.
fn with_most_clues(grid: &Board) -> Board {
    Board(std::array::from_fn(|cell| {
        let is_in_last_box = cell / 9 >= 6 && cell % 9 >= 6;
        let is_spoiler = cell == ODD_CELL || grid.0[cell] <= 3 && !is_in_last_box;
        if is_spoiler { 0 } else { grid.0[cell] }
    }))
}
