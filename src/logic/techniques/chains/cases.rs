//! What a proof by cases can start from: the candidates of a cell, or a digit's places in a unit.

use crate::board::IndexSet;
use crate::logic::layout::Layout;
use crate::logic::marks::Marks;
use crate::logic::mask::{Mask, ones};
use crate::logic::unit::Units;
use crate::logic::{Candidate, Place};

/// Candidates of which exactly one holds.
#[derive(Clone, Copy)]
pub(super) enum Cases {
    DigitsOf { cell: usize },
    PlacesOf { digit: usize, unit: usize },
}

impl Cases {
    /// All that have at least `fewest` candidates, which is 4 at most. Cells come first.
    pub(super) fn all<L: Place>(marks: &Marks<L>, fewest: usize) -> Vec<Self> {
        let mut all = Vec::with_capacity(256);
        all.extend(marks.with_at_least()[fewest - 1].map(|cell| Self::DigitsOf { cell }));
        for unit in 0..marks.layout.unit_count() {
            let has_enough = marks.all_places(unit).iter().map(|places| places.count() >= fewest);
            let digits = has_enough.rfold(0, |digits, has| digits << 1 | u32::from(has));
            ones(digits).for_each(|digit| all.push(Self::PlacesOf { digit, unit }));
        }
        all
    }

    #[inline]
    pub(super) fn candidates<L: Place>(
        self,
        marks: &Marks<L>,
    ) -> impl Iterator<Item = Candidate<L>> + Clone {
        ones(self.mask(marks)).map(move |index| match self {
            Self::DigitsOf { cell } => Candidate::at(cell, index),
            Self::PlacesOf { digit, unit } => {
                Candidate::at(marks.layout.cell_at(unit, index), digit)
            }
        })
    }

    /// The unit, as a step's base.
    pub(super) fn base(self) -> Units {
        match self {
            Self::DigitsOf { .. } => Units::default(),
            Self::PlacesOf { unit, .. } => Units::only(unit),
        }
    }

    #[inline]
    fn mask<L: Place>(self, marks: &Marks<L>) -> u32 {
        match self {
            Self::DigitsOf { cell } => marks.digits(cell),
            Self::PlacesOf { digit, unit } => marks.places(unit, digit),
        }
    }
}
