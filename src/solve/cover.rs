//! Sudoku as an exact cover: each cell needs a digit, and each unit needs each digit.

use std::array;
use std::task::Poll;

use super::search::{DigitOrder, Start, Verdict};
use crate::board::{Board, Candidates, Digit, Location};
use crate::cover::{Item, Matrix, MatrixError, Problem};

/// There are 81 constraints of each kind.
const KINDS: [&str; 4] = ["cell", "digit in a row", "digit in a column", "digit in a box"];

/// The nodes after which the rescue takes over. They take about as long as rating one of
/// the hardest puzzles, and few of those need so many.
const MOST_STEPS: u32 = 7_000;

/// Counts solutions up to `limit`, by dancing links. If it gives up, it says how often it has guessed.
pub(super) fn solve(start: Start<'_>, limit: u64, order: DigitOrder) -> Result<Verdict, u64> {
    let sudoku = SudokuCover { candidates: start.candidates(), order };
    let matrix = sudoku.matrix().expect("each option has four different items");
    let (mut covers, mut verdict) = (matrix.covers_by_learning(), Verdict::default());
    let mut steps = MOST_STEPS;
    while verdict.count < limit {
        match covers.next_within(&mut steps) {
            Poll::Ready(Some(cover)) => {
                verdict.add_solution(|| sudoku.solution(&matrix.chosen(&cover)));
            }
            Poll::Ready(None) => break,
            Poll::Pending => return Err(covers.guesses()),
        }
    }
    Ok(Verdict { guesses: covers.guesses(), ..verdict })
}

struct SudokuCover {
    candidates: Candidates,
    order: DigitOrder,
}

/// The constraints that a digit in a cell meets, one of each kind.
fn constraints((location, digit): (Location, Digit)) -> [usize; 4] {
    let within = |unit: usize| 9 * unit + usize::from(digit.get() - 1);
    let (row, column, square) = (location.row(), location.column(), location.box_index());
    [location.index(), 81 + within(row), 162 + within(column), 243 + within(square)]
}

impl Problem for SudokuCover {
    type Choice = (Location, Digit);
    type Solution = Board;

    fn matrix(&self) -> Result<Matrix<(Location, Digit)>, MatrixError> {
        let mut matrix = Matrix::new();
        let items: [Item; 4 * 81] = array::from_fn(|index| matrix.add_primary(KINDS[index / 81]));
        // The search would hide the options that clash with a clue, but most do, and it is quicker
        // never to link them.
        let mask = |location: Location| self.candidates.0[location.index()];
        let choices = |location| {
            let allowed = move |digit: &Digit| mask(location) >> (digit.get() - 1) & 1 == 1;
            self.order.0.into_iter().filter(allowed).map(move |digit| (location, digit))
        };
        let is_clue = |location: &Location| mask(*location).is_power_of_two();
        let mut is_met = [false; 4 * 81];
        for clue in Location::all().filter(is_clue).flat_map(choices) {
            constraints(clue).into_iter().for_each(|index| is_met[index] = true);
        }
        for choice in Location::all().flat_map(choices) {
            let met = constraints(choice);
            if is_clue(&choice.0) || met.iter().all(|&index| !is_met[index]) {
                matrix.add_option(choice, met.map(|index| items[index]))?;
            }
        }
        Ok(matrix)
    }

    fn solution(&self, chosen: &[&(Location, Digit)]) -> Board {
        let mut board = Board::EMPTY;
        chosen.iter().for_each(|&&(location, digit)| board.set(location, Some(digit)));
        board
    }
}
