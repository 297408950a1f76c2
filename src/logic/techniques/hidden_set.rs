//! Hidden pairs, triples and quads. If N digits have only N places in a unit, those cells cannot
//! hold anything else.

use crate::logic::layout::Layout;
use crate::logic::marks::{Focus, Marks};
use crate::logic::mask::{ones, only_one, tight_sets};
use crate::logic::{Candidate, Place, Step, Technique};

/// Calls `take` with each step, until it returns `Some`.
pub(super) fn search<L: Place, const SIZE: usize, T>(
    marks: &Marks<L>,
    focus: Focus<L>,
    mut take: impl FnMut(Step<L>) -> Option<T>,
) -> Option<T> {
    let technique =
        [Technique::HiddenPair, Technique::HiddenTriple, Technique::HiddenQuad][SIZE - 2];
    // With fewer empty cells, the others are a naked set that was tried earlier.
    focus.units.filter(|&unit| marks.empty_count(unit) > 2 * SIZE).find_map(|unit| {
        tight_sets(marks.all_places(unit), SIZE).find_map(|(digits, slots)| {
            let there = ones(slots)
                .fold(0, |there, slot| there | marks.digits(marks.layout.cell_at(unit, slot)));
            (there != digits).then_some(())?;
            let cells = marks.layout.cells_at(unit, slots);
            let victims = marks.among(cells, marks.layout.any_digit() ^ digits);
            take(Step::new(marks, technique, cells, digits).within(unit).eliminating(victims)?)
        })
    })
}

/// A hidden set that leaves another digit one place in its unit. The step only places that digit.
pub(super) fn find_direct<L: Place, const SIZE: usize>(
    marks: &Marks<L>,
    focus: &mut Focus<L>,
) -> Option<Step<L>> {
    let technique = [Technique::DirectHiddenPair, Technique::DirectHiddenTriple][SIZE - 2];
    focus.find_in_units(|unit| {
        (marks.empty_count(unit) > SIZE).then_some(())?;
        tight_sets(marks.all_places(unit), SIZE).find_map(|(digits, slots)| {
            let single = ones(marks.layout.any_digit() ^ digits).find_map(|digit| {
                Some(Candidate::at(
                    marks.layout.cell_at(unit, only_one(marks.places(unit, digit) & !slots)?),
                    digit,
                ))
            })?;
            Some(
                Step::new(marks, technique, marks.layout.cells_at(unit, slots), digits)
                    .within(unit)
                    .placing(single),
            )
        })
    })
}
