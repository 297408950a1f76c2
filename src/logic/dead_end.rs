//! Contradictions that can be seen on the board without any further reasoning.

use std::fmt;

use super::candidate::digit_name;
use super::layout::Layout;
use super::marks::Marks;
use super::mask::ones;
use super::place::DigitIndex;
use super::{Candidate, Place, Unit};
use crate::board::Location;

/// Plain evidence that a board has no solution.
#[derive(Clone, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum DeadEnd<L: Place = Location> {
    /// A cell holds the same digit as a later peer.
    Clash(Candidate<L>, L),
    /// An empty cell has no candidate.
    NoCandidate(L),
    /// A unit lacks a digit, and has no place for it.
    NoPlace(L::Digit, Unit),
    /// The candidates cannot keep this cage or other rule, which is named in words.
    BrokenRule(String),
}

impl<L: Place> DeadEnd<L> {
    pub(super) fn find(marks: &Marks<L>) -> Option<Self> {
        let clash = |cell: usize| {
            let value = Some(marks.value(cell)).filter(|&value| value != 0)?;
            let peer = marks.layout.peers(cell).find(|&peer| marks.value(peer) == value)?;
            Some(Self::Clash(Candidate::at(cell, usize::from(value) - 1), L::of_cell(peer)))
        };
        marks.layout.all_cells().find_map(clash).or_else(|| Self::lack(marks))
    }

    /// A cell or a unit that has run out of candidates.
    pub(super) fn lack(marks: &Marks<L>) -> Option<Self> {
        let layout = &marks.layout;
        let no_place = |unit: usize| {
            let has = |cell| marks.digits(cell) | 1 << marks.value(cell) >> 1;
            let lacking =
                layout.cells_of(unit).fold(layout.any_digit(), |left, it| left & !has(it));
            Some(Self::NoPlace(DigitIndex::of_index(ones(lacking).next()?), layout.name(unit)))
        };
        let bare = marks.empty_cells().find(|&cell| marks.digits(cell) == 0);
        bare.map(|cell| Self::NoCandidate(L::of_cell(cell)))
            .or_else(|| layout.all_units().find_map(no_place))
    }
}

impl<L: Place> fmt::Display for DeadEnd<L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Clash(first, second) => {
                let digit = digit_name(first.indices().1);
                write!(f, "{} and {second} both hold {digit}", first.location)
            }
            Self::NoCandidate(location) => write!(f, "{location} has no candidate left"),
            Self::NoPlace(digit, unit) => {
                write!(f, "{} has no place left in {unit}", digit_name(digit.to_index()))
            }
            Self::BrokenRule(rule) => write!(f, "the {rule} cannot be kept"),
        }
    }
}
