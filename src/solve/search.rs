//! What every engine takes and gives: feed a state, get a verdict.

use std::marker::PhantomData;

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::board::{Board, Candidates, Digit};

/// The state that a search starts from.
#[derive(Clone, Copy)]
pub(crate) enum Start<'a> {
    Clues(&'a Board),
    Candidates(&'a Candidates),
}

impl Start<'_> {
    pub(super) fn candidates(self) -> Candidates {
        match self {
            Self::Clues(board) => board.into(),
            Self::Candidates(candidates) => *candidates,
        }
    }

    /// Whether the verdict's solution, if it has one, obeys the rules and this state.
    pub(crate) fn admits(self, verdict: &Verdict) -> bool {
        verdict.count == 0
            || match self {
                Self::Clues(puzzle) => verdict.solution.solves(puzzle),
                Self::Candidates(masks) => {
                    verdict.solution.is_solved() && masks.allow(&verdict.solution)
                }
            }
    }
}

/// A part of a search tree that is left for later.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Subtree {
    pub(super) root: Candidates,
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
pub(crate) struct Verdict {
    /// The number of solutions, exact if it is below the search's limit.
    pub(crate) count: u64,
    /// The first solution found; empty if there is none.
    pub(crate) solution: Board,
    pub(crate) guesses: u64,
}

impl Verdict {
    #[inline(always)]
    pub(super) fn add_solution(&mut self, solution: impl FnOnce() -> Board) {
        if self.count == 0 {
            self.solution = solution();
        }
        self.count += 1;
    }
}

/// Tells a search that thrashes from one that is merely hard.
///
/// The hardest proper puzzles meet a few hundred dead ends, but with few guesses pending. A sparse
/// board that has guessed its way past a contradiction meets them with dozens pending.
#[derive(Clone, Copy)]
pub(super) struct Patience(u32);

impl Patience {
    pub(super) const FULL: Self = Self(512);
    const DEEP: usize = 12;
    const DEEP_COST: u32 = 16;

    /// Notes a dead end with `pending` guesses still to undo. False once patience has run out.
    #[inline(always)]
    pub(super) fn endure(&mut self, pending: usize) -> bool {
        self.0 = self.0.saturating_sub(if pending < Self::DEEP { 1 } else { Self::DEEP_COST });
        !self.is_spent()
    }

    #[inline(always)]
    pub(super) fn is_spent(self) -> bool {
        self.0 == 0
    }
}

/// A supply of searches, several of which run at once, each in a numbered slot.
///
/// For each slot, calls alternate between `start` and `finish`, so a slot's next
/// search may depend on its last verdict. Verdicts come in no particular order.
pub(crate) trait Feed {
    /// The slot's next search, or `None` to leave the slot idle until another search finishes.
    fn start(&mut self, slot: usize) -> Option<Start<'_>>;

    fn finish(&mut self, slot: usize, verdict: &Verdict);

    /// Whether [`hunch`](Self::hunch) is worth asking.
    fn has_hunches(&self) -> bool {
        false
    }

    /// The mask of a digit that is likely to be right in a cell of the slot's search, or 0.
    fn hunch(&self, _slot: usize, _cell: usize) -> u16 {
        0
    }

    /// The solutions at which the slot's search may stop. Only the kernel's `count` asks.
    fn quota(&self, _slot: usize) -> u64 {
        u64::MAX
    }

    /// Where a slot that stops early puts the states it has not searched, if they are wanted.
    /// Its verdict then counts exactly the solutions outside those states. If that is short of its
    /// limit, the search was thrashing.
    fn unfinished(&mut self, _slot: usize) -> Option<&mut Vec<Subtree>> {
        None
    }
}

/// No engine numbers a slot this high.
pub(crate) const MAX_SLOTS: usize = 64;

/// Feeds independent searches, and reports each verdict with its search's number.
pub(crate) struct Each<'a, I, F> {
    starts: I,
    lifetime: PhantomData<Start<'a>>,
    report: F,
    numbers: [usize; MAX_SLOTS],
}

impl<I, F> Each<'_, I, F> {
    pub(crate) fn new(starts: I, report: F) -> Self {
        Self { starts, lifetime: PhantomData, report, numbers: [0; MAX_SLOTS] }
    }
}

impl<'a, I, F> Feed for Each<'a, I, F>
where
    I: Iterator<Item = (usize, Start<'a>)>,
    F: FnMut(usize, &Verdict),
{
    fn start(&mut self, slot: usize) -> Option<Start<'_>> {
        let (number, start) = self.starts.next()?;
        self.numbers[slot] = number;
        Some(start)
    }

    fn finish(&mut self, slot: usize, verdict: &Verdict) {
        (self.report)(self.numbers[slot], verdict);
    }
}
