//! What every engine takes and gives: feed a state, get a verdict.

use std::marker::PhantomData;

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::board::{Board, Digit, Masks, Shape, Sudoku, is_solved};

/// The state that a search starts from.
pub(crate) enum Start<'a, B: Sudoku = Board> {
    Clues(&'a B),
    Candidates(&'a B::Candidates),
}

impl<B: Sudoku> Clone for Start<'_, B> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<B: Sudoku> Copy for Start<'_, B> {}

impl<B: Sudoku> Start<'_, B> {
    pub(super) fn candidates(self) -> B::Candidates {
        match self {
            Self::Clues(board) => board.into(),
            Self::Candidates(candidates) => candidates.clone(),
        }
    }

    /// Whether the verdict's solution, if it has one, obeys the rules and this state.
    pub(crate) fn admits(self, verdict: &Verdict<B>) -> bool {
        let solution = &verdict.solution;
        match self {
            _ if verdict.count == 0 => true,
            Self::Clues(puzzle) => solution.clone().into().solves(&puzzle.clone().into()),
            Self::Candidates(candidates) => {
                is_solved(solution) && candidates.allow(solution.cells())
            }
        }
    }
}

/// What the searches are for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// To find a solution, and count up to a small limit.
    Solve { limit: u64 },
    /// To count up to the feed's quotas.
    Count,
    /// To deduce, and hand back what is left [unfinished](Feed::unfinished) where a guess is due.
    Deduce,
}

impl Purpose {
    /// The solutions at which every search stops, unless each has its own quota.
    #[inline(always)]
    pub(super) fn limit(self) -> Option<u64> {
        match self {
            Self::Solve { limit } => Some(limit),
            Self::Count => None,
            Self::Deduce => Some(1),
        }
    }
}

/// Runs a job on the rayon pool whose idle threads may join it. False if there is none, and it has not run.
pub(crate) type Crew<'a> = &'a dyn Fn(&mut (dyn FnMut() + Send)) -> bool;

/// The calling thread does all the work.
pub(crate) const NO_CREW: Crew<'static> = &|_| false;

/// Outside a pool this is the global one, which has a thread for each core. So it is only for the
/// calls that say so to their users.
pub(crate) const CURRENT_POOL: Crew<'static> = &|job| {
    job();
    true
};

/// A part of a search tree that is left for later.
#[derive(Clone)]
pub(crate) struct Subtree<B: Sudoku = Board> {
    pub(super) root: B::Candidates,
    /// Each solution below the root stands for two to the power of this many.
    pub(super) doublings: u16,
}

/// The order in which the general solvers try digits.
#[derive(Clone, Copy)]
pub(super) struct DigitOrder(pub(super) [Digit; 9]);

impl DigitOrder {
    /// Smallest first, or shuffled by a seed.
    pub(super) fn new(seed: Option<u64>) -> Self {
        let mut digits: Vec<_> = Digit::all().collect();
        if let Some(mut random) = seed.map(SplitMix64::seed_from_u64) {
            digits.sort_by_cached_key(|_| random.next_u64());
        }
        Self(std::array::from_fn(|index| digits[index]))
    }
}

/// What a search found.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub(crate) struct Verdict<B = Board> {
    /// The number of solutions, exact if it is below the search's limit.
    pub(crate) count: u64,
    /// The first solution found, if the count is not 0.
    pub(crate) solution: B,
    pub(crate) guesses: u64,
}

impl<B: Sudoku> Verdict<B> {
    /// No solution, and no guess.
    #[inline(always)]
    pub(crate) fn none(shape: Shape) -> Self {
        Self { count: 0, solution: B::empty(shape), guesses: 0 }
    }

    #[inline(always)]
    pub(super) fn add_solution(&mut self, solution: impl FnOnce() -> B) {
        if self.count == 0 {
            self.solution = solution();
        }
        self.count += 1;
    }

    /// Adds what a later part of the same tree has found.
    pub(super) fn add(&mut self, part: &Self, limit: u64) {
        if self.count == 0 && part.count > 0 {
            self.solution.clone_from(&part.solution);
        }
        self.count = limit.min(self.count + part.count);
        self.guesses += part.guesses;
    }
}

/// A verdict, and what it cost.
#[derive(Clone, Copy, Default)]
pub(crate) struct Effort<B = Board> {
    pub(crate) verdict: Verdict<B>,
    /// The times that deduction ran.
    pub(crate) nodes: u64,
    /// The parts of the tree that changed threads, or for learners the nogoods that did.
    pub(crate) steals: u64,
}

/// Nodes that one thread visits in a row. A search tells of its tree as a list of these, depth first.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct Visit {
    pub(crate) nodes: u64,
    pub(crate) solutions: u64,
    /// How many subtrees they leave, which do not depend on each other: up to two.
    pub(crate) branches: u8,
}

/// Tells a search that thrashes from one that is merely hard.
///
/// The hardest proper puzzles meet a few hundred dead ends, but with few guesses pending. A sparse
/// board that has guessed its way past a contradiction meets them with dozens pending.
#[derive(Clone, Copy)]
pub(super) struct Patience(u32);

impl Patience {
    pub(super) const FULL: Self = Self(512);
    /// These have far fewer clues, and so deeper trees.
    pub(super) const FOR_A_VARIANT: Self = Self(4096);
    pub(super) const SHORT: Self = Self(16);
    const DEEP: usize = 12;
    const DEEP_COST: u32 = 16;

    /// The larger the grid, the sooner the learner is the better search.
    #[inline(always)]
    pub(super) fn full_for(shape: Shape) -> Self {
        match shape.size() {
            ..=9 => Self::FULL,
            10..=16 => Self(2048),
            _ => Self(16),
        }
    }

    /// Notes a dead end with `pending` guesses still to undo. False once patience has run out.
    #[inline(always)]
    pub(super) fn note_dead_end(&mut self, pending: usize) -> bool {
        self.0 = self.0.saturating_sub(if pending < Self::DEEP { 1 } else { Self::DEEP_COST });
        self.0 > 0
    }
}

/// A supply of searches, several of which run at once, each in a numbered slot.
///
/// For each slot, calls alternate between `start` and `finish`, so a slot's next
/// search may depend on its last verdict. Verdicts come in no particular order.
pub(crate) trait Feed<B: Sudoku = Board> {
    /// The slot's next search, or `None` to leave the slot idle until another search finishes.
    fn start(&mut self, slot: usize) -> Option<Start<'_, B>>;

    fn finish(&mut self, slot: usize, verdict: &Verdict<B>);

    /// Whether [`likely_digit`](Self::likely_digit) is worth asking.
    fn has_likely_digits(&self) -> bool {
        false
    }

    /// The mask of a digit that is likely to be right in a cell of the slot's search, or 0.
    fn likely_digit(&self, _slot: usize, _cell: usize) -> u32 {
        0
    }

    /// Whether the searches are parts of a tree that is full of dead ends. They then make one guess
    /// at a time, and stop [unfinished](Self::unfinished) after a few dead ends.
    fn wants_short_searches(&self) -> bool {
        false
    }

    /// The solutions at which the slot's search may stop. Only the kernel's `count` asks.
    fn quota(&self, _slot: usize) -> u64 {
        u64::MAX
    }

    /// Where a slot that stops early puts the states it has not searched, if they are wanted.
    /// Its verdict then counts exactly the solutions outside those states. If that is short of its
    /// limit, the search was thrashing.
    fn unfinished(&mut self, _slot: usize) -> Option<&mut Vec<Subtree<B>>> {
        None
    }
}

/// No engine numbers a slot this high.
pub(crate) const MAX_SLOTS: usize = 64;

/// Feeds independent searches, and reports each verdict with its search's number.
pub(crate) struct Each<'a, I, F> {
    starts: I,
    lifetime: PhantomData<&'a ()>,
    report: F,
    numbers: [usize; MAX_SLOTS],
}

impl<I, F> Each<'_, I, F> {
    pub(crate) fn new(starts: I, report: F) -> Self {
        Self { starts, lifetime: PhantomData, report, numbers: [0; MAX_SLOTS] }
    }
}

impl<'a, B: Sudoku, I, F> Feed<B> for Each<'a, I, F>
where
    I: Iterator<Item = (usize, Start<'a, B>)>,
    F: FnMut(usize, &Verdict<B>),
{
    fn start(&mut self, slot: usize) -> Option<Start<'_, B>> {
        let (number, start) = self.starts.next()?;
        self.numbers[slot] = number;
        Some(start)
    }

    fn finish(&mut self, slot: usize, verdict: &Verdict<B>) {
        (self.report)(self.numbers[slot], verdict);
    }
}
