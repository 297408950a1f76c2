//! A part of a search tree, and how it splits in two.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::cells::Cells;
use super::places::Places;
use crate::board::{Board, Candidates};
use crate::solve::search::Start;

/// A part of a search tree, before any deduction.
#[derive(Clone, Copy)]
pub(in crate::solve) struct Node(pub(super) Places);

/// Which of a cell's candidates is tried first.
#[derive(Clone, Copy)]
pub(in crate::solve) enum Order {
    Lowest,
    /// A random one. It depends only on the seed and the node, so the tree is the same on any
    /// thread.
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
    /// The branch in which the guessed digit is placed. The node itself has become the other
    /// branch, in which that digit is eliminated.
    Guess(Node),
}

impl Node {
    pub(in crate::solve) fn new(start: Start<'_>) -> Self {
        Self(Places::new(start))
    }

    /// Deduces what it can, and then splits the node by a guess. Every strategy that walks a tree
    /// of nodes uses this.
    #[inline]
    pub(in crate::solve) fn expand(&mut self, order: &Order) -> Expansion {
        let grid = &mut self.0;
        if !grid.deduce() {
            return Expansion::DeadEnd;
        }
        let Some(cell) = grid.cell_to_guess() else { return Expansion::Solved };
        let mut candidates = grid.candidates(cell);
        match order {
            Order::Lowest => {}
            Order::Towards(solution) => candidates = 1 << (solution.0[cell] - 1),
            Order::Random(seed) => {
                let bands = grid.places.iter().flat_map(|places| places.0);
                let hash = bands.fold(*seed, |hash, band| hash.rotate_left(7) ^ u64::from(band));
                for _ in 0..SplitMix64::seed_from_u64(hash).next_u32() % candidates.count_ones() {
                    candidates &= candidates - 1;
                }
            }
        }
        let digit = candidates.trailing_zeros() as usize;
        let mut tried = *grid;
        tried.place(cell, digit);
        grid.eliminate(cell, digit);
        Expansion::Guess(Self(tried))
    }

    /// The digits of a solved node.
    pub(in crate::solve) fn board(&self) -> Board {
        self.0.to_board()
    }

    pub(in crate::solve) fn candidates(&self) -> Candidates {
        Candidates(std::array::from_fn(|cell| self.0.candidates(cell) as u16))
    }

    /// The node with the candidates of both.
    pub(super) fn union(self, other: Self) -> Self {
        let places = |digit: usize| self.0.places[digit] | other.0.places[digit];
        Self(Places::with_places(std::array::from_fn(places)))
    }

    /// Whether this has every candidate of `other`.
    pub(super) fn contains(&self, other: &Self) -> bool {
        let extra = |(&own, other): (&Cells, Cells)| other & !own;
        self.0.places.iter().zip(other.0.places).map(extra).all(Cells::is_empty)
    }
}
