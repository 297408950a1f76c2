//! Finding digits for a pattern, by changing those of a failed attempt.
//!
//! A walk starts from the digits of a random grid. Each attempt takes the board with the fewest
//! solutions so far, and counts the solutions of the boards that differ from it in one digit, all
//! at once on the lanes. A walk that stops making progress gives way to a new one.
//!
//! Every step and constant here is part of what a seed stands for. The solver is only asked for
//! counts up to a limit, which have one right answer however it is tuned.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use super::random::{self, Stream, below};
use super::{Found, Generated, Generator, Pattern, Pulse, fill};
use crate::board::{Board, CellSet};
use crate::solve::{Each, Start, Verdict};

/// Counting further would cost more than it tells. Boards with this many solutions or more are
/// compared by their open candidates alone.
const MANY: u64 = 64;

/// A board is dropped if it has this many more solutions than the one it was changed from.
const SETBACK: u64 = 4;

/// A change that opens more candidates than this seldom helps, so it is not counted.
const MOST_OPENED: usize = 6;

/// A walk ends after so many attempts without a new low in solutions.
const PATIENCE: u32 = 20;

/// After each of these numbers of random changes, [`Walk::tighten`] offers its board.
const TIGHTENING: [usize; 6] = [16, 32, 64, 128, 256, 512];

impl Generator {
    /// The puzzle with this index, unless the attempts run out or `pulse` breaks.
    pub(super) fn walk(
        &self,
        pattern: Pattern,
        index: u64,
        pulse: &mut Pulse<'_>,
    ) -> Option<Found> {
        let new_walk = |attempt| Walk::new(pattern.0, random::stream(self.seed, index, attempt));
        let mut walk = new_walk(0);
        for attempt in 1..=self.max_attempts {
            let verdicts = self.count_solutions(&walk.boards, walk.limit);
            let found = walk.boards.iter().zip(&verdicts).find_map(|(&puzzle, verdict)| {
                (verdict.count == 1).then_some(())?;
                self.accept(Generated { puzzle, solution: verdict.solution }, attempt)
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

    fn count_solutions(&self, boards: &[Board], limit: u64) -> Vec<Verdict> {
        let mut verdicts = vec![Verdict::default(); boards.len()];
        let report = |place: usize, verdict: &Verdict| verdicts[place] = *verdict;
        self.solver.run(limit, &mut Each::new(boards.iter().map(Start::Clues).enumerate(), report));
        verdicts
    }
}

/// A solvable board to go on from. The least is the most promising.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Lead {
    solutions: u64,
    open_candidates: usize,
    digits: [u8; 81],
}

struct Walk {
    cells: CellSet,
    rng: Stream,
    /// The boards of the next attempt, and the number of solutions to count them up to.
    boards: Vec<Board>,
    limit: u64,
    leads: BinaryHeap<Reverse<Lead>>,
    seen: HashSet<Board>,
    fewest_solutions: u64,
    patience: u32,
}

impl Walk {
    fn new(cells: CellSet, mut rng: Stream) -> Self {
        let mut start = fill::random_grid(&mut rng);
        (CellSet::ALL - cells).for_each(|cell| start.0[cell] = 0);
        Self {
            cells,
            rng,
            boards: vec![start],
            limit: MANY,
            leads: BinaryHeap::new(),
            seen: [start].into(),
            fewest_solutions: MANY,
            patience: PATIENCE,
        }
    }

    /// Takes the verdicts on the boards, and chooses the next ones. False if the walk is over.
    fn step(&mut self, verdicts: &[Verdict]) -> bool {
        for (board, verdict) in self.boards.iter().zip(verdicts) {
            let solutions = verdict.count.min(self.limit);
            if solutions == 0 || solutions == self.limit && self.limit < MANY {
                continue;
            }
            if solutions < self.fewest_solutions {
                (self.fewest_solutions, self.patience) = (solutions, PATIENCE);
            }
            let open_candidates = self.open_candidates(board);
            self.leads.push(Reverse(Lead { solutions, open_candidates, digits: board.0 }));
        }
        let Some(Reverse(lead)) = self.leads.pop().filter(|_| self.patience > 0) else {
            return false;
        };
        self.patience -= 1;
        self.limit = MANY.min(lead.solutions + SETBACK);
        let is_loose_start = self.seen.len() == 1 && lead.solutions == MANY;
        self.boards = if is_loose_start { self.tighten(&lead) } else { self.neighbours(&lead) };
        self.boards.retain(|board| self.seen.insert(*board));
        true
    }

    /// Makes random changes that open no more candidates than they close. This takes a board from
    /// millions of solutions to dozens without a search, but may overshoot to none, so it gives
    /// several boards along the way.
    fn tighten(&mut self, lead: &Lead) -> Vec<Board> {
        let cells: Vec<usize> = self.cells.collect();
        let (mut board, mut open) = (Board(lead.digits), lead.open_candidates);
        let mut stages = Vec::new();
        for change in 1..=TIGHTENING[TIGHTENING.len() - 1] {
            let cell = cells[below(&mut self.rng, cells.len())];
            let mut changes = self.changes(board, cell);
            if let Some(changed) = changes.nth(below(&mut self.rng, changes.clone().count())) {
                let now_open = self.open_candidates(&changed);
                if now_open <= open {
                    (board, open) = (changed, now_open);
                }
            }
            if TIGHTENING.contains(&change) {
                stages.push(board);
            }
        }
        stages
    }

    fn neighbours(&self, lead: &Lead) -> Vec<Board> {
        let changed = self.cells.flat_map(|cell| self.changes(Board(lead.digits), cell));
        let most_open = lead.open_candidates + MOST_OPENED;
        changed.filter(|board| self.open_candidates(board) <= most_open).collect()
    }

    /// The board with each other digit in a cell that clashes with no clue.
    fn changes(&self, board: Board, cell: usize) -> impl Iterator<Item = Board> + Clone + use<> {
        let seen_from_cell = CellSet::peers_of(cell) & self.cells | CellSet::only(cell);
        let taken = seen_from_cell.fold(0u16, |taken, clue| taken | 1 << board.0[clue]);
        (1..=9).filter(move |digit| taken >> digit & 1 == 0).map(move |digit| {
            let mut changed = board;
            changed.0[cell] = digit;
            changed
        })
    }

    /// The candidates that the clues leave in the empty cells: a cheap guide to the solutions.
    fn open_candidates(&self, board: &Board) -> usize {
        let mut open = [CellSet::ALL - self.cells; 9];
        for cell in self.cells {
            let places = &mut open[usize::from(board.0[cell] - 1)];
            *places = *places - CellSet::peers_of(cell);
        }
        open.iter().map(|places| places.len()).sum()
    }
}
