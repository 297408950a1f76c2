//! A unit with one empty cell.

use crate::board::IndexSet;
use crate::logic::layout::Layout;
use crate::logic::marks::{Focus, Marks};
use crate::logic::mask::only_one;
use crate::logic::{Candidate, Place, Step, Technique};

pub(super) fn find<L: Place>(marks: &Marks<L>, focus: &mut Focus<L>) -> Option<Step<L>> {
    focus.units = focus.units & marks.nearly_full();
    focus.find_in_units(|unit| {
        let cell = marks.layout.cell_at(unit, only_one(marks.empty_slots(unit))?);
        let digit = only_one(marks.digits(cell))?;
        let step = Step::new(marks, Technique::LastCell, L::Cells::only(cell), 1 << digit);
        Some(step.within(unit).placing(Candidate::at(cell, digit)))
    })
}
