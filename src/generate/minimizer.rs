//! Cutting given puzzles down, on the lanes that the generator cuts on.

use super::cutter::Cutter;
use super::geometry::{Geometry, with_geometry};
use super::script::{Plan, Script};
use super::{Generated, Symmetry, random};
use crate::board::{Board, Genre, Puzzle, Ruling, Sudoku, by_shape};
use crate::parallel;

use crate::solve::{
    Backend, Engine, Feed, MAX_SLOTS, NO_CREW, Outcome, Solvable, Solver, Start, Status, Verdict,
    block_len,
};
use crate::stop::{self, NEVER, Stop, Stoppable, Stopped, Until, unstopped};

/// The most puzzles that one thread takes from a batch at a time. A stop waits for those of 9x9.
const BLOCK: usize = 1024;

type Minimized<B> = Result<Generated<B>, Status>;

/// Removes clues from puzzles, in a random order, until none can go without a second solution.
///
/// The result depends on the seed, the symmetry and the puzzle alone. It is the same on every
/// machine and in every release, and the same as `gridmill minimize` writes.
///
/// ```
/// use gridmill::{Board, Minimizer, Status};
///
/// let puzzle: Board =
///     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
/// let minimal = Minimizer::new(0).minimize(&puzzle).expect("it has one solution");
/// assert!(minimal.puzzle.is_minimal() && minimal.solution.solves(&puzzle));
///
/// let both = Minimizer::new(0).minimize_batch(&[puzzle, Board::EMPTY]);
/// assert_eq!(both, [Ok(minimal), Err(Status::Multiple)]);
/// # Ok::<(), gridmill::ParseBoardError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[must_use]
pub struct Minimizer {
    pub(crate) seed: u64,
    pub(crate) symmetry: Symmetry,
    pub(crate) solver: Solver,
}

impl Minimizer {
    /// The seed decides the order in which clues are tried, and so which of them stay.
    pub fn new(seed: u64) -> Self {
        Self { seed, symmetry: Symmetry::None, solver: Solver::new() }
    }

    /// Removes a clue only together with those at its images, so that a puzzle with this symmetry
    /// keeps it. A single clue of the result often still could go.
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// Chooses the instruction set. The results do not depend on it.
    pub fn backend(self, backend: Backend) -> Self {
        Self { solver: self.solver.backend(backend), ..self }
    }

    /// Minimizes one puzzle. A batch is several times faster for each puzzle.
    ///
    /// # Errors
    ///
    /// A puzzle that does not have exactly one solution gives its status.
    pub fn minimize(&self, puzzle: &Board) -> Result<Generated, Status> {
        let alone = Self { solver: self.solver.engine(Engine::Scalar), ..*self };
        unstopped(alone.minimize_blocks(Genre::CLASSIC, &mut [vec![puzzle]].into_iter(), NEVER))
            .remove(0)
    }

    /// Minimizes puzzles on all threads of the current rayon pool, and gives the results in order.
    /// A 25x25 puzzle would take days or more. A variant loses only givens, and keeps all its rules.
    pub fn minimize_batch<P: Puzzle>(&self, puzzles: &[P]) -> Vec<Result<Generated<P>, Status>> {
        unstopped(self.until(NEVER).minimize_batch(puzzles))
    }

    /// A result for each puzzle, on this thread. All have this genre. A block is taken only when lanes
    /// come free.
    pub(crate) fn minimize_blocks<P: Sudoku>(
        &self,
        genre: Genre,
        blocks: &mut dyn Iterator<Item = Vec<&P>>,
        stop: Stop<'_>,
    ) -> Result<Vec<Minimized<P>>, Stopped> {
        let shape =
            if genre.ruling == Ruling::Own { genre.shape.without_boxes() } else { genre.shape };
        with_geometry!(genre, shape, geometry => {
            let mut blocks = blocks.map(|block| block.into_iter().cloned().map(Sudoku::of_kind).collect());
            let results = self.minimize_on(geometry, genre, &mut blocks, stop)?.into_iter();
            Ok(results.map(|result| result.map(Generated::into_kind)).collect())
        })
    }

    // So that other crates share one copy.
    #[inline(never)]
    fn minimize_on<G: Geometry>(
        &self,
        geometry: G,
        genre: Genre,
        blocks: &mut dyn Iterator<Item = Vec<G::Puzzle>>,
        stop: Stop<'_>,
    ) -> Result<Vec<Minimized<G::Puzzle>>, Stopped> {
        let mut solving = Ok(());
        let solve =
            |block| self.solve(genre, block, stop).map_err(|stopped| solving = Err(stopped)).ok();
        let mut solved = blocks.map_while(solve).fuse().flatten();
        let mut feed = Minimizing {
            geometry,
            minimizer: self,
            solved: &mut solved,
            lanes: [const { None }; MAX_SLOTS],
            results: Vec::new(),
        };
        G::Puzzle::search(&self.solver, genre, 1, None, &mut feed, stop)?;
        let results = feed.results;
        solving.map(|()| results)
    }

    fn solve<B: Solvable>(
        &self,
        genre: Genre,
        puzzles: Vec<B>,
        stop: Stop<'_>,
    ) -> Result<Vec<Minimized<B>>, Stopped> {
        let mut outcomes = vec![Outcome::UNSOLVABLE; puzzles.len()];
        let starts = puzzles.iter().map(|puzzle| Some(Start::Clues(puzzle)));
        self.solver.solve_with(NO_CREW, genre, starts, &mut outcomes, stop)?;
        let results = puzzles.into_iter().zip(outcomes).map(|(puzzle, outcome)| match outcome {
            Outcome { status: Status::Unique, solution: Some(solution), .. } => {
                Ok(Generated { puzzle, solution })
            }
            _ => Err(outcome.status),
        });
        Ok(results.collect())
    }

    fn cutter<G: Geometry>(&self, geometry: G, start: &Generated<G::Puzzle>) -> Cutter<G> {
        let mut rng = random::stream(self.seed, random::fingerprint(&start.puzzle), 0);
        let script = Script::new(geometry, Plan::Orbits(self.symmetry), None, &mut rng);
        Cutter::from_puzzle(geometry, start, script)
    }
}

impl Stoppable for &Minimizer {}

impl Until<'_, &Minimizer> {
    /// [`Minimizer::minimize_batch`], unless it is stopped.
    pub fn minimize_batch<P: Puzzle>(
        &self,
        puzzles: &[P],
    ) -> Result<Vec<Result<Generated<P>, Status>>, Stopped> {
        by_shape(puzzles, P::genre, |genre, puzzles| {
            let minimize = |block: &[P]| {
                stop::check(&self.stop)?;
                self.inner.minimize_blocks(
                    genre,
                    &mut [block.iter().collect()].into_iter(),
                    &self.stop,
                )
            };
            parallel::try_flat_map(
                puzzles.chunks(block_len(genre, puzzles.len()).min(BLOCK)),
                minimize,
            )
        })
    }
}

struct Minimizing<'a, G: Geometry> {
    geometry: G,
    minimizer: &'a Minimizer,
    solved: &'a mut dyn Iterator<Item = Minimized<G::Puzzle>>,
    /// The place of each lane's puzzle among the results, and its cutter.
    lanes: [Option<(usize, Cutter<G>)>; MAX_SLOTS],
    /// A puzzle stands here uncut until its lane is done with it.
    results: Vec<Minimized<G::Puzzle>>,
}

impl<G: Geometry> Feed<G::Puzzle> for Minimizing<'_, G> {
    fn start(&mut self, lane: usize) -> Option<Start<'_, G::Puzzle>> {
        loop {
            if let Some((place, cutter)) = &mut self.lanes[lane] {
                if cutter.advance() {
                    break;
                }
                self.results[*place] = Ok(cutter.made());
                self.lanes[lane] = None;
            }
            let next = self.solved.next()?;
            if let Ok(start) = &next {
                self.lanes[lane] =
                    Some((self.results.len(), self.minimizer.cutter(self.geometry, start)));
            }
            self.results.push(next);
        }
        self.lanes[lane].as_ref().map(|(_, cutter)| Start::Candidates(cutter.state()))
    }

    fn has_likely_digits(&self) -> bool {
        true
    }

    fn likely_digit(&self, lane: usize, cell: usize) -> u32 {
        self.lanes[lane].as_ref().map_or(0, |(_, cutter)| cutter.likely_digit(cell))
    }

    fn finish(&mut self, lane: usize, verdict: &Verdict<G::Puzzle>) {
        if let Some((_, cutter)) = &mut self.lanes[lane] {
            cutter.hear(verdict.count > 0);
        }
    }
}
