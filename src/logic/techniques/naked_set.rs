//! Naked pairs, triples and quads. If N cells of a unit have only N digits between them, the rest
//! of the unit cannot have those digits.

use crate::logic::marks::{Focus, Marks};
use crate::logic::mask::{ones, tight_sets};
use crate::logic::{Step, Technique};

/// Calls `take` with each step, until it returns `Some`.
pub(super) fn search<const SIZE: usize, T>(
    marks: &Marks,
    focus: Focus,
    mut take: impl FnMut(Step) -> Option<T>,
) -> Option<T> {
    let technique = [Technique::NakedPair, Technique::NakedTriple, Technique::NakedQuad][SIZE - 2];
    // With fewer empty cells, the others are a smaller hidden set, which was tried earlier.
    focus.units.iter().filter(|&unit| marks.empty_count(unit) >= 2 * SIZE).find_map(|unit| {
        tight_sets(marks.digits_in(unit), SIZE).find_map(|(slots, digits)| {
            let places = ones(digits).fold(0, |places, digit| places | marks.places(unit)[digit]);
            (places != slots).then_some(())?;
            let cells = unit.cells_at(slots);
            let victims = marks.among(unit.cells() - cells, digits);
            take(Step::new(technique, cells, digits).within(unit).eliminating(victims)?)
        })
    })
}
