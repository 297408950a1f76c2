//! An assumption and what follows from it.

use std::fmt;

use super::unit::Units;
use super::{Candidate, Technique, Unit};

/// That a cell holds a digit, or that it does not. Displayed as `r1c1 is 5` or `r1c1 is not 5`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Fact {
    /// The cell and the digit.
    pub candidate: Candidate,
    /// Whether the cell holds the digit.
    pub holds: bool,
}

impl Fact {
    pub(super) fn on(candidate: Candidate) -> Self {
        Self { candidate, holds: true }
    }

    pub(super) fn off(candidate: Candidate) -> Self {
        Self { candidate, holds: false }
    }

    pub(super) fn opposite(self) -> Self {
        Self { holds: !self.holds, ..self }
    }
}

impl fmt::Display for Fact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Candidate { location, digit } = self.candidate;
        write!(f, "{location} is {}{digit}", if self.holds { "" } else { "not " })
    }
}

/// One link of a chain.
#[derive(Clone, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct Inference {
    /// What follows.
    pub fact: Fact,
    /// The earlier inferences that it follows from, by their index in the chain. The first
    /// inference is the assumption, and has none.
    pub causes: Vec<usize>,
    pub(super) ground: Ground,
    pub(super) inner_chains: Vec<Chain>,
}

impl Inference {
    pub(super) fn new(fact: Fact, causes: Vec<usize>, ground: Ground) -> Self {
        Self { fact, causes, ground, inner_chains: Vec::new() }
    }

    /// In a nested chain, the chains that prove this fact once its causes are ruled out: one that
    /// ends in a contradiction, or one for each case. Other links have none.
    pub fn inner_chains(&self) -> impl Iterator<Item = &[Inference]> {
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
    Unit(Unit),
    /// A pattern in these units.
    Pattern(Technique, Units),
    /// Inner chains. If there is one for each place of a digit in a unit, this holds that unit.
    Chains(Units),
}

pub(super) type Chain = Vec<Inference>;
