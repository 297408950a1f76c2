//! A puzzle with pencil marks, worked on one step at a time.

use std::mem;

use super::form::Carrier;
use super::layout::Layout;
use super::marks::{Focus, Marks};
use super::mask::ones;
use super::rating::LARGEST_WITH_ALL_CHAINS;
use super::techniques::hidden_single::IN_A_LINE;
use super::techniques::{Agenda, Floors, MOST_CANDIDATES, RUNGS, ladder};
use super::{Candidate, DeadEnd, Place, Rating, Step, Technique};
use crate::board::{Board, DigitSet, Grid, GridLocation, IndexSet, Location, Sudoku};
use crate::solve::{Solver, Status};

/// A puzzle with the candidates that the steps so far have left. It is displayed as a grid of them.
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
pub struct Worksheet<L: Place = Location> {
    pub(super) marks: Marks<L>,
    status: Status,
    /// For each search of the ladder, what has changed since it last found nothing. A change is
    /// recorded only in the first entry, and is copied to the next when a search runs. That saves
    /// work, since most steps are found by the first few searches.
    changed: [Focus<L>; RUNGS + 1],
    /// `None` unless the puzzle has cages, lines or dots.
    floors: Option<Floors>,
    /// Finds nested chains. It also finds dynamic ones, once it has begun or where the puzzle has no
    /// canonical form: such puzzles need very many, and no published rating needs to be matched.
    agenda: Agenda<L>,
    may_nest: bool,
}

impl Worksheet {
    /// Starts with the candidates that each cell's peers leave. The solver is asked whether the
    /// board has one solution, and for nothing else: unique loops and BUG are used only if it has.
    pub fn new(board: &Board) -> Self {
        Self::with_status(board, Solver::new().solve(board).status)
    }

    /// The candidates left in a cell. A filled cell has none.
    pub fn candidates(&self, location: Location) -> DigitSet {
        DigitSet(self.marks.digits(location.index()) as u16)
    }
}

impl Worksheet<GridLocation> {
    /// Like [`new`](Worksheet::new), for any size and any rules.
    pub fn of_grid(grid: &Grid) -> Self {
        Self::with_status(grid, Solver::new().solve_here(grid).status)
    }

    /// The candidates left in a cell, smallest first. A filled cell has none.
    pub fn candidates(&self, location: GridLocation) -> impl Iterator<Item = u8> + use<> {
        let cell =
            Some(usize::from(location.0)).filter(|&it| self.marks.layout.all_cells().contains(it));
        ones(cell.map_or(0, |cell| self.marks.digits(cell))).map(|digit| digit as u8 + 1)
    }
}

impl<L: Place> Worksheet<L> {
    pub(crate) fn with_status(board: &L::Puzzle, status: Status) -> Self {
        Self::with_marks(Marks::new(board), status)
    }

    pub(super) fn with_marks(marks: Marks<L>, status: Status) -> Self {
        let (changed, floors) = ([Focus::everything(&marks.layout); _], Floors::new(&marks));
        Self { marks, status, changed, floors, agenda: Agenda::new(), may_nest: false }
    }

    /// Allows nested chains, if the puzzle has one solution. On any other, the search for them
    /// could take hours and would not solve it. So it could on a large one, or among sums.
    pub(super) fn nesting(self, nested: bool) -> Self {
        let is_affordable = !self.has_sums() && self.marks.layout.size() <= LARGEST_WITH_ALL_CHAINS;
        Self { may_nest: nested && is_affordable && self.status == Status::Unique, ..self }
    }

    /// Whether the puzzle has rules that say more than that digits differ.
    pub(super) fn has_sums(&self) -> bool {
        self.floors.is_some()
    }

    /// The same work on an equivalent puzzle.
    pub(super) fn carried<M: Place>(&self, carrier: &Carrier<L, M>) -> Worksheet<M> {
        let mut sheet = Worksheet::with_marks(carrier.marks(&self.marks), self.status);
        for (new, old) in sheet.changed.iter_mut().zip(&self.changed) {
            if *old == Focus::nothing() {
                *new = Focus::nothing();
            }
        }
        sheet
    }

    /// The clues, and the digits placed since.
    pub fn board(&self) -> &L::Puzzle {
        &self.marks.board
    }

    /// How many solutions the puzzle had to begin with.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The contradiction that is visible on the sheet, if there is one yet.
    pub fn dead_end(&self) -> Option<DeadEnd<L>> {
        (self.status == Status::Unsolvable).then(|| DeadEnd::find(&self.marks))?
    }

    /// The first step in the order of the scale that is rated `max_rating` or less. There is none
    /// on a full board or at a dead end.
    ///
    /// The marks stay as they are. The sheet only remembers where it has searched without success.
    // Other crates then call this crate's copy, where they would compile every technique again.
    #[inline(never)]
    pub fn next_step(&mut self, max_rating: Rating) -> Option<Step<L>> {
        self.first_step(max_rating, max_rating)
    }

    /// The rating at which the chains start that cost too much on these marks.
    pub(super) fn out_of_reach(&self) -> Rating {
        let by_size = Rating::out_of_reach(self.marks.layout.size());
        match if L::IS_BOARD { 0 } else { self.marks.candidate_count() } {
            count if count > MOST_CANDIDATES => Technique::XCycle.base(),
            count if count > Agenda::<L>::MOST_CANDIDATES => {
                by_size.min(Technique::DynamicChains.base())
            }
            _ => by_size,
        }
    }

    /// The first step that is rated `max_rating` or less, of the techniques that start at `ceiling` or below.
    #[inline]
    pub(super) fn first_step(&mut self, ceiling: Rating, max_rating: Rating) -> Option<Step<L>> {
        let accept = |step: &Step<L>| step.rating <= max_rating;
        if self.marks.is_full() || self.dead_end().is_some() {
            return None;
        }
        let leaves_dynamic_chains =
            self.agenda.has_begun() || !self.board().genre().has_canonical_form();
        let highest = if leaves_dynamic_chains {
            ceiling.min(Technique::CellForcingChains.base())
        } else {
            ceiling
        };
        if !L::IS_BOARD
            && let Some(floors) = &mut self.floors
        {
            floors.lower(&self.marks, self.changed[0].cells);
        }
        let may_assume_one_solution =
            self.status == Status::Unique && self.marks.layout.variant().is_none();
        for (rung, (technique, find)) in const { &ladder::<L>() }.iter().enumerate() {
            let (changed, base) = (self.changed[rung], technique.base());
            self.changed[rung + 1] |= changed;
            if !L::IS_BOARD {
                let limit = base.min(highest.next());
                if let Some(step) =
                    self.floors.as_mut().and_then(|it| it.step_below(&self.marks, limit))
                {
                    return Some(step).filter(accept);
                } else if base >= Technique::XCycle.base() && base >= self.out_of_reach() {
                    break;
                }
            }
            if base > highest {
                break;
            } else if matches!(technique, Technique::UniqueRectangle | Technique::Bug)
                && !may_assume_one_solution
            {
                continue;
            }
            let found = find(&self.marks, &mut self.changed[rung]);
            match &found {
                Some(step) if accept(step) => return found,
                Some(_) => {}
                None => self.changed[rung] = Focus::nothing(),
            }
        }
        let deepest = match self.may_nest {
            true => Rating::NESTED,
            false if leaves_dynamic_chains => self.out_of_reach().previous(),
            false => return None,
        };
        let ceiling =
            Some(ceiling.min(deepest)).filter(|&it| it >= Technique::DynamicChains.base())?;
        self.agenda.next_step(&self.marks, ceiling).filter(accept)
    }

    /// Takes singles, with no step made for them, if they cannot raise a puzzle's `rating` so far. Only in
    /// a classic puzzle may they come in any order.
    pub(super) fn skip_singles(&mut self, rating: Rating) {
        if rating >= IN_A_LINE && self.marks.layout.variant().is_none() {
            // This does the work of the first two searches.
            let [last_cells, hidden_singles, later, ..] = &mut self.changed;
            let mut changed = mem::replace(last_cells, Focus::nothing());
            changed |= mem::replace(hidden_singles, Focus::nothing());
            self.marks.place_singles(rating >= Technique::NakedSingle.base(), &mut changed);
            *later |= changed;
        }
    }

    /// Rubs out one candidate, with no reason given.
    pub fn eliminate(&mut self, candidate: Candidate<L>) {
        self.marks.eliminate(candidate, &mut self.changed[0]);
    }

    /// Writes a digit, with no reason given, unless it is no candidate.
    pub(crate) fn place(&mut self, candidate: Candidate<L>) {
        if self.marks.has(candidate) {
            self.marks.place(candidate, &mut self.changed[0]);
        }
    }

    /// Writes a step's digit and rubs out its eliminations. Any of those that is not a candidate on
    /// this sheet is skipped.
    pub fn apply(&mut self, step: &Step<L>) {
        step.apply_to(&mut self.marks, &mut self.changed[0]);
    }
}
