//! The position on the board, and the ones before and after it.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, bail, ensure};
use gridmill::logic::{Candidate, Step, Worksheet};
use gridmill::{Board, Digit, DigitSet, Location, Solver, Status};

#[derive(Clone, Default, PartialEq)]
pub struct Position {
    pub clues: Board,
    /// The clues and the entries.
    pub board: Board,
    /// The candidates that steps have ruled out.
    pub ruled_out: BTreeSet<Candidate>,
    /// The player's pencil marks. An entry hides those of its cell, and no deduction reads them.
    pub marks: BTreeMap<Location, DigitSet>,
}

impl Position {
    pub fn new(clues: Board) -> Self {
        Self { clues, board: clues, ..Self::default() }
    }

    pub fn sheet(&self) -> Worksheet {
        let mut sheet = Worksheet::new(&self.board);
        self.ruled_out.iter().for_each(|&candidate| sheet.eliminate(candidate));
        sheet
    }

    pub fn take(&mut self, step: Step) {
        match step.placements() {
            [] => self.ruled_out.extend(step.eliminations()),
            placements => {
                placements.iter().for_each(|at| self.board.set(at.location, Some(at.digit)))
            }
        }
    }

    /// The position with a cell written or emptied.
    pub fn with(&self, location: Location, digit: Option<Digit>) -> Result<Self> {
        if let Some(clue) = self.clues.get(location) {
            bail!("{location} is a clue, so it stays {clue}.");
        }
        let mut changed = self.clone();
        changed.board.set(location, digit);
        // The eliminations may have rested on an entry that is now gone.
        if self.board.get(location).is_some_and(|old| Some(old) != digit) {
            changed.ruled_out.clear();
        }
        Ok(changed)
    }

    /// The position with the pencil marks of an empty cell changed.
    pub fn with_marks(
        &self,
        location: Location,
        change: impl FnOnce(DigitSet) -> DigitSet,
    ) -> Result<Self> {
        if let Some(digit) = self.board.get(location) {
            bail!("{location} holds {digit}, and pencil marks go in empty cells.");
        }
        let mut changed = self.clone();
        let marks = change(changed.marks.remove(&location).unwrap_or(DigitSet::EMPTY));
        changed.marks.extend((!marks.is_empty()).then_some((location, marks)));
        Ok(changed)
    }

    /// The pencil marks of a cell, as in `357`.
    pub fn marks_text(&self, location: Location) -> Option<String> {
        Some(self.marks.get(&location)?.iter().map(|digit| digit.to_string()).collect())
    }

    /// Fails, and says where the fault lies, unless the board can still be solved.
    pub fn check(&self) -> Result<()> {
        let clashes: Vec<String> = self.board.conflicts().map(|clash| clash.to_string()).collect();
        ensure!(clashes.is_empty(), "{}.", clashes.join("; "));
        let solver = Solver::new();
        if solver.solve(&self.board).status != Status::Unsolvable {
            return Ok(());
        }
        let outcome = solver.solve(&self.clues);
        let solution = outcome.solution.context("The clues have no solution.")?;
        ensure!(outcome.status == Status::Unique, "The entries leave no solution. Try undo.");
        let wrong = self.board.filled_locations().filter(|&at| self.board[at] != solution[at]);
        let wrong: Vec<String> = wrong.map(|location| location.to_string()).collect();
        let (verb, them) = if wrong.len() == 1 { ("is", "it") } else { ("are", "them") };
        bail!("{} {verb} wrong. Clear {them}, or undo.", wrong.join(", "))
    }
}

/// Every change can be taken back, the start of another puzzle too.
#[derive(Default)]
pub struct Game {
    pub position: Position,
    past: Vec<Position>,
    future: Vec<Position>,
}

impl Game {
    pub fn go_to(&mut self, position: Position) {
        if position != self.position {
            self.past.push(std::mem::replace(&mut self.position, position));
            self.future.clear();
        }
    }

    pub fn undo(&mut self) -> Result<()> {
        let earlier = self.past.pop().context("There is nothing to undo.")?;
        self.future.push(std::mem::replace(&mut self.position, earlier));
        Ok(())
    }

    pub fn redo(&mut self) -> Result<()> {
        let later = self.future.pop().context("There is nothing to redo.")?;
        self.past.push(std::mem::replace(&mut self.position, later));
        Ok(())
    }
}
