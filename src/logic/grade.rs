//! Rating a puzzle by its hardest step.

use super::form::transformed;
use super::preview::Preview;
use super::{Place, Rating, Technique, Worksheet};
use crate::board::{Board, Grid, GridLocation, Location, Sudoku};
use crate::solve::{Solver, Status};

/// Up to XYZ-wings, the order of steps does not matter: after other steps, a step is either still
/// available or has turned into cheaper ones. The hardest of those steps, and the marks that are left
/// when they run out, are the same in any order. So a rating needs the slow canonical form only for the
/// steps after them.
pub(super) const IN_ANY_ORDER: Rating = Technique::XyzWing.base();

/// How hard a puzzle is: a summary of its [`Explanation`](super::Explanation).
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct Grade {
    /// The rating of the hardest step.
    pub rating: Rating,
    /// The technique of the first step with that rating. A full grid has none.
    pub hardest: Option<Technique>,
    /// The number of steps. For a rating such as `9.5+`, it is those before the techniques ran out.
    pub steps: usize,
    /// The rating of the hardest step up to and including the first that places a digit.
    pub pearl: Rating,
    /// The rating of the first step.
    pub diamond: Rating,
    /// A bit for each technique used.
    techniques: u64,
}

impl Grade {
    /// The techniques used, in the order of the scale.
    pub fn techniques(&self) -> impl Iterator<Item = Technique> + use<> {
        let is_used = |&technique: &Technique| self.techniques >> technique as u8 & 1 == 1;
        let mut used = Vec::from_iter(Technique::ALL.iter().copied().filter(is_used));
        used.sort_by_key(|technique| technique.base());
        used.into_iter()
    }

    /// Whether the puzzle needs nested chains.
    pub fn is_nested(&self) -> bool {
        self.techniques().any(|technique| technique == Technique::NestedChains)
    }

    /// The grade of a puzzle that has one solution, with or without `nested` chains.
    pub(crate) fn of_unique_with(puzzle: &impl Sudoku, nested: bool) -> Self {
        match (puzzle.as_board(), puzzle.as_grid()) {
            (Some(board), _) => Self::in_full::<Location>(&board.canonical(), nested),
            (None, grid) => {
                let grid = grid.expect("what is no board is a grid");
                Self::without_form(grid).unwrap_or_else(|| {
                    let form =
                        transformed::<GridLocation>(grid, grid.canonical_transform().as_ref());
                    Self::in_full::<GridLocation>(&form, nested)
                })
            }
        }
    }

    fn in_full<L: Place>(form: &L::Puzzle, nested: bool) -> Self {
        let sheet = Worksheet::<L>::with_status(form, Status::Unique);
        Self::up_to(Rating::NESTED, &mut sheet.nesting(nested))
    }

    /// The grade of a small puzzle whose steps may come [in any order](IN_ANY_ORDER). Its canonical form
    /// would take longer than they do.
    pub(super) fn without_form(grid: &Grid) -> Option<Self> {
        (grid.shape().size() < 9 && grid.genre().has_canonical_form()).then_some(())?;
        // No uniqueness is assumed at these ratings.
        let sheet = &mut Worksheet::<GridLocation>::with_status(grid, Status::Multiple);
        Some(Self::up_to(IN_ANY_ORDER, sheet)).filter(|grade| grade.rating <= IN_ANY_ORDER)
    }

    /// Takes steps until one is rated above `ceiling`, using only the techniques that start at
    /// `ceiling` or below. If those cannot finish the puzzle, its rating is a lower bound.
    pub(super) fn up_to<L: Place>(ceiling: Rating, sheet: &mut Worksheet<L>) -> Self {
        Self::previewed(ceiling, sheet, None)
    }

    /// The same, but with a `preview` it skips singles and may end early. Only the rating and the
    /// hardest technique then hold.
    pub(super) fn previewed<L: Place>(
        ceiling: Rating,
        sheet: &mut Worksheet<L>,
        mut preview: Option<&mut Preview<L>>,
    ) -> Self {
        let [rating, pearl, diamond] = [Rating::ZERO; 3];
        let mut grade = Self { rating, hardest: None, steps: 0, pearl, diamond, techniques: 0 };
        let mut has_placed = false;
        sheet.marks.wants_proofs = false;
        while grade.rating <= ceiling
            && let Some(step) = &sheet.first_step(ceiling, Rating::NESTED)
        {
            grade.note(step.technique, step.rating, has_placed);
            grade.steps += 1;
            has_placed |= step.placement.is_some();
            sheet.apply(step);
            if let Some(preview) = &mut preview {
                sheet.skip_singles(grade.rating);
                if preview.finishes(&sheet.marks, step, grade.rating) {
                    return grade;
                }
            }
        }
        if !sheet.marks.is_full() {
            let bound = sheet.out_of_reach().or_more();
            let could_nest = bound == Rating::NESTED && !sheet.has_sums();
            let technique =
                if could_nest { Technique::NestedChains } else { Technique::HarderChains };
            grade.note(technique, bound, has_placed);
        }
        grade
    }

    fn note(&mut self, technique: Technique, rating: Rating, has_placed: bool) {
        self.techniques |= 1 << technique as u8;
        if rating > self.rating {
            (self.rating, self.hardest) = (rating, Some(technique));
        }
        if !has_placed {
            self.pearl = self.rating;
        }
        if self.steps == 0 {
            self.diamond = rating;
        }
    }
}

impl Grid {
    /// Like [`Board::rate`], for any size and any rules.
    ///
    /// # Errors
    ///
    /// Only a puzzle with one solution has a rating. Any other gives its status.
    ///
    /// ```
    /// let puzzle: gridmill::Grid = "31.2 2... .21. .32.".parse()?;
    /// assert_eq!(puzzle.rate().unwrap().rating.to_string(), "1.2");
    /// # Ok::<(), gridmill::GridError>(())
    /// ```
    pub fn rate(&self) -> Result<Grade, Status> {
        rate(self, false)
    }

    /// Like [`Board::rate_nested`]. Nested chains are tried up to 12x12, where the rules only say that
    /// digits differ.
    ///
    /// # Errors
    ///
    /// Only a puzzle with one solution has a rating. Any other gives its status.
    pub fn rate_nested(&self) -> Result<Grade, Status> {
        rate(self, true)
    }
}

fn rate(puzzle: &impl Sudoku, nested: bool) -> Result<Grade, Status> {
    match Solver::new().solve_here(puzzle).status {
        Status::Unique => Ok(Grade::of_unique_with(puzzle, nested)),
        other => Err(other),
    }
}

impl Board {
    /// Rates a puzzle on the scale of Sudoku Explainer 1.2.1. Equivalent puzzles get the same grade.
    ///
    /// # Errors
    ///
    /// Only a puzzle with one solution has a rating. Any other gives its status.
    ///
    /// ```
    /// assert_eq!(gridmill::Board::EMPTY.rate(), Err(gridmill::Status::Multiple));
    /// ```
    pub fn rate(&self) -> Result<Grade, Status> {
        rate(self, false)
    }

    /// Like [`rate`](Self::rate), but goes on through nested chains where that gives `9.5+`. This
    /// can take a second for one puzzle.
    ///
    /// # Errors
    ///
    /// Only a puzzle with one solution has a rating. Any other gives its status.
    ///
    /// ```
    /// let puzzle: gridmill::Board =
    ///     "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..".parse()?;
    /// assert_eq!(puzzle.rate().unwrap().rating.to_string(), "9.5+");
    /// assert_eq!(puzzle.rate_nested().unwrap().rating.to_string(), "10.6");
    /// # Ok::<(), gridmill::ParseBoardError>(())
    /// ```
    pub fn rate_nested(&self) -> Result<Grade, Status> {
        rate(self, true)
    }
}
