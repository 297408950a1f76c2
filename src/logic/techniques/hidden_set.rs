//! Hidden pairs, triples and quads. If N digits have only N places in a unit, those cells cannot
//! hold anything else.

use crate::board::ANY_DIGIT;
use crate::logic::marks::{Focus, Marks};
use crate::logic::mask::{ones, only_one, tight_sets};
use crate::logic::{Candidate, Step, Technique};

/// Calls `take` with each step, until it returns `Some`.
pub(super) fn search<const SIZE: usize, T>(
    marks: &Marks,
    focus: Focus,
    mut take: impl FnMut(Step) -> Option<T>,
) -> Option<T> {
    let technique =
        [Technique::HiddenPair, Technique::HiddenTriple, Technique::HiddenQuad][SIZE - 2];
    // With fewer empty cells, the others are a naked set that was tried earlier.
    focus.units.iter().filter(|&unit| marks.empty_count(unit) > 2 * SIZE).find_map(|unit| {
        tight_sets(*marks.places(unit), SIZE).find_map(|(digits, slots)| {
            let there = ones(slots).fold(0, |there, slot| there | marks.digits(unit.cell(slot)));
            (there != digits).then_some(())?;
            let cells = unit.cells_at(slots);
            let victims = marks.among(cells, ANY_DIGIT ^ digits);
            take(Step::new(technique, cells, digits).within(unit).eliminating(victims)?)
        })
    })
}

/// A hidden set that leaves another digit one place in its unit. The step only places that digit.
pub(super) fn find_direct<const SIZE: usize>(marks: &Marks, focus: &mut Focus) -> Option<Step> {
    let technique = [Technique::DirectHiddenPair, Technique::DirectHiddenTriple][SIZE - 2];
    focus.find_in_units(|unit| {
        (marks.empty_count(unit) > SIZE).then_some(())?;
        let places = marks.places(unit);
        tight_sets(*places, SIZE).find_map(|(digits, slots)| {
            let single = ones(ANY_DIGIT ^ digits).find_map(|digit| {
                Some(Candidate::at(unit.cell(only_one(places[digit] & !slots)?), digit))
            })?;
            Some(Step::new(technique, unit.cells_at(slots), digits).within(unit).placing(single))
        })
    })
}
