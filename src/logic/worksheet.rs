//! A board with pencil marks, worked on one step at a time.

use super::marks::{Focus, Marks};
use super::techniques::{Agenda, LADDER};
use super::{Candidate, DeadEnd, Rating, Step, Technique};
use crate::board::{Board, DigitSet, Location};
use crate::solve::{Solver, Status};
use crate::symmetry::Transform;

/// A board with the candidates that the steps so far have left. It is displayed as a grid of them.
///
/// ```
/// use gridmill::Board;
/// use gridmill::logic::{Rating, Worksheet};
///
/// let puzzle: Board =
///     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
/// let mut sheet = Worksheet::new(&puzzle);
/// while let Some(step) = sheet.next_step(Rating::NESTED) {
///     sheet.apply(&step);
/// }
/// assert!(sheet.board().solves(&puzzle));
/// # Ok::<(), gridmill::ParseBoardError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Worksheet {
    marks: Marks,
    status: Status,
    /// For each search in `LADDER`, what has changed since it last found nothing. A change is
    /// recorded only in the first entry, and is copied to the next when a search runs. That saves
    /// work, since most steps are found by the first few searches.
    changed: [Focus; LADDER.len() + 1],
    /// `None` unless nested chains may be used.
    agenda: Option<Agenda>,
}

impl Worksheet {
    /// Starts with the candidates that each cell's peers leave. The solver is asked whether the
    /// board has one solution, and for nothing else: unique loops and BUG are used only if it has.
    pub fn new(board: &Board) -> Self {
        Self::with_status(board, Solver::new().solve(board).status)
    }

    pub(crate) fn with_status(board: &Board, status: Status) -> Self {
        let changed = [Focus::EVERYTHING; LADDER.len() + 1];
        Self { marks: Marks::new(board), status, changed, agenda: None }
    }

    /// Allows nested chains, if the board has one solution. On any other, the search for them
    /// could take hours and would not solve it.
    pub(super) fn nesting(self, nested: bool) -> Self {
        Self { agenda: (nested && self.status == Status::Unique).then(Agenda::default), ..self }
    }

    /// The same work on the board that `transform` gives.
    pub(super) fn transformed(&self, transform: &Transform) -> Self {
        let mut marks = Marks::new(&transform.apply(self.board()));
        for from in self.board().empty_locations() {
            let location = transform.location(from);
            let kept: DigitSet =
                self.candidates(from).iter().map(|digit| transform.digit(digit)).collect();
            for digit in DigitSet(marks.digits(location.index()) & !kept.0).iter() {
                marks.eliminate(Candidate { location, digit });
            }
        }
        let changed = self
            .changed
            .map(|focus| if focus == Focus::NOTHING { focus } else { Focus::EVERYTHING });
        Self { marks, status: self.status, changed, agenda: None }
    }

    /// The clues, and the digits placed since.
    pub fn board(&self) -> &Board {
        &self.marks.board
    }

    /// The candidates left in a cell. A filled cell has none.
    pub fn candidates(&self, location: Location) -> DigitSet {
        DigitSet(self.marks.digits(location.index()))
    }

    /// How many solutions the board had to begin with.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The contradiction that is visible on the sheet, if there is one yet.
    pub fn dead_end(&self) -> Option<DeadEnd> {
        (self.status == Status::Unsolvable).then(|| DeadEnd::find(&self.marks))?
    }

    /// The first step in the order of the scale that is rated `max_rating` or less. There is none
    /// on a full board or at a dead end.
    ///
    /// The marks stay as they are. The sheet only remembers where it has searched without success.
    pub fn next_step(&mut self, max_rating: Rating) -> Option<Step> {
        self.first_step(max_rating, |step| step.rating <= max_rating)
    }

    /// The first step that `accept` takes, of the techniques that start at `ceiling` or below.
    #[inline]
    pub(super) fn first_step(
        &mut self,
        ceiling: Rating,
        accept: impl Fn(&Step) -> bool,
    ) -> Option<Step> {
        if self.marks.is_full() || self.dead_end().is_some() {
            return None;
        }
        let highest = match &self.agenda {
            Some(agenda) if agenda.has_begun() => ceiling.min(Technique::CellForcingChains.base()),
            _ => ceiling,
        };
        for (rung, (technique, find)) in LADDER.iter().enumerate() {
            let changed = self.changed[rung];
            self.changed[rung + 1] |= changed;
            let needs_one_solution =
                matches!(technique, Technique::UniqueRectangle | Technique::Bug);
            if technique.base() > highest {
                break;
            } else if needs_one_solution && self.status != Status::Unique {
                continue;
            }
            let found = find(&self.marks, &mut self.changed[rung]);
            match &found {
                Some(step) if accept(step) => return found,
                Some(_) => {}
                None => self.changed[rung] = Focus::NOTHING,
            }
        }
        self.agenda.as_mut()?.next_step(&self.marks, ceiling).filter(accept)
    }

    /// Rubs out one candidate, with no reason given.
    pub fn eliminate(&mut self, candidate: Candidate) {
        self.changed[0] |= self.marks.eliminate(candidate);
    }

    /// Writes a step's digit and rubs out its eliminations. Any of those that is not a candidate on
    /// this sheet is skipped.
    pub fn apply(&mut self, step: &Step) {
        for &candidate in step.eliminations() {
            self.changed[0] |= self.marks.eliminate(candidate);
        }
        for &candidate in step.placements() {
            if self.candidates(candidate.location).contains(candidate.digit) {
                self.changed[0] |= self.marks.place(candidate);
            }
        }
    }
}
