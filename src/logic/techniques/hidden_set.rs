//! Hidden pairs, triples and quads: so many digits have only so many places in a unit, which then
//! cannot hold anything else.

use crate::board::ANY_DIGIT;
use crate::logic::marks::{Focus, Marks};
use crate::logic::mask::{ones, only_one, tight_sets};
use crate::logic::{Candidate, Step, Technique};

pub(super) fn steps(marks: &Marks, focus: Focus, size: usize) -> impl Iterator<Item = Step> {
    let technique =
        [Technique::HiddenPair, Technique::HiddenTriple, Technique::HiddenQuad][size - 2];
    // With fewer empty cells, the others are a naked set that was tried earlier.
    let units = focus.units.iter().filter(move |&unit| marks.empty_count(unit) > 2 * size);
    units.flat_map(move |unit| {
        tight_sets(*marks.places(unit), size).filter_map(move |(digits, slots)| {
            let cells = unit.cells_at(slots);
            let victims = marks.among(cells, ANY_DIGIT ^ digits);
            Step::new(technique, cells, digits).within(unit).eliminating(victims)
        })
    })
}

/// A hidden set that leaves another digit one place in its unit. Only that is concluded.
pub(super) fn find_direct(marks: &Marks, focus: Focus, size: usize) -> Option<Step> {
    let technique = [Technique::DirectHiddenPair, Technique::DirectHiddenTriple][size - 2];
    focus.units.iter().filter(|&unit| marks.empty_count(unit) > size).find_map(|unit| {
        let places = marks.places(unit);
        tight_sets(*places, size).find_map(|(digits, slots)| {
            let single = ones(ANY_DIGIT ^ digits).find_map(|digit| {
                Some(Candidate::at(unit.cell(only_one(places[digit] & !slots)?), digit))
            })?;
            Some(Step::new(technique, unit.cells_at(slots), digits).within(unit).placing(single))
        })
    })
}
