//! Cuts one grid down to a puzzle, asking for one search at a time.
//!
//! A puzzle stays unique without a clue exactly when it has no solution with another digit in
//! that cell. That is a search for a first solution, which is cheaper than counting to two.

use super::fill::units_of;
use super::script::Script;
use crate::board::{ANY_DIGIT, Board, Candidates, CellSet};

pub(super) struct Cutter {
    pub(super) solution: Board,
    script: Script,
    /// For each digit, its cell in each row of the solution.
    cells_of: [[u8; 9]; 9],
    /// For each unit, the digits of its clues.
    clues_in: [u16; 27],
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
        let mut cells_of = [[0; 9]; 9];
        for (cell, &digit) in solution.0.iter().enumerate() {
            cells_of[usize::from(digit - 1)][cell / 9] = cell as u8;
        }
        let none = CellSet::NONE;
        Self {
            solution,
            script,
            cells_of,
            clues_in: [ANY_DIGIT; 27],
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
            self.toggle(cell);
            if !self.is_single(cell) {
                self.state.0[cell] ^= 1 << (self.solution.0[cell] - 1);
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
            (self.group - self.clues).for_each(|cell| self.toggle(cell));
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
    /// No loop here depends on the clues, so that the answer is the only branch to mispredict.
    fn is_single(&self, cell: usize) -> bool {
        let [row, column, own_box] = units_of(cell).map(|unit| self.clues_in[unit]);
        let digit = usize::from(self.solution.0[cell] - 1);
        let is_naked = (row | column | own_box | 1 << digit) == ANY_DIGIT;
        let ruled_out = self.cells_of[digit].iter().fold(self.clues, |cells, &other| {
            cells
                | CellSet::seen_from(other.into())
                    .only_if(self.state.0[usize::from(other)] != ANY_DIGIT)
        });
        let is_last = |unit: &CellSet| *unit - ruled_out == CellSet::only(cell);
        CellSet::units_of(cell).iter().fold(is_naked, |is_single, unit| is_single | is_last(unit))
    }

    /// Takes a clue away, or gives it back.
    fn toggle(&mut self, cell: usize) {
        let digit = 1 << (self.solution.0[cell] - 1);
        self.clues = self.clues ^ CellSet::only(cell);
        self.state.0[cell] = if self.clues.contains(cell) { digit } else { ANY_DIGIT };
        units_of(cell).iter().for_each(|&unit| self.clues_in[unit] ^= digit);
    }
}
