//! Contradictions that can be seen on the board without any further reasoning.

use std::fmt;

use super::Unit;
use super::marks::Marks;
use super::unit::Units;
use crate::board::{Clash, Digit, Location};

/// Plain evidence that a board has no solution.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum DeadEnd {
    /// Two cells of a unit hold the same digit.
    Clash(Clash),
    /// An empty cell has no candidate.
    NoCandidate(Location),
    /// A unit lacks a digit, and has no place for it.
    NoPlace(Digit, Unit),
}

impl DeadEnd {
    pub(super) fn find(marks: &Marks) -> Option<Self> {
        let board = &marks.board;
        let no_candidate = || board.empty_locations().find(|cell| marks.digits(cell.index()) == 0);
        let no_place = |unit: Unit| {
            let lacks = |&digit: &Digit| {
                marks.places(unit)[digit.index()] == 0
                    && unit.locations().all(|location| board.get(location) != Some(digit))
            };
            Digit::all().find(lacks).map(|digit| Self::NoPlace(digit, unit))
        };
        (board.conflicts().next().map(Self::Clash))
            .or_else(|| no_candidate().map(Self::NoCandidate))
            .or_else(|| Units::ALL.iter().find_map(no_place))
    }
}

impl fmt::Display for DeadEnd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Clash(clash) => clash.fmt(f),
            Self::NoCandidate(location) => write!(f, "{location} has no candidate left"),
            Self::NoPlace(digit, unit) => write!(f, "{digit} has no place left in {unit}"),
        }
    }
}
