//! X-wing, swordfish and jellyfish. If a digit's places in N lines all lie in N crossing lines, the
//! rest of those crossing lines cannot have it.

use crate::logic::marks::{Focus, Marks};
use crate::logic::mask::{ones, tight_sets};
use crate::logic::unit::Units;
use crate::logic::{Step, Technique, Unit};

/// Calls `take` with each step, until it returns `Some`.
pub(super) fn search<const SIZE: usize, T>(
    marks: &Marks,
    focus: Focus,
    mut take: impl FnMut(Step) -> Option<T>,
) -> Option<T> {
    let technique = [Technique::XWing, Technique::Swordfish, Technique::Jellyfish][SIZE - 2];
    let [columns, rows] = [Units::COLUMNS, Units::ROWS].map(|lines| lines.0.trailing_zeros());
    [(columns, rows), (rows, columns)].into_iter().find_map(|(lines, crossing)| {
        ones(focus.digits).find_map(|digit| {
            let places_in = |first: u32, line: usize| {
                marks.places(Unit::from_index(first as usize + line))[digit]
            };
            let places = std::array::from_fn(|line| places_in(lines, line));
            tight_sets(places, SIZE).find_map(|(base, cover)| {
                let crossed = ones(cover).fold(0, |all, line| all | places_in(crossing, line));
                (crossed != base).then_some(())?;
                let base = Units(u32::from(base) << lines);
                let cover = Units(u32::from(cover) << crossing);
                let cells = marks.cells(digit) & base.cells();
                let victims = marks.among(cover.cells() - cells, 1 << digit);
                let step = Step { base, cover, ..Step::new(technique, cells, 1 << digit) };
                take(step.eliminating(victims)?)
            })
        })
    })
}
