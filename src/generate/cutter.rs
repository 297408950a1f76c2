//! Cuts one grid down to a puzzle, asking for one search at a time.
//!
//! A puzzle stays unique without a clue exactly when it has no solution with another digit in
//! that cell. That is a search for a first solution, which is cheaper than counting to two.

use super::script::Script;
use crate::board::{ANY_DIGIT, Board, Candidates, CellSet};

pub(super) struct Cutter {
    pub(super) solution: Board,
    script: Script,
    /// The cells of each digit in the solution.
    cells_of: [CellSet; 9],
    /// Without the part of `group` that has gone so far.
    clues: CellSet,
    /// Clues that have been found necessary, or part of a group that is.
    kept: CellSet,
    /// The cut being tried, and its cells that have yet to go.
    group: CellSet,
    remaining: CellSet,
    /// The puzzle as masks, with the digit of the cell under test forbidden.
    state: Candidates,
    tested: usize,
}

impl Cutter {
    pub(super) fn new(solution: Board, script: Script) -> Self {
        let mut cells_of = [CellSet::NONE; 9];
        for (cell, &digit) in solution.0.iter().enumerate() {
            let cells = &mut cells_of[usize::from(digit - 1)];
            *cells = *cells | CellSet::only(cell);
        }
        let none = CellSet::NONE;
        Self {
            solution,
            script,
            cells_of,
            clues: CellSet::ALL,
            kept: none,
            group: none,
            remaining: none,
            state: (&solution).into(),
            tested: 0,
        }
    }

    /// Cuts until a search is needed. False if the puzzle is finished.
    pub(super) fn advance(&mut self) -> bool {
        loop {
            let Some(cell) = self.remaining.next() else {
                let Some(group) = self.script.next_group(self.clues) else { return false };
                (self.group, self.remaining) = (group, group);
                continue;
            };
            self.clues = self.clues - CellSet::only(cell);
            if self.is_single(cell) {
                self.state.0[cell] = ANY_DIGIT;
            } else {
                self.state.invert(cell);
                self.tested = cell;
                return true;
            }
        }
    }

    /// What to search, after [`advance`](Self::advance) asked for it.
    pub(super) fn state(&self) -> &Candidates {
        &self.state
    }

    /// Takes the search's answer. If it found a solution, the whole cut is undone.
    pub(super) fn hear(&mut self, has_solution: bool) {
        self.state.0[self.tested] = ANY_DIGIT;
        if has_solution {
            for cell in self.group {
                self.state.0[cell] = 1 << (self.solution.0[cell] - 1);
            }
            self.clues = self.clues | self.group;
            self.kept = self.kept | self.group;
            self.remaining = CellSet::NONE;
        }
    }

    /// The clues whose cut has failed. Where each is tried once, the puzzle will keep them.
    pub(super) fn kept(&self) -> usize {
        self.kept.len()
    }

    pub(super) fn puzzle(&self) -> Board {
        let mut puzzle = Board::EMPTY;
        for cell in self.clues {
            puzzle.0[cell] = self.solution.0[cell];
        }
        puzzle
    }

    /// Whether the clues give an empty cell its digit at once, which settles half of all cuts.
    fn is_single(&self, cell: usize) -> bool {
        let (digit, seen) =
            (usize::from(self.solution.0[cell] - 1), CellSet::seen_from(cell) & self.clues);
        let digits_seen = self.cells_of.iter().filter(|&&cells| !(cells & seen).is_empty()).count();
        if digits_seen == 8 {
            return true;
        }
        let ruled_out = (self.cells_of[digit] & self.clues)
            .fold(self.clues, |cells, clue| cells | CellSet::seen_from(clue));
        CellSet::units_of(cell).iter().any(|&unit| unit - ruled_out == CellSet::only(cell))
    }
}
