//! Finding every clue that would leave a board with one solution.
//!
//! Such a clue is a candidate that is in exactly one of the board's solutions. Each candidate could
//! have a search of its own, but the solution that a search finds speaks for a candidate in every
//! cell, and one that has been seen in two solutions needs no search. Which are spared depends on
//! the number of lanes. What is found does not.

use crate::board::{Board, Candidates, Genre};
use crate::solve::{Feed, MAX_SLOTS, Solvable, Solver, Start, Verdict};
use crate::stop::{NEVER, unstopped};

const NONE: Candidates = Candidates([0; 81]);

/// Searches that follow each other are this many cells apart, so that their solutions differ.
const STRIDE: usize = 31;

/// What one more clue would do to a board.
pub(super) struct Completions {
    /// The candidates that leave one solution.
    pub(super) unique: Candidates,
    /// The candidates that leave several.
    pub(super) ambiguous: Candidates,
}

/// The completions of each board. The boards share the lanes.
pub(super) fn completions(solver: Solver, boards: &[Board]) -> Vec<Completions> {
    let mut feed = CompletionFeed {
        surveys: boards.iter().map(Progress::new).collect(),
        unfinished: (0..boards.len()).collect(),
        turn: 0,
        running: [(0, 0); MAX_SLOTS],
        state: NONE,
    };
    unstopped(Board::search(&solver, Genre::CLASSIC, 2, None, &mut feed, NEVER));
    feed.surveys.into_iter().map(|survey| survey.found).collect()
}

/// What is known so far of one board.
struct Progress {
    /// The board's candidates, less those that have proved to be in no solution.
    possible: Candidates,
    unsearched: Candidates,
    next_cell: usize,
    solutions: Vec<Board>,
    /// The candidates of all those solutions.
    seen: Candidates,
    found: Completions,
}

impl Progress {
    fn new(board: &Board) -> Self {
        let possible = Candidates::left_by(board);
        let of_empty = |cell: usize| if board.0[cell] == 0 { possible.0[cell] } else { 0 };
        Self {
            possible,
            unsearched: Candidates(std::array::from_fn(of_empty)),
            next_cell: 0,
            solutions: Vec::new(),
            seen: NONE,
            found: Completions { unique: NONE, ambiguous: NONE },
        }
    }

    /// Takes a candidate that still needs a search.
    fn take_next(&mut self) -> Option<usize> {
        let in_doubt = |cell: usize| self.unsearched.0[cell] & !self.found.ambiguous.0[cell];
        let cell =
            (self.next_cell..81).chain(0..self.next_cell).find(|&cell| in_doubt(cell) != 0)?;
        let digit = in_doubt(cell).trailing_zeros() as usize;
        self.unsearched.0[cell] ^= 1 << digit;
        self.next_cell = (cell + STRIDE) % 81;
        Some(9 * cell + digit)
    }

    fn hear(&mut self, candidate: usize, verdict: &Verdict) {
        let (cell, digit) = (candidate / 9, 1 << (candidate % 9));
        match verdict.count {
            0 => return self.possible.0[cell] ^= digit,
            1 => self.found.unique.0[cell] |= digit,
            _ => self.found.ambiguous.0[cell] |= digit,
        }
        if !self.solutions.contains(&verdict.solution) {
            self.solutions.push(verdict.solution);
            for (cell, digit) in Candidates::from(&verdict.solution).0.into_iter().enumerate() {
                self.found.ambiguous.0[cell] |= self.seen.0[cell] & digit;
                self.seen.0[cell] |= digit;
            }
        }
    }
}

/// The boards take turns, since the fewer searches of one run at once, the more are spared.
struct CompletionFeed {
    surveys: Vec<Progress>,
    /// The indices of those that may need more searches, and whose turn it is among them.
    unfinished: Vec<usize>,
    turn: usize,
    /// Each slot's survey and candidate.
    running: [(usize, usize); MAX_SLOTS],
    state: Candidates,
}

impl Feed for CompletionFeed {
    fn start(&mut self, slot: usize) -> Option<Start<'_>> {
        loop {
            self.turn = (self.turn + 1).checked_rem(self.unfinished.len())?;
            let index = self.unfinished[self.turn];
            if let Some(candidate) = self.surveys[index].take_next() {
                self.running[slot] = (index, candidate);
                self.state = self.surveys[index].possible;
                self.state.0[candidate / 9] = 1 << (candidate % 9);
                return Some(Start::Candidates(&self.state));
            }
            self.unfinished.swap_remove(self.turn);
        }
    }

    fn finish(&mut self, slot: usize, verdict: &Verdict) {
        let (index, candidate) = self.running[slot];
        self.surveys[index].hear(candidate, verdict);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::samples;

    #[test]
    fn sparing_searches_loses_no_completion() {
        let puzzle = samples::typical().next().unwrap();
        let gaps = puzzle.filled_locations().take(6).map(|location| {
            let mut board = puzzle;
            board.set(location, None);
            board
        });
        let boards: Vec<Board> = gaps.collect();
        for (board, found) in boards.iter().zip(completions(Solver::new(), &boards)) {
            for candidate in (0..729).filter(|candidate| board.0[candidate / 9] == 0) {
                let mut completed = *board;
                completed.0[candidate / 9] = (candidate % 9) as u8 + 1;
                let count = completed.solutions().take(2).count();
                assert_eq!(found.unique.has(candidate), count == 1, "{completed}");
                assert_eq!(found.ambiguous.has(candidate), count == 2, "{completed}");
            }
        }
    }
}
