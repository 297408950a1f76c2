//! Filling and cutting one board, with the caller's random generator.

use rand_xoshiro::rand_core::Rng;

use super::script::Cut;
use crate::board::{Board, CellSet, Digit, IndexSet, Location, Shape};
use crate::shuffle::shuffle;
use crate::solve::{Goal, Solver};

impl Board {
    /// The smallest solution in reading order, if there is any.
    ///
    /// ```
    /// let grid = gridmill::Board::EMPTY.fill_sequential().unwrap();
    /// assert!(grid.to_string().starts_with("123456789456789123789123456"));
    /// ```
    pub fn fill_sequential(&self) -> Option<Self> {
        self.fill_in_order(self.empty_locations(), |_| {})
    }

    /// A random solution, if there is any. Each has a chance, though not an equal one.
    ///
    /// ```
    /// use gridmill::Board;
    /// use gridmill::rand_core::SeedableRng;
    ///
    /// let mut rng = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
    /// let mut board = Board::EMPTY.fill_random(&mut rng).unwrap();
    /// for _ in 0..10 {
    ///     board.cut_quad(&mut rng);
    /// }
    /// assert!(board.clue_count() < 60 && board.has_unique_solution());
    /// ```
    pub fn fill_random<R: Rng + ?Sized>(&self, rng: &mut R) -> Option<Self> {
        let mut locations: Vec<Location> = self.empty_locations().collect();
        shuffle(rng, &mut locations);
        self.fill_in_order(locations, |digits| shuffle(rng, digits))
    }

    /// Gives each location the first of its candidates, as `arrange` orders them, that leaves a
    /// solution. The result does not depend on which solutions the solver happens to find.
    fn fill_in_order(
        &self,
        locations: impl IntoIterator<Item = Location>,
        mut arrange: impl FnMut(&mut [Digit]),
    ) -> Option<Self> {
        let solve = |board: &Self| Solver::new().goal(Goal::First).solve(board).solution;
        let (mut board, mut solution) = (*self, solve(self)?);
        for location in locations {
            let mut digits: Vec<Digit> = board.candidates(location).iter().collect();
            arrange(&mut digits);
            solution = digits.into_iter().find_map(|digit| {
                board.set(location, Some(digit));
                if solution.get(location) == Some(digit) { Some(solution) } else { solve(&board) }
            })?;
        }
        Some(board)
    }

    /// Blanks a random clue and its three mirror images (fewer on the middle row or column),
    /// unless the board would then not have exactly one solution. True if it did.
    ///
    /// See [`fill_random`](Self::fill_random) for an example.
    pub fn cut_quad<R: Rng + ?Sized>(&mut self, rng: &mut R) -> bool {
        self.cut(Cut::Quad, rng)
    }

    /// Like [`cut_quad`](Self::cut_quad), with one mirror image: left to right or top to bottom,
    /// by the toss of a coin.
    pub fn cut_pair<R: Rng + ?Sized>(&mut self, rng: &mut R) -> bool {
        self.cut(Cut::Pair, rng)
    }

    /// Like [`cut_quad`](Self::cut_quad), with the clue alone.
    pub fn cut_single<R: Rng + ?Sized>(&mut self, rng: &mut R) -> bool {
        self.cut(Cut::Single, rng)
    }

    fn cut<R: Rng + ?Sized>(&mut self, cut: Cut, rng: &mut R) -> bool {
        let Some((_, group)) = cut.pick(Shape::CLASSIC, CellSet::filled_in(&self.0), rng) else {
            return false;
        };
        let mut smaller = *self;
        group.for_each(|cell| smaller.0[cell] = 0);
        let is_unique = smaller.has_unique_solution();
        if is_unique {
            *self = smaller;
        }
        is_unique
    }
}
