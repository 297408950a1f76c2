//! Cutting given puzzles down, on the lanes that the generator cuts on.

use rayon::prelude::*;

use super::cutter::Cutter;
use super::script::{Plan, Script};
use super::{Generated, Symmetry, random};
use crate::board::Board;
use crate::solve::{Backend, Engine, Feed, MAX_SLOTS, Outcome, Solver, Start, Status, Verdict};

/// Puzzles that one thread takes from a batch at a time. Lanes idle at the end of each block.
const BLOCK: usize = 1024;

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
        alone.minimize_blocks([vec![*puzzle]].into_iter()).remove(0)
    }

    /// Minimizes puzzles on all threads of the current rayon pool, and gives the results in order.
    pub fn minimize_batch(&self, puzzles: &[Board]) -> Vec<Result<Generated, Status>> {
        let block = puzzles.len().div_ceil(rayon::current_num_threads()).clamp(MAX_SLOTS, BLOCK);
        let minimize = |block: &[Board]| self.minimize_blocks([block.to_vec()].into_iter());
        puzzles.par_chunks(block).flat_map_iter(minimize).collect()
    }

    /// A result for each puzzle, on this thread. A block is taken only when lanes come free.
    pub(crate) fn minimize_blocks(
        &self,
        blocks: impl Iterator<Item = Vec<Board>>,
    ) -> Vec<Result<Generated, Status>> {
        let mut solved = blocks.flat_map(|block| self.solve(block));
        let mut feed = Minimizing {
            minimizer: self,
            solved: &mut solved,
            lanes: [const { None }; MAX_SLOTS],
            results: Vec::new(),
        };
        self.solver.run(1, &mut feed);
        feed.results
    }

    fn solve(&self, puzzles: Vec<Board>) -> impl Iterator<Item = Result<Generated, Status>> {
        let mut outcomes = vec![Outcome::UNSOLVABLE; puzzles.len()];
        self.solver.solve_each(&mut outcomes, |index| Some(Start::Clues(&puzzles[index])));
        puzzles.into_iter().zip(outcomes).map(|(puzzle, outcome)| match outcome {
            Outcome { status: Status::Unique, solution: Some(solution), .. } => {
                Ok(Generated { puzzle, solution })
            }
            _ => Err(outcome.status),
        })
    }

    fn cutter(&self, start: &Generated) -> Cutter {
        let mut rng = random::stream(self.seed, random::fingerprint(&start.puzzle), 0);
        Cutter::from_puzzle(start, Script::new(Plan::Orbits(self.symmetry), None, &mut rng))
    }
}

struct Minimizing<'a> {
    minimizer: &'a Minimizer,
    solved: &'a mut dyn Iterator<Item = Result<Generated, Status>>,
    /// The place of each lane's puzzle among the results, and its cutter.
    lanes: [Option<(usize, Cutter)>; MAX_SLOTS],
    /// A puzzle stands here uncut until its lane is done with it.
    results: Vec<Result<Generated, Status>>,
}

impl Feed for Minimizing<'_> {
    fn start(&mut self, lane: usize) -> Option<Start<'_>> {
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
                self.lanes[lane] = Some((self.results.len(), self.minimizer.cutter(start)));
            }
            self.results.push(next);
        }
        self.lanes[lane].as_ref().map(|(_, cutter)| Start::Candidates(cutter.state()))
    }

    fn has_hunches(&self) -> bool {
        true
    }

    fn hunch(&self, lane: usize, cell: usize) -> u16 {
        self.lanes[lane].as_ref().map_or(0, |(_, cutter)| cutter.hunch(cell))
    }

    fn finish(&mut self, lane: usize, verdict: &Verdict) {
        if let Some((_, cutter)) = &mut self.lanes[lane] {
            cutter.hear(verdict.count > 0);
        }
    }
}
