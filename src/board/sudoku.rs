//! What [`Board`] and [`Grid`] have in common, so that searches and cuts are written once, and the one
//! place that chooses between them.
//!
//! For a board every answer about the shape is a constant, so its code is as fast as if it had been
//! written for 9x9 alone.

use std::hash::Hash;

use super::candidates::{Candidates, GridCandidates, Masks};
use super::{Board, Genre, Grid, Shape};

/// Evaluates `$work`, with `$kind` as the type that is fastest for puzzles of a genre or a shape.
macro_rules! with_kind {
    ($genre:expr, $kind:ident => $work:expr) => {
        if Into::<$crate::board::Genre>::into($genre) == $crate::board::Shape::CLASSIC.into() {
            type $kind = $crate::board::Board;
            $work
        } else {
            type $kind = $crate::board::Grid;
            $work
        }
    };
}
pub(crate) use with_kind;

/// Gives `work` the items of each shape or genre in turn, and puts its results in the order of the items.
pub(crate) fn by_shape<I: Clone, S: Copy + Eq, T, E>(
    items: &[I],
    shape_of: impl Fn(&I) -> S,
    work: impl Fn(S, &[I]) -> Result<Vec<T>, E>,
) -> Result<Vec<T>, E> {
    let Some(first) = items.first().map(&shape_of) else { return Ok(Vec::new()) };
    if items.iter().all(|item| shape_of(item) == first) {
        return work(first, items);
    }
    // There are few shapes, so a list of their results will do.
    let (mut results, mut all) = (Vec::new(), Vec::with_capacity(items.len()));
    for shape in items.iter().map(&shape_of) {
        let place = results.iter().take_while(|(other, _)| *other != shape).count();
        if place == results.len() {
            let own = Vec::from_iter(items.iter().filter(|item| shape_of(item) == shape).cloned());
            results.push((shape, work(shape, &own)?.into_iter()));
        }
        all.extend(results[place].1.next());
    }
    Ok(all)
}

/// A [`Board`], or a [`Grid`] of any shape. A slice of grids may mix shapes and rules.
#[expect(private_bounds, reason = "other crates are not to implement it")]
pub trait Puzzle: Sudoku {}

impl Puzzle for Board {}

impl Puzzle for Grid {}

const CHOSEN: &str = "`with_kind` has chosen the type by the shape";

pub(crate) trait Sudoku: Clone + Ord + Hash + Send + Sync + Into<Grid> + 'static {
    type Candidates: Masks + for<'a> From<&'a Self>;

    /// That of every puzzle of this type, if there is one.
    const FIXED_SHAPE: Option<Shape> = None;

    fn empty(shape: Shape) -> Self;

    /// `puzzle` as the kind that [`with_kind`] gives for its shape.
    fn view(puzzle: &impl Sudoku) -> &Self;

    /// The way back.
    fn of_kind(puzzle: impl Sudoku) -> Self;

    fn as_board(&self) -> Option<&Board>;

    fn as_board_mut(&mut self) -> Option<&mut Board>;

    fn as_grid(&self) -> Option<&Grid>;

    fn shape(&self) -> Shape;

    #[inline(always)]
    fn genre(&self) -> Genre {
        Genre::of(self.shape(), self.as_grid().and_then(Grid::rules).map(|rules| &**rules))
    }

    /// In reading order, with 0 for a blank.
    fn cells(&self) -> &[u8];

    fn cells_mut(&mut self) -> &mut [u8];

    fn clue_count(&self) -> usize;

    /// The same cells, with the rules of `other`.
    #[inline(always)]
    fn with_rules_of(self, other: &Self) -> Self {
        match other.as_grid() {
            Some(other) => Self::of_kind(self.into().under(other.rules().cloned())),
            None => self,
        }
    }
}

impl Sudoku for Board {
    type Candidates = Candidates;

    const FIXED_SHAPE: Option<Shape> = Some(Shape::CLASSIC);

    #[inline(always)]
    fn empty(_: Shape) -> Self {
        Self::EMPTY
    }

    #[inline(always)]
    fn view(puzzle: &impl Sudoku) -> &Self {
        puzzle.as_board().expect(CHOSEN)
    }

    #[inline(always)]
    fn of_kind(puzzle: impl Sudoku) -> Self {
        *Self::view(&puzzle)
    }

    #[inline(always)]
    fn as_board(&self) -> Option<&Board> {
        Some(self)
    }

    #[inline(always)]
    fn as_board_mut(&mut self) -> Option<&mut Board> {
        Some(self)
    }

    fn as_grid(&self) -> Option<&Grid> {
        None
    }

    #[inline(always)]
    fn shape(&self) -> Shape {
        Shape::CLASSIC
    }

    #[inline(always)]
    fn cells(&self) -> &[u8] {
        &self.0
    }

    #[inline(always)]
    fn cells_mut(&mut self) -> &mut [u8] {
        &mut self.0
    }

    fn clue_count(&self) -> usize {
        self.clue_count()
    }
}

impl Sudoku for Grid {
    type Candidates = GridCandidates;

    #[inline]
    fn empty(shape: Shape) -> Self {
        Self::empty(shape)
    }

    #[inline(always)]
    fn view(puzzle: &impl Sudoku) -> &Self {
        puzzle.as_grid().expect(CHOSEN)
    }

    #[inline(always)]
    fn of_kind(puzzle: impl Sudoku) -> Self {
        puzzle.into()
    }

    #[inline(always)]
    fn as_board(&self) -> Option<&Board> {
        self.as_board()
    }

    #[inline(always)]
    fn as_board_mut(&mut self) -> Option<&mut Board> {
        self.as_board_mut()
    }

    #[inline(always)]
    fn as_grid(&self) -> Option<&Grid> {
        Some(self)
    }

    #[inline]
    fn shape(&self) -> Shape {
        self.shape()
    }

    #[inline]
    fn cells(&self) -> &[u8] {
        self.cells()
    }

    #[inline]
    fn cells_mut(&mut self) -> &mut [u8] {
        self.cells_mut()
    }

    fn clue_count(&self) -> usize {
        self.clue_count()
    }
}
