//! What to tell a player: the first mistake, or else the easiest next step.

use std::fmt;

use super::layout::Layout;
use super::marks::Marks;
use super::mask::ones;
use super::search::narrowest;
use super::step::{Fault, Proof};
use super::{Candidate, Position, Rating, Step, Technique, Worksheet};
use crate::board::{Grid, GridCandidates, GridLocation, IndexSet, Sudoku};
use crate::solve::{Outcome, Solver, Status};

/// What [`Grid::hint`] says about a game in progress.
#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Hint {
    /// All is right so far, and this is the easiest step. If no technique finds one, it
    /// [reveals](Technique::Reveal) a digit.
    Step(Step<GridLocation>),
    /// The step's one cell is the first, in reading order, that leaves no solution. It holds a wrong
    /// digit, or its pencilmarks lack the right one. The step does not give that away.
    Mistake(Step<GridLocation>),
    /// The grid is full and right.
    Solved,
}

/// Why a game has no [`Hint`].
#[derive(Clone, Copy, PartialEq, Eq, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum HintError {
    /// The puzzle itself has no solution.
    #[error("the puzzle has no solution")]
    Unsolvable,
    /// The position has another size, or changes most of the clues.
    #[error(
        "the position does not fit the puzzle: it is of another one, or spells its digits differently"
    )]
    OtherPuzzle,
}

impl Hint {
    /// `hint`, `mistake` or `solved`.
    pub fn status(&self) -> &'static str {
        match self {
            Self::Step(_) => "hint",
            Self::Mistake(_) => "mistake",
            Self::Solved => "solved",
        }
    }

    /// The step or the mistake.
    pub fn step(&self) -> Option<&Step<GridLocation>> {
        match self {
            Self::Step(step) | Self::Mistake(step) => Some(step),
            Self::Solved => None,
        }
    }
}

/// The sentences of the step or the mistake.
impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.step() {
            Some(step) => step.fmt(f),
            None => f.write_str("The puzzle is solved."),
        }
    }
}

impl Grid {
    /// Looks at a game of this puzzle. A step counts on the player's pencilmarks, and on all that the
    /// digits rule out of their peers. So a step that only eliminates comes again until the pencilmarks
    /// show it.
    ///
    /// ```
    /// use gridmill::Grid;
    /// use gridmill::logic::{Hint, Position};
    ///
    /// let puzzle: Grid = "31.2 2... .21. .32.".parse()?;
    /// let played = Position::parse(puzzle.shape(), "3142 2..3 .21. .32.")?;
    /// let Hint::Mistake(mistake) = puzzle.hint(&played)? else { panic!() };
    /// assert_eq!(mistake.to_string(), "r2c4 is not 3.");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn hint(&self, position: &Position) -> Result<Hint, HintError> {
        self.hint_with(&Solver::new().solve_here(self), position)
    }

    /// `outcome` is that of the puzzle.
    pub(crate) fn hint_with(
        &self,
        outcome: &Outcome<Self>,
        position: &Position,
    ) -> Result<Hint, HintError> {
        let (digits, shape) = (position.digits().cells(), self.shape());
        let solution = outcome.solution.as_ref().ok_or(HintError::Unsolvable)?;
        let [kept, changed] = position.compare(self);
        if position.digits().shape().size() != shape.size() || changed > kept.max(2) {
            return Err(HintError::OtherPuzzle);
        }
        let allowed = |index: usize| match (digits[index], position.marks[index]) {
            (0, marks) if marks != 0 && self.cells()[index] == 0 => marks,
            (digit, _) => shape.mask_of(digit),
        };
        // A solution that agrees with the cells so far. Where there are several, it may have to change.
        let (mut left, mut solution) = (GridCandidates::from(self), solution.clone());
        for (index, location) in self.locations().enumerate() {
            left.masks[index] &= allowed(index);
            if left.masks[index] & shape.mask_of(solution.cells()[index]) == 0 {
                let may_differ = outcome.status != Status::Unique && left.masks[index] != 0;
                let solve =
                    || Solver::new().solve_candidates::<Self, _>(left.genre(), &left).solution;
                match may_differ.then(solve).flatten() {
                    Some(other) => solution = other,
                    None => return Ok(Hint::Mistake(self.mistake(position, location))),
                }
            }
        }
        let mut sheet = Worksheet::with_status(&self.played(position), outcome.status);
        for (location, mask) in self.locations().zip(&left.masks) {
            let ruled_out = ones(shape.any_digit() & !mask);
            ruled_out
                .for_each(|digit| sheet.eliminate(Candidate { location, digit: digit as u8 + 1 }));
        }
        let step = sheet.next_step(Rating::NESTED).or_else(|| reveal(&sheet.marks, &solution));
        Ok(step.map_or(Hint::Solved, Hint::Step))
    }

    /// The player's digits, and the clues where there are none.
    fn played(&self, position: &Position) -> Self {
        let mut played = self.clone();
        let cells = played.cells_mut().iter_mut().zip(position.digits().cells());
        cells.filter(|(_, digit)| **digit != 0).for_each(|(cell, &digit)| *cell = digit);
        played
    }

    fn mistake(&self, position: &Position, location: GridLocation) -> Step<GridLocation> {
        let marks = Marks::<GridLocation>::new(&self.played(position));
        let (cell, digit) = (usize::from(location.0), position.digits().at(location));
        let rival = || marks.layout.peers(cell).find(|&peer| Some(marks.value(peer)) == digit);
        let fault = match (self.at(location), digit) {
            (Some(clue), _) => Fault::ChangedClue(clue),
            (None, None) => Fault::Pencilmarks,
            (None, Some(_)) => Fault::WrongDigit(rival().map(|peer| GridLocation(peer as u16))),
        };
        let digits = digit.map_or(0, |digit| self.shape().mask_of(digit));
        Step {
            proof: Proof::Fault(fault),
            ..Step::new(&marks, Technique::Mistake, IndexSet::only(cell), digits)
        }
    }
}

fn reveal(marks: &Marks<GridLocation>, solution: &Grid) -> Option<Step<GridLocation>> {
    let cell = narrowest(marks)?;
    let digit = usize::from(Sudoku::cells(solution)[marks.layout.index_of(cell)]) - 1;
    let step = Step::new(marks, Technique::Reveal, IndexSet::only(cell), 1 << digit);
    Some(step.placing(Candidate::at(cell, digit)))
}
