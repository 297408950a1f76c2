//! Naked pairs, triples and quads: so many cells of a unit have only so many digits between them,
//! which the rest of the unit then cannot have.

use crate::logic::marks::{Focus, Marks};
use crate::logic::mask::tight_sets;
use crate::logic::{Step, Technique};

pub(super) fn steps(marks: &Marks, focus: Focus, size: usize) -> impl Iterator<Item = Step> {
    let technique = [Technique::NakedPair, Technique::NakedTriple, Technique::NakedQuad][size - 2];
    // With fewer empty cells, the others are a smaller hidden set, which was tried earlier.
    let units = focus.units.iter().filter(move |&unit| marks.empty_count(unit) >= 2 * size);
    units.flat_map(move |unit| {
        tight_sets(marks.digits_in(unit), size).filter_map(move |(slots, digits)| {
            let cells = unit.cells_at(slots);
            let victims = marks.among(unit.cells() - cells, digits);
            Step::new(technique, cells, digits).within(unit).eliminating(victims)
        })
    })
}
