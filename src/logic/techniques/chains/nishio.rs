//! Nishio: assuming where one digit is, or is not, leaves some unit without it or with it twice.
//!
//! A *layout* gives a digit one place in each unit that lacks it. An assumption that agrees with
//! some layout cannot be refuted, so it needs no trial. A few layouts are usually enough to skip
//! all the assumptions.

use super::trial::{Rules, Trial};
use crate::board::CellSet;
use crate::logic::marks::{Focus, Marks};
use crate::logic::mask::ones;
use crate::logic::{Candidate, Fact, Step, Technique};

pub(in crate::logic) fn find(marks: &Marks, focus: Focus) -> Option<Step> {
    let mut trial = None;
    let (mut fewest, mut best) = (usize::MAX, None);
    for digit in ones(focus.digits) {
        let possible = in_some_layout(marks.cells(digit));
        for cell in marks.cells(digit) {
            let is_avoidable = !(possible & row_of(cell) & CellSet::peers_of(cell)).is_empty();
            for (holds, is_safe) in [(true, possible.contains(cell)), (false, is_avoidable)] {
                if is_safe {
                    continue;
                }
                let trial = trial.get_or_insert_with(|| Trial::new(marks, Rules::OneDigit));
                trial.assume(Fact { candidate: Candidate::at(cell, digit), holds });
                if let Some((nodes, step)) = trial.refutation(Technique::Nishio, fewest) {
                    (fewest, best) = (nodes, Some(step));
                }
            }
        }
    }
    best
}

fn row_of(cell: usize) -> CellSet {
    CellSet::units_of(cell)[0]
}

/// Those of a digit's places that some layout uses.
fn in_some_layout(places: CellSet) -> CellSet {
    places.fold(CellSet::NONE, |used, cell| match used.contains(cell) {
        true => used,
        false => used | layout_with(cell, places, places).unwrap_or_default(),
    })
}

/// A layout that has `cell`, and one of the `free` cells in each row that has some of `needy`.
fn layout_with(cell: usize, free: CellSet, needy: CellSet) -> Option<CellSet> {
    let (free, mut needy) = (free - CellSet::peers_of(cell), needy - row_of(cell));
    let rest = match needy.next() {
        Some(first) => (free & row_of(first)).find_map(|next| layout_with(next, free, needy))?,
        None => CellSet::NONE,
    };
    Some(rest | CellSet::only(cell))
}
