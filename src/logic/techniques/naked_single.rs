//! A cell with one candidate.

use crate::board::CellSet;
use crate::logic::marks::Marks;
use crate::logic::{Candidate, Step, Technique};

pub(in crate::logic) fn steps(marks: &Marks) -> impl Iterator<Item = Step> {
    let [some, several, ..] = marks.with_at_least();
    (some - several).map(|cell| {
        let digits = marks.digits(cell);
        Step::new(Technique::NakedSingle, CellSet::only(cell), digits)
            .placing(Candidate::at(cell, digits.trailing_zeros() as usize))
    })
}
