//! What a proof by cases can start from: the candidates of a cell, or a digit's places in a unit.

use crate::board::CellSet;
use crate::logic::marks::Marks;
use crate::logic::mask::{count, ones};
use crate::logic::unit::Units;
use crate::logic::{Candidate, Unit};

/// Candidates of which exactly one holds.
#[derive(Clone, Copy)]
pub(super) enum Cases {
    DigitsOf { cell: usize },
    PlacesOf { digit: usize, unit: Unit },
}

impl Cases {
    /// All that have at least `fewest` candidates, cells first.
    pub(super) fn all(marks: &Marks, fewest: usize) -> impl Iterator<Item = Self> {
        let cells = CellSet::ALL.map(|cell| Self::DigitsOf { cell });
        let units = Units::ALL
            .iter()
            .flat_map(|unit| (0..9).map(move |digit| Self::PlacesOf { digit, unit }));
        cells.chain(units).filter(move |cases| count(cases.mask(marks)) >= fewest)
    }

    #[inline]
    pub(super) fn candidates(
        self,
        marks: &Marks,
    ) -> impl Iterator<Item = Candidate> + Clone + use<> {
        ones(self.mask(marks)).map(move |index| match self {
            Self::DigitsOf { cell } => Candidate::at(cell, index),
            Self::PlacesOf { digit, unit } => Candidate::at(unit.cell(index), digit),
        })
    }

    /// The unit, as a step's base.
    pub(super) fn base(self) -> Units {
        match self {
            Self::DigitsOf { .. } => Units::default(),
            Self::PlacesOf { unit, .. } => unit.into(),
        }
    }

    #[inline]
    fn mask(self, marks: &Marks) -> u16 {
        match self {
            Self::DigitsOf { cell } => marks.digits(cell),
            Self::PlacesOf { digit, unit } => marks.places(unit)[digit],
        }
    }
}
