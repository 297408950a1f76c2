//! Finding digits for a pattern, by changing those of a failed attempt.
//!
//! A walk starts from the digits of a random grid. Each attempt takes the board with the fewest
//! solutions so far, and counts the solutions of the boards that differ from it in one digit, all
//! at once on the lanes. A walk that stops making progress gives way to a new one.
//!
//! Every step and constant here decides which puzzle a seed gives, so none may change. The solver
//! is only asked for counts up to a limit, which have one right answer however it is tuned.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use super::geometry::Geometry;
use super::random::{self, Stream};
use super::{Found, Generated, Generator, Pulse, fill};
use crate::board::{IndexSet, Sudoku};
use crate::shuffle::below;
use crate::solve::{Start, Verdict};
use crate::stop::Stop;

/// Counting further would cost more than it tells. Boards with this many solutions or more are
/// compared by their open candidates alone.
const MANY: u64 = 64;

/// A board is dropped if it has this many more solutions than the one it was changed from.
const SETBACK: u64 = 4;

/// A change that opens more candidates than this seldom helps, so it is not counted.
const MOST_OPENED: usize = 6;

/// A walk ends after this many attempts that find no board with fewer solutions than before.
const PATIENCE: u32 = 20;

/// After each of these numbers of random changes, [`PatternWalk::tighten`] offers its board.
const TIGHTENING: [usize; 6] = [16, 32, 64, 128, 256, 512];

impl Generator {
    /// The puzzle with this index, unless the attempts run out or it is stopped.
    pub(super) fn walk<G: Geometry>(
        &self,
        geometry: G,
        cells: G::Cells,
        index: u64,
        pulse: &mut Pulse<'_>,
        stop: Stop<'_>,
    ) -> Option<Found<G::Puzzle>> {
        let seed = self.own_seed();
        let new_walk =
            |attempt| PatternWalk::new(geometry, cells, random::stream(seed, index, attempt));
        let mut walk = new_walk(0);
        for attempt in 1..=self.max_attempts {
            let starts = walk.boards.iter().map(Start::Clues);
            let verdicts =
                self.solver.verdicts(geometry.shape().into(), walk.limit, starts, stop).ok()?;
            let found = walk.boards.iter().zip(&verdicts).find_map(|(puzzle, verdict)| {
                (verdict.count == 1).then_some(())?;
                self.accept(
                    Generated { puzzle: puzzle.clone(), solution: verdict.solution.clone() },
                    attempt,
                )
            });
            if pulse(found.is_some()).is_break() {
                return None;
            } else if found.is_some() {
                return found;
            } else if !walk.step(&verdicts) {
                walk = new_walk(attempt);
            }
        }
        None
    }
}

/// A solvable board to go on from. The least is the most promising.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Prospect<B> {
    solutions: u64,
    open_candidates: usize,
    board: B,
}

struct PatternWalk<G: Geometry> {
    geometry: G,
    cells: G::Cells,
    rng: Stream,
    /// The boards of the next attempt, and the number of solutions to count them up to.
    boards: Vec<G::Puzzle>,
    limit: u64,
    leads: BinaryHeap<Reverse<Prospect<G::Puzzle>>>,
    seen: HashSet<G::Puzzle>,
    fewest_solutions: u64,
    patience: u32,
}

impl<G: Geometry> PatternWalk<G> {
    fn new(geometry: G, cells: G::Cells, mut rng: Stream) -> Self {
        let mut start: G::Puzzle = fill::random_grid(geometry.shape(), &mut rng);
        (geometry.all_cells() - cells).for_each(|cell| start.cells_mut()[cell] = 0);
        Self {
            geometry,
            cells,
            rng,
            boards: vec![start.clone()],
            limit: MANY,
            leads: BinaryHeap::new(),
            seen: [start].into(),
            fewest_solutions: MANY,
            patience: PATIENCE,
        }
    }

    /// Takes the verdicts on the boards, and chooses the next ones. False if the walk is over.
    fn step(&mut self, verdicts: &[Verdict<G::Puzzle>]) -> bool {
        for (board, verdict) in self.boards.iter().zip(verdicts) {
            let solutions = verdict.count.min(self.limit);
            if solutions == 0 || solutions == self.limit && self.limit < MANY {
                continue;
            }
            if solutions < self.fewest_solutions {
                (self.fewest_solutions, self.patience) = (solutions, PATIENCE);
            }
            let open_candidates = self.open_candidates(board);
            self.leads.push(Reverse(Prospect { solutions, open_candidates, board: board.clone() }));
        }
        let Some(Reverse(lead)) = self.leads.pop().filter(|_| self.patience > 0) else {
            return false;
        };
        self.patience -= 1;
        self.limit = MANY.min(lead.solutions + SETBACK);
        let is_loose_start = self.seen.len() == 1 && lead.solutions == MANY;
        self.boards = if is_loose_start { self.tighten(&lead) } else { self.neighbours(&lead) };
        self.boards.retain(|board| self.seen.insert(board.clone()));
        true
    }

    /// Makes random changes that open no more candidates than they close. This takes a board from
    /// millions of solutions to dozens without a search, but may overshoot to none, so it gives
    /// several boards along the way.
    fn tighten(&mut self, lead: &Prospect<G::Puzzle>) -> Vec<G::Puzzle> {
        let cells: Vec<usize> = self.cells.collect();
        let (mut board, mut open) = (lead.board.clone(), lead.open_candidates);
        let mut stages = Vec::new();
        for change in 1..=TIGHTENING[TIGHTENING.len() - 1] {
            let cell = cells[below(&mut self.rng, cells.len())];
            let mut digits = self.other_digits(&board, cell);
            if let Some(digit) = digits.nth(below(&mut self.rng, digits.clone().count())) {
                let changed = with_digit(&board, cell, digit);
                let now_open = self.open_candidates(&changed);
                if now_open <= open {
                    (board, open) = (changed, now_open);
                }
            }
            if TIGHTENING.contains(&change) {
                stages.push(board.clone());
            }
        }
        stages
    }

    fn neighbours(&self, lead: &Prospect<G::Puzzle>) -> Vec<G::Puzzle> {
        let changed = self.cells.flat_map(|cell| {
            self.other_digits(&lead.board, cell)
                .map(move |digit| with_digit(&lead.board, cell, digit))
        });
        let most_open = lead.open_candidates + MOST_OPENED;
        changed.filter(|board| self.open_candidates(board) <= most_open).collect()
    }

    /// The other digits for a cell that clash with no clue.
    fn other_digits(
        &self,
        board: &G::Puzzle,
        cell: usize,
    ) -> impl Iterator<Item = u8> + Clone + use<G> {
        let seen_from_cell = self.geometry.around(cell).peers & self.cells | IndexSet::only(cell);
        let taken = seen_from_cell.fold(0u32, |taken, clue| taken | 1 << board.cells()[clue]);
        (1..=self.geometry.shape().size() as u8).filter(move |digit| taken >> digit & 1 == 0)
    }

    /// The candidates that the clues leave in the empty cells: a cheap guide to the solutions.
    fn open_candidates(&self, board: &G::Puzzle) -> usize {
        let empty = self.geometry.all_cells() - self.cells;
        let mut open: G::List<_, 9> = G::list(empty, self.geometry.shape().size());
        for cell in self.cells {
            let places = &mut open[usize::from(board.cells()[cell] - 1)];
            *places = *places - self.geometry.around(cell).peers;
        }
        open.as_ref()[..self.geometry.shape().size()].iter().map(|places| places.len()).sum()
    }
}

fn with_digit<B: Sudoku>(board: &B, cell: usize, digit: u8) -> B {
    let mut changed = board.clone();
    changed.cells_mut()[cell] = digit;
    changed
}
