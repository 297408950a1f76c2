//! An assumption and what follows from it.

use std::fmt;

use super::candidate::digit_name;
use super::unit::Units;

use super::{Candidate, Place, Technique};
use crate::board::Location;

/// That a cell holds a digit, or that it does not. Displayed as `r1c1 is 5` or `r1c1 is not 5`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Fact<L: Place = Location> {
    /// The cell and the digit.
    pub candidate: Candidate<L>,
    /// Whether the cell holds the digit.
    pub holds: bool,
}

impl<L: Place> Fact<L> {
    pub(super) fn on(candidate: Candidate<L>) -> Self {
        Self { candidate, holds: true }
    }

    pub(super) fn off(candidate: Candidate<L>) -> Self {
        Self { candidate, holds: false }
    }

    pub(super) fn opposite(self) -> Self {
        Self { holds: !self.holds, ..self }
    }
}

impl<L: Place> fmt::Display for Fact<L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (location, digit) = (self.candidate.location, digit_name(self.candidate.indices().1));
        write!(f, "{location} is {}{digit}", if self.holds { "" } else { "not " })
    }
}

/// One link of a chain.
#[derive(Clone, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct Inference<L: Place = Location> {
    /// What follows.
    pub fact: Fact<L>,
    /// The earlier inferences that it follows from, by their index in the chain. The first
    /// inference is the assumption, and has none.
    pub causes: Vec<usize>,
    pub(super) ground: Ground,
    pub(super) inner_chains: Vec<Chain<L>>,
}

impl<L: Place> Inference<L> {
    pub(super) fn new(fact: Fact<L>, causes: Vec<usize>, ground: Ground) -> Self {
        Self { fact, causes, ground, inner_chains: Vec::new() }
    }

    /// In a nested chain, the chains that prove this fact once its causes are ruled out: one that
    /// ends in a contradiction, or one for each case. Other links have none.
    pub fn inner_chains(&self) -> impl Iterator<Item = &[Self]> {
        self.inner_chains.iter().map(Vec::as_slice)
    }
}

/// The rule by which a fact follows from its causes.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Ground {
    Assumed,
    /// A cell holds exactly one digit.
    Cell,
    /// A unit holds a digit exactly once.
    Unit(u8),
    /// Two peers that share no unit differ too.
    Peer,
    /// A pattern in these units.
    Pattern(Technique, Units),
    /// Inner chains. If there is one for each place of a digit in a unit, this holds that unit.
    Chains(Units),
}

pub(super) type Chain<L> = Vec<Inference<L>>;
