//! X-wing, swordfish and jellyfish: in so many lines, a digit's places lie in only so many
//! crossing lines, which then cannot have it anywhere else.

use crate::logic::marks::{Focus, Marks};
use crate::logic::mask::{ones, tight_sets};
use crate::logic::unit::Units;
use crate::logic::{Step, Technique, Unit};

pub(super) fn steps(marks: &Marks, focus: Focus, size: usize) -> impl Iterator<Item = Step> {
    let technique = [Technique::XWing, Technique::Swordfish, Technique::Jellyfish][size - 2];
    let [columns, rows] = [Units::COLUMNS, Units::ROWS].map(|lines| lines.0.trailing_zeros());
    [(columns, rows), (rows, columns)].into_iter().flat_map(move |(lines, crossing)| {
        ones(focus.digits).flat_map(move |digit| {
            let places = std::array::from_fn(|line| {
                marks.places(Unit::from_index(lines as usize + line))[digit]
            });
            tight_sets(places, size).filter_map(move |(base, cover)| {
                let base = Units(u32::from(base) << lines);
                let cover = Units(u32::from(cover) << crossing);
                let cells = marks.cells(digit) & base.cells();
                let victims = marks.among(cover.cells() - cells, 1 << digit);
                Step { base, cover, ..Step::new(technique, cells, 1 << digit) }.eliminating(victims)
            })
        })
    })
}
