//! Making puzzles of any shape.

use std::ops::{ControlFlow, Range, RangeInclusive};

use super::geometry::Tables;
use super::{Found, GenerateError, Generated, Generator, Pulse};
use crate::board::{Grid, Shape};
use crate::solve::{NEVER, Stop, latched};

impl Generator {
    /// Chooses the size and the boxes, for [`grid_puzzles`](Self::grid_puzzles). Without it the size
    /// is 9x9, or that of the [`pattern`](Self::pattern).
    ///
    /// Ratings, techniques and [`cut_from`](Self::cut_from) are for 9x9 alone. A minimal 25x25 puzzle
    /// is out of reach, so give that size a [`stop_at`](Self::stop_at) of 300 clues or more.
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

    /// Like [`puzzles`](Self::puzzles), for any [`shape`](Self::shape). At 9x9 they are the same.
    pub fn grid_puzzles(&self, indices: Range<u64>) -> Result<Vec<Generated<Grid>>, GenerateError> {
        if self.grid_shape() == Shape::CLASSIC {
            return Ok(self
                .puzzles(indices)?
                .into_iter()
                .map(|made| made.map(Grid::from))
                .collect());
        }
        self.validate()?;
        if self.watches_for_repeats() {
            return self.distinct_puzzles(indices, NEVER);
        }
        let make = |indices, pulse: &mut Pulse<'_>| self.make_grids(indices, pulse, NEVER);
        self.as_far_as_found(indices.clone(), self.in_parallel(indices, &make), false)
    }

    /// Like [`puzzles_until`](Self::puzzles_until), for any [`shape`](Self::shape). In a long
    /// attempt, `stop` is also asked every few milliseconds. A generator that
    /// [watches for repeats](Self::watches_for_repeats) uses the current rayon pool.
    pub fn grid_puzzles_until(
        &self,
        indices: Range<u64>,
        stop: impl Fn() -> bool + Sync,
    ) -> Result<Vec<Generated<Grid>>, GenerateError> {
        if self.grid_shape() == Shape::CLASSIC {
            let made = self.puzzles_until(indices, stop)?;
            return Ok(made.into_iter().map(|made| made.map(Grid::from)).collect());
        }
        self.validate()?;
        if indices.is_empty() {
            return Ok(Vec::new());
        }
        let stop = latched(stop);
        if self.watches_for_repeats() {
            return self.distinct_puzzles(indices, &stop);
        }
        let mut pulse = |_| if stop() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
        let found = self.make_grids(indices.start..=indices.end - 1, &mut pulse, &stop);
        self.as_far_as_found(indices, found, stop())
    }

    /// The shape of the puzzles that the options ask for.
    pub(crate) fn grid_shape(&self) -> Shape {
        self.shape.or_else(|| Shape::of_size(self.pattern?.size())).unwrap_or_default()
    }

    /// [`make`](Self::make), for any shape. Other than at 9x9, it also ends once `stop` says so.
    pub(crate) fn make_grids(
        &self,
        indices: RangeInclusive<u64>,
        pulse: &mut Pulse<'_>,
        stop: Stop<'_>,
    ) -> Vec<Found<Grid>> {
        if self.grid_shape() == Shape::CLASSIC {
            let as_grids = |Found { made, attempts, rating }: Found| Found {
                made: made.map(Grid::from),
                attempts,
                rating,
            };
            return self.make(indices, pulse).into_iter().map(as_grids).collect();
        }
        self.make_in(Tables::of(self.grid_shape()), indices, pulse, stop)
    }
}
