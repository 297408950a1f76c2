//! What a proof by cases can start from: the candidates of a cell, or a digit's places in a unit.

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
    /// All that have at least `fewest` candidates, which is 4 at most. Cells come first.
    pub(super) fn all(marks: &Marks, fewest: usize) -> impl Iterator<Item = Self> {
        let cells = marks.with_at_least()[fewest - 1].map(|cell| Self::DigitsOf { cell });
        cells.chain(Units::ALL.iter().flat_map(move |unit| {
            let has_enough = marks.places(unit).map(|places| count(places) >= fewest);
            let digits = has_enough.iter().rfold(0, |digits, &has| digits << 1 | u16::from(has));
            ones(digits).map(move |digit| Self::PlacesOf { digit, unit })
        }))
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
