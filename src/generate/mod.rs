//! Making puzzles. A seed and an index give the same puzzle in every release.

mod board;
mod calls;

mod cutter;
mod distinct;
mod ease;
mod fill;
mod filter;
mod geometry;
mod making;
mod minimizer;
mod pattern;
pub(crate) mod random;
mod schedule;
mod script;
mod seeding;
mod setter;
mod symmetry;
mod validate;
mod walk;

use std::ops::RangeInclusive;

#[cfg(feature = "batch")]
pub(crate) use distinct::Distinct;
pub(crate) use filter::{Found, Pulse};
pub use minimizer::Minimizer;
pub use pattern::{ParsePatternError, Pattern};
pub(crate) use script::Plan;
pub use symmetry::{ParseSymmetryError, Symmetry};

use crate::board::{Board, Genre, Shape, Sudoku, Variant};
use crate::logic::{Rating, Technique};
use crate::solve::{Backend, Solver};
use crate::stop::Stopped;

/// A puzzle and its only solution: two [`Board`]s, or two [`Grid`](crate::Grid)s.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Generated<B = Board> {
    /// The clues.
    pub puzzle: B,
    /// The full grid that they were cut from.
    pub solution: B,
}

impl<B> Generated<B> {
    pub(crate) fn into_kind<P: Sudoku>(self) -> Generated<P>
    where
        B: Sudoku,
    {
        Generated { puzzle: P::of_kind(self.puzzle), solution: P::of_kind(self.solution) }
    }
}

/// Why a [`Generator`] gives no puzzle.
#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// No puzzle can meet the options. The text says why, for people to read.
    #[error("{0}")]
    Impossible(String),
    /// No attempt at a puzzle met the options.
    #[error(
        "puzzle {index} was not found in {attempts} attempts: such puzzles are too rare for that budget"
    )]
    #[non_exhaustive]
    OutOfAttempts {
        /// The puzzle's index.
        index: u64,
        /// The attempts that each puzzle is allowed.
        attempts: u64,
    },
    /// All the puzzles that meet the options have been made, and further attempts only repeat them.
    #[error(
        "there are no more such puzzles than these {puzzles}: further attempts only repeat them"
    )]
    #[non_exhaustive]
    Exhausted {
        /// The number of different puzzles.
        puzzles: u64,
    },
    /// The call was given up, as the function passed to [`until`](crate::Stoppable::until) asked.
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

/// Makes puzzles that have exactly one solution; minimal ones unless told otherwise.
///
/// A puzzle depends on the seed, the options and its index alone. It is the same on every
/// machine and in every release, and the same as `gridmill generate` writes. No two indices give the
/// same puzzle, and generators that differ in an option share no solution.
///
/// ```
/// use gridmill::{Generator, Symmetry};
///
/// let generator = Generator::new(1).symmetry(Symmetry::Rotate180).clues(24..=28);
/// let made = generator.puzzle(7)?;
/// assert!(made.puzzle.has_unique_solution() && made.solution.solves(&made.puzzle));
/// assert_eq!(generator.puzzles(0..100)?[7], made);
/// # Ok::<(), gridmill::GenerateError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Debug)]
#[must_use]
pub struct Generator {
    pub(crate) seed: u64,
    pub(crate) shape: Option<Shape>,
    pub(crate) variant: Variant,
    pub(crate) plan: Plan,
    pub(crate) stop_at: Option<RangeInclusive<usize>>,
    pub(crate) pattern: Option<Pattern>,
    pub(crate) clues: Option<RangeInclusive<usize>>,
    pub(crate) ratings: Option<RangeInclusive<Rating>>,
    pub(crate) technique: Option<Technique>,
    pub(crate) grid: Option<Board>,
    pub(crate) max_attempts: u64,
    pub(crate) solver: Solver,
}

impl Generator {
    /// The generator of minimal puzzles for a seed.
    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            shape: None,
            variant: Variant::CLASSIC,
            plan: Plan::Orbits(Symmetry::None),
            stop_at: None,
            pattern: None,
            clues: None,
            ratings: None,
            technique: None,
            grid: None,
            max_attempts: 1_000_000,
            solver: Solver::new(),
        }
    }

    /// Chooses the size and the boxes, for [`grid_puzzles`](Self::grid_puzzles). Without it the size
    /// is 9x9, or that of the [`pattern`](Self::pattern).
    ///
    /// [`cut_from`](Self::cut_from) is for 9x9 alone. A minimal 25x25 puzzle
    /// is out of reach, so give that size a [`stop_at`](Self::stop_at) of 300 clues or more, or some ratings.
    ///
    /// ```
    /// use gridmill::{Generator, Shape};
    ///
    /// let made = Generator::new(1).shape(Shape::of_size(6).unwrap()).grid_puzzles(0..10)?;
    /// assert!(made[0].puzzle.is_minimal() && made[0].solution.solves(&made[0].puzzle));
    /// # Ok::<(), gridmill::GenerateError>(())
    /// ```
    pub fn shape(self, shape: Shape) -> Self {
        Self { shape: Some(shape), ..self }
    }

    /// Makes puzzles with other rules, from 4x4 to 16x16, for [`grid_puzzles`](Self::grid_puzzles).
    /// Regions, cages, lines and dots are drawn anew for each puzzle.
    ///
    /// A killer has no givens unless it is told to [`stop_at`](Self::stop_at) some, and its cages have the
    /// [`symmetry`](Self::symmetry). Patterns, ratings and [`cut_from`](Self::cut_from) are for classic
    /// puzzles alone.
    ///
    /// ```
    /// let made = gridmill::Generator::new(1).variant("killer".parse()?).grid_puzzles(0..3)?;
    /// assert!(made[0].puzzle.has_unique_solution() && made[0].puzzle.clue_count() == 0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn variant(self, variant: Variant) -> Self {
        Self { variant, ..self }
    }

    /// Removes each clue together with its images under a symmetry, until no more can go. This
    /// replaces [`cuts`](Self::cuts).
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { plan: Plan::Orbits(symmetry), ..self }
    }

    /// Tries so many [quads](Board::cut_quad), then [pairs](Board::cut_pair), then
    /// [singles](Board::cut_single). This replaces [`symmetry`](Self::symmetry).
    /// With no cuts at all, the puzzles are full grids.
    ///
    /// ```
    /// let made = gridmill::Generator::new(1).cuts(0, 0, 3).puzzle(0)?;
    /// assert_eq!(made.puzzle.clue_count(), 78);
    /// # Ok::<(), gridmill::GenerateError>(())
    /// ```
    pub fn cuts(self, quads: u32, pairs: u32, singles: u32) -> Self {
        Self { plan: Plan::Cuts([quads, pairs, singles]), ..self }
    }

    /// Stops cutting at a number of clues that each attempt draws at random from this range.
    /// It works with any [`symmetry`](Self::symmetry), and not with [`cuts`](Self::cuts).
    ///
    /// ```
    /// let made = gridmill::Generator::new(1).stop_at(36..=36).puzzle(0)?;
    /// assert_eq!(made.puzzle.clue_count(), 36);
    /// # Ok::<(), gridmill::GenerateError>(())
    /// ```
    pub fn stop_at(self, clues: RangeInclusive<usize>) -> Self {
        Self { stop_at: Some(clues), ..self }
    }

    /// Puts the clues on exactly the marked cells. Nothing is cut, so no option that steers the
    /// cuts goes with it. See [`Pattern`] for an example.
    pub fn pattern(self, pattern: Pattern) -> Self {
        Self { pattern: Some(pattern), ..self }
    }

    /// Makes new attempts at each puzzle until one has a number of clues in this range.
    pub fn clues(self, clues: RangeInclusive<usize>) -> Self {
        Self { clues: Some(clues), ..self }
    }

    /// Makes new attempts at each puzzle until one has a [rating](Board::rate) in this range.
    ///
    /// ```
    /// use gridmill::{Generator, logic::Difficulty};
    ///
    /// let hard = Difficulty::Hard.ratings();
    /// let made = Generator::new(1).ratings(hard.clone()).puzzle(0)?;
    /// assert!(hard.contains(&made.puzzle.rate().unwrap().rating));
    /// # Ok::<(), gridmill::GenerateError>(())
    /// ```
    pub fn ratings(self, ratings: RangeInclusive<Rating>) -> Self {
        Self { ratings: Some(ratings), ..self }
    }

    /// Makes new attempts at each puzzle until one has this technique as its
    /// [hardest](crate::logic::Grade::hardest).
    ///
    /// ```
    /// use gridmill::{Generator, logic::Technique};
    ///
    /// let made = Generator::new(1).technique(Technique::XyWing).puzzle(0)?;
    /// assert_eq!(made.puzzle.rate().unwrap().hardest, Some(Technique::XyWing));
    /// # Ok::<(), gridmill::GenerateError>(())
    /// ```
    pub fn technique(self, technique: Technique) -> Self {
        Self { technique: Some(technique), ..self }
    }

    /// The attempts that one puzzle may take: a million by default, and at least one.
    /// The budget decides whether a puzzle is found, never which.
    pub fn max_attempts(self, attempts: u64) -> Self {
        Self { max_attempts: attempts.max(1), ..self }
    }

    /// Cuts every puzzle from this full grid, not from a random one.
    ///
    /// ```
    /// use gridmill::{Board, Generator};
    ///
    /// let grid = Board::EMPTY.fill_sequential().unwrap();
    /// assert_eq!(Generator::new(1).cut_from(grid).puzzle(0)?.solution, grid);
    /// # Ok::<(), gridmill::GenerateError>(())
    /// ```
    pub fn cut_from(self, grid: Board) -> Self {
        Self { grid: Some(grid), ..self }
    }

    /// Chooses the instruction set. The puzzles do not depend on it.
    pub fn backend(self, backend: Backend) -> Self {
        Self { solver: self.solver.backend(backend), ..self }
    }

    /// The random full 9x9 grid that the first attempt at the puzzle with this index starts from.
    ///
    /// ```
    /// assert!(gridmill::Generator::new(1).grid(0).is_solved());
    /// ```
    pub fn grid(&self, index: u64) -> Board {
        fill::random_grid(Shape::CLASSIC, &mut random::stream(self.own_seed(), index, 0))
    }

    pub(crate) fn out_of_attempts(&self, index: u64) -> GenerateError {
        GenerateError::OutOfAttempts { index, attempts: self.max_attempts }
    }

    /// The shape of the puzzles that the options ask for.
    pub(crate) fn grid_shape(&self) -> Shape {
        let shape = self.shape.or_else(|| Shape::of_size(self.pattern?.size())).unwrap_or_default();
        let squarest = self.variant.has(Variant::JIGSAW).then(|| Shape::of_any_size(shape.size()));
        squarest.flatten().unwrap_or(shape)
    }

    pub(crate) fn genre(&self) -> Genre {
        Genre::of_variant(self.grid_shape(), self.variant)
    }

    /// That of the clues, or of a killer's cages.
    fn own_symmetry(&self) -> Symmetry {
        if let Plan::Orbits(symmetry) = self.plan { symmetry } else { Symmetry::None }
    }

    /// Whether the puzzles have no givens, so that nothing is cut.
    fn leaves_no_clues(&self) -> bool {
        self.variant.has(Variant::KILLER)
            && self.stop_at.is_none()
            && matches!(self.plan, Plan::Orbits(_))
    }
}
