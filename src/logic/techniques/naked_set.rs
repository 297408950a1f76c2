//! Naked pairs, triples and quads. If N cells of a unit have only N digits between them, the rest
//! of the unit cannot have those digits.

use crate::logic::layout::Layout;
use crate::logic::marks::{Focus, Marks};
use crate::logic::mask::{ones, tight_sets};
use crate::logic::{Place, Step, Technique};

/// Calls `take` with each step, until it returns `Some`.
pub(super) fn search<L: Place, const SIZE: usize, T>(
    marks: &Marks<L>,
    focus: Focus<L>,
    mut take: impl FnMut(Step<L>) -> Option<T>,
) -> Option<T> {
    let technique = [Technique::NakedPair, Technique::NakedTriple, Technique::NakedQuad][SIZE - 2];
    // With fewer empty cells, the others are a smaller hidden set, which was tried earlier.
    focus.units.filter(|&unit| marks.empty_count(unit) >= 2 * SIZE).find_map(|unit| {
        let masks = marks.digits_in(unit);
        tight_sets(&masks.as_ref()[..marks.layout.size()], SIZE).find_map(|(slots, digits)| {
            let places = ones(digits).fold(0, |places, digit| places | marks.places(unit, digit));
            (places != slots).then_some(())?;
            let cells = marks.layout.cells_at(unit, slots);
            let victims = marks.among(marks.layout.cells_of(unit) - cells, digits);
            take(Step::new(marks, technique, cells, digits).within(unit).eliminating(victims)?)
        })
    })
}
