//! X-wing, swordfish and jellyfish. If a digit's places in N lines all lie in N crossing lines, the
//! rest of those crossing lines cannot have it.

use crate::logic::layout::Layout;
use crate::logic::marks::{Focus, Marks};
use crate::logic::mask::{ones, tight_sets};
use crate::logic::unit::Units;
use crate::logic::{Place, Step, Technique};

/// Calls `take` with each step, until it returns `Some`.
pub(super) fn search<L: Place, const SIZE: usize, T>(
    marks: &Marks<L>,
    focus: Focus<L>,
    mut take: impl FnMut(Step<L>) -> Option<T>,
) -> Option<T> {
    let technique = [Technique::XWing, Technique::Swordfish, Technique::Jellyfish][SIZE - 2];
    let [columns, rows] = [marks.layout.first_column(), marks.layout.first_row()];
    [(columns, rows), (rows, columns)].into_iter().find_map(|(lines, crossing)| {
        ones(focus.digits).find_map(|digit| {
            let places_in = |first: usize, line: usize| marks.places(first + line, digit);
            let places = marks.masks(|line| places_in(lines, line));
            tight_sets(&places.as_ref()[..marks.layout.size()], SIZE).find_map(|(base, cover)| {
                let crossed = ones(cover).fold(0, |all, line| all | places_in(crossing, line));
                (crossed != base).then_some(())?;
                let base = Units(u128::from(base) << lines);
                let cover = Units(u128::from(cover) << crossing);
                let cells = marks.cells(digit) & marks.layout.cells_of_all(base);
                let victims = marks.among(marks.layout.cells_of_all(cover) - cells, 1 << digit);
                let step = Step { base, cover, ..Step::new(marks, technique, cells, 1 << digit) };
                take(step.eliminating(victims)?)
            })
        })
    })
}
