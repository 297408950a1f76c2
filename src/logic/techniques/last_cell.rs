//! A unit with one empty cell.

use crate::board::CellSet;
use crate::logic::marks::{Focus, Marks};
use crate::logic::mask::only_one;
use crate::logic::{Candidate, Step, Technique};

pub(super) fn find(marks: &Marks, focus: &mut Focus) -> Option<Step> {
    focus.units.0 &= marks.nearly_full().0;
    focus.find_in_units(|unit| {
        let cell = unit.cell(only_one(marks.empty_slots(unit))?);
        let digit = only_one(marks.digits(cell))?;
        let step = Step::new(Technique::LastCell, CellSet::only(cell), 1 << digit);
        Some(step.within(unit).placing(Candidate::at(cell, digit)))
    })
}
