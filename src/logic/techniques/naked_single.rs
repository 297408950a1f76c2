//! A cell with one candidate.

use crate::board::IndexSet;
use crate::logic::marks::Marks;
use crate::logic::{Candidate, Place, Step, Technique};

pub(in crate::logic) fn steps<L: Place>(marks: &Marks<L>) -> impl Iterator<Item = Step<L>> {
    let [some, several, ..] = marks.with_at_least();
    (some - several).map(|cell| {
        let digits = marks.digits(cell);
        Step::new(marks, Technique::NakedSingle, L::Cells::only(cell), digits)
            .placing(Candidate::at(cell, digits.trailing_zeros() as usize))
    })
}
