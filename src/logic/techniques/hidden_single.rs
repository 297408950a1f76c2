//! A digit with one place in a unit.

use crate::board::IndexSet;
use crate::logic::layout::Layout;
use crate::logic::marks::{Focus, Marks};
use crate::logic::mask::ones;
use crate::logic::{Candidate, Place, Rating, Step, Technique};

/// One in a row or a column is harder to see than one in a box.
pub(in crate::logic) const IN_A_LINE: Rating = Rating(15);

pub(super) fn find<L: Place>(marks: &Marks<L>, focus: &mut Focus<L>) -> Option<Step<L>> {
    focus.find_in_units(|unit| steps(marks, unit).next())
}

#[inline]
pub(in crate::logic) fn steps<L: Place>(
    marks: &Marks<L>,
    unit: usize,
) -> impl Iterator<Item = Step<L>> {
    ones(marks.with_places(unit, 1)).map(move |digit| {
        let cell = marks.layout.cell_at(unit, marks.places(unit, digit).trailing_zeros() as usize);
        let step = Step::new(marks, Technique::HiddenSingle, L::Cells::only(cell), 1 << digit);
        let rating = if marks.layout.name(unit).is_box() { step.rating } else { IN_A_LINE };
        Step { rating, ..step }.within(unit).placing(Candidate::at(cell, digit))
    })
}
