//! The scalar search, a node at a time: it can be put down, and its waiting nodes given away.

use std::collections::VecDeque;

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::grid::Grid;
use super::{Policy, rescue_grids};
use crate::board::Board;
use crate::solve::search::{Patience, Start, Verdict};

/// A part of a search tree, before any deduction.
#[derive(Clone, Copy)]
pub(in crate::solve) struct Node(Grid);

/// Which of a cell's candidates is tried first.
#[derive(Clone, Copy)]
pub(in crate::solve) enum Order {
    Lowest,
    /// By the seed and the node alone, so the tree is the same whoever visits it.
    Random(u64),
    /// The digit of this solution.
    Towards(Board),
}

impl From<Option<u64>> for Order {
    fn from(seed: Option<u64>) -> Self {
        seed.map_or(Self::Lowest, Self::Random)
    }
}

/// What deduction makes of a node.
#[expect(clippy::large_enum_variant, reason = "a box would cost an allocation for each node")]
pub(in crate::solve) enum Expansion {
    DeadEnd,
    Solved,
    /// The branch to try first. The node itself has become the other.
    Guess(Node),
}

impl Node {
    pub(in crate::solve) fn new(start: Start<'_>) -> Self {
        Self(Grid::new(start))
    }

    /// The one routine of every strategy that walks a tree.
    #[inline]
    pub(in crate::solve) fn expand(&mut self, order: &Order) -> Expansion {
        let grid = &mut self.0;
        if !grid.deduce() {
            return Expansion::DeadEnd;
        }
        let Some(guess) = Patience::FULL.guess(grid) else { return Expansion::Solved };
        let digit = match order {
            Order::Lowest => guess.digit,
            Order::Towards(solution) => usize::from(solution.0[guess.cell] - 1),
            Order::Random(seed) => {
                let bands = grid.places.iter().flat_map(|places| places.0);
                let hash = bands.fold(*seed, |hash, band| hash.rotate_left(7) ^ u64::from(band));
                let mut candidates = grid.candidates(guess.cell);
                for _ in 0..SplitMix64::seed_from_u64(hash).next_u32() % candidates.count_ones() {
                    candidates &= candidates - 1;
                }
                candidates.trailing_zeros() as usize
            }
        };
        let mut tried = *grid;
        tried.place(guess.cell, digit);
        grid.eliminate(guess.cell, digit);
        Expansion::Guess(Self(tried))
    }

    /// The digits of a solved node.
    pub(in crate::solve) fn board(&self) -> Board {
        self.0.to_board()
    }

    /// A solution, by the slow search that does not thrash.
    pub(in crate::solve) fn witness(&self) -> Option<Board> {
        let verdict = rescue_grids([self.0], 1, Verdict::default());
        (verdict.count > 0).then_some(verdict.solution)
    }
}

/// What one step of a [`Walk`] met.
#[expect(clippy::large_enum_variant, reason = "a box would cost an allocation for each node")]
pub(in crate::solve) enum Step {
    DeadEnd,
    Guess,
    Solution(Node),
}

/// A depth-first search. At most 81 nodes wait, since each guess fixes a cell.
#[derive(Clone)]
pub(in crate::solve) struct Walk {
    /// Oldest first. The last is visited next.
    waiting: VecDeque<Node>,
    order: Order,
    /// Replaces `order` after thrashing, until the solution that it knows of is reached.
    detour: Option<Order>,
    patience: Patience,
}

impl Walk {
    pub(in crate::solve) fn new() -> Self {
        Self {
            waiting: VecDeque::new(),
            order: Order::Lowest,
            detour: None,
            patience: Patience::FULL,
        }
    }

    /// Starts over from `root`, keeping only the buffer.
    pub(in crate::solve) fn begin(&mut self, root: Node, order: Order) {
        self.waiting.clear();
        self.waiting.push_back(root);
        (self.order, self.detour, self.patience) = (order, None, Patience::FULL);
    }

    /// Visits one node. `None` when none is left.
    #[inline]
    pub(in crate::solve) fn step(&mut self) -> Option<Step> {
        match self.waiting.back_mut()?.expand(self.detour.as_ref().unwrap_or(&self.order)) {
            Expansion::Guess(tried) => {
                self.waiting.push_back(tried);
                Some(Step::Guess)
            }
            Expansion::Solved => {
                (self.detour, self.patience) = (None, Patience::FULL);
                self.waiting.pop_back().map(Step::Solution)
            }
            Expansion::DeadEnd => {
                self.waiting.pop_back();
                if !self.patience.endure(self.waiting.len()) {
                    self.skip_to_a_solution();
                }
                Some(Step::DeadEnd)
            }
        }
    }

    /// Gives away the oldest waiting node, which is likely the largest, if another remains.
    pub(in crate::solve) fn give_oldest(&mut self) -> Option<Node> {
        if self.waiting.len() > 1 { self.waiting.pop_front() } else { None }
    }

    #[cold]
    fn skip_to_a_solution(&mut self) {
        while let Some(node) = self.waiting.back() {
            self.detour = node.witness().map(Order::Towards);
            if self.detour.is_some() {
                return;
            }
            self.waiting.pop_back();
        }
    }
}
