//! A digit with one place in a unit.

use crate::board::CellSet;
use crate::logic::marks::{Focus, Marks};
use crate::logic::mask::{ones, with_count};
use crate::logic::{Candidate, Rating, Step, Technique, Unit};

/// One in a row or a column is harder to see than one in a box.
const IN_A_LINE: Rating = Rating(15);

pub(super) fn find(marks: &Marks, focus: &mut Focus) -> Option<Step> {
    focus.find_in_units(|unit| steps(marks, unit).next())
}

#[inline]
pub(in crate::logic) fn steps(marks: &Marks, unit: Unit) -> impl Iterator<Item = Step> {
    let places = marks.places(unit);
    ones(with_count(places, 1)).map(move |digit| {
        let cell = unit.cell(places[digit].trailing_zeros() as usize);
        let step = Step::new(Technique::HiddenSingle, CellSet::only(cell), 1 << digit);
        let rating = if unit.is_box() { step.rating } else { IN_A_LINE };
        Step { rating, ..step }.within(unit).placing(Candidate::at(cell, digit))
    })
}
