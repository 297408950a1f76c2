//! The position on the board, and the ones before and after it.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, bail, ensure};
use gridmill::logic::{self, Candidate, Hint, Step, Worksheet};
use gridmill::{Grid, GridLocation, Shape, Solver, Status};

use super::cells::{Digits, symbol};

#[derive(Clone, PartialEq)]
pub struct Position {
    pub clues: Grid,
    /// The clues and the entries.
    pub board: Grid,
    /// The candidates that steps have ruled out.
    pub ruled_out: BTreeSet<Candidate<GridLocation>>,
    /// The player's pencil marks. An entry hides those of its cell, and no deduction reads them.
    pub marks: BTreeMap<GridLocation, Digits>,
}

impl Default for Position {
    fn default() -> Self {
        Self::new(Grid::empty(Shape::CLASSIC))
    }
}

/// Writes a digit in a cell of the grid, or empties it.
pub fn write(grid: &mut Grid, at: GridLocation, digit: Option<u8>) {
    grid.set(at.row(), at.column(), digit.unwrap_or(0))
        .expect("cells and digits are checked as they are read");
}

impl Position {
    pub fn new(clues: Grid) -> Self {
        Self { board: clues.clone(), clues, ruled_out: BTreeSet::new(), marks: BTreeMap::new() }
    }

    pub fn empty_count(&self) -> usize {
        self.board.cells().len() - self.board.clue_count()
    }

    pub fn hint(&self) -> Result<Hint> {
        let mut known = logic::Position::from(&self.board);
        self.ruled_out.iter().for_each(|gone| known.rule_out(gone.location, gone.digit));
        Ok(self.board.hint(&known)?)
    }

    pub fn sheet(&self) -> Worksheet<GridLocation> {
        let mut sheet = Worksheet::of_grid(&self.board);
        self.ruled_out.iter().for_each(|&candidate| sheet.eliminate(candidate));
        sheet
    }

    pub fn take(&mut self, step: Step<GridLocation>) {
        match step.placements() {
            [] => self.ruled_out.extend(step.eliminations()),
            placements => {
                placements.iter().for_each(|at| write(&mut self.board, at.location, Some(at.digit)))
            }
        }
    }

    /// The position with a cell written or emptied.
    pub fn with(&self, location: GridLocation, digit: Option<u8>) -> Result<Self> {
        if let Some(clue) = self.clues.at(location) {
            bail!("{location} is a clue, so it stays {}.", symbol(clue));
        }
        let mut changed = self.clone();
        write(&mut changed.board, location, digit);
        // The eliminations may have rested on an entry that is now gone.
        if self.board.at(location).is_some_and(|old| Some(old) != digit) {
            changed.ruled_out.clear();
        }
        Ok(changed)
    }

    /// The position with the pencil marks of an empty cell changed.
    pub fn with_marks(
        &self,
        location: GridLocation,
        change: impl FnOnce(&Digits) -> Digits,
    ) -> Result<Self> {
        if let Some(digit) = self.board.at(location) {
            bail!("{location} holds {}, and pencil marks go in empty cells.", symbol(digit));
        }
        let mut changed = self.clone();
        let marks = change(&changed.marks.remove(&location).unwrap_or_default());
        changed.marks.extend((!marks.is_empty()).then_some((location, marks)));
        Ok(changed)
    }

    /// The pencil marks of a cell, as in `357`.
    pub fn marks_text(&self, location: GridLocation) -> Option<String> {
        Some(self.marks.get(&location)?.iter().copied().map(symbol).collect())
    }

    /// Fails, and says where the fault lies, unless the board can still be solved.
    pub fn check(&self) -> Result<()> {
        let clashes: Vec<String> = self.board.conflicts().map(|clash| clash.to_string()).collect();
        ensure!(clashes.is_empty(), "{}.", clashes.join("; "));
        let solver = Solver::new();
        if solver.solve_grid(&self.board).status != Status::Unsolvable {
            return Ok(());
        }
        let outcome = solver.solve_grid(&self.clues);
        let solution = outcome.solution.context("The clues have no solution.")?;
        ensure!(outcome.status == Status::Unique, "The entries leave no solution. Try undo.");
        let wrong = self
            .board
            .locations()
            .filter(|&at| self.board.at(at).is_some_and(|own| Some(own) != solution.at(at)));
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
