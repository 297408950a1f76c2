//! Nishio: assuming where one digit is, or is not, leaves some unit without it or with it twice.
//!
//! A *placing* gives a digit one place in each unit that lacks it. An assumption that agrees with
//! some placing cannot be refuted, so it needs no trial. A few placings are usually enough to skip
//! all the assumptions.

use super::trial::{Means, Trial};
use crate::board::IndexSet;
use crate::logic::layout::Layout;
use crate::logic::marks::{Focus, Marks};
use crate::logic::mask::ones;
use crate::logic::{Candidate, Fact, Place, Step, Technique};

pub(in crate::logic) fn find<L: Place>(marks: &Marks<L>, focus: Focus<L>) -> Option<Step<L>> {
    let mut trial = None;
    let (mut fewest, mut best) = (usize::MAX, None);
    for digit in ones(focus.digits) {
        let possible = in_some_placing(marks, marks.cells(digit));
        for cell in marks.cells(digit) {
            let is_avoidable =
                !(possible & row_of(marks, cell) & marks.layout.peers(cell)).is_empty();
            for (holds, is_safe) in [(true, possible.contains(cell)), (false, is_avoidable)] {
                if is_safe {
                    continue;
                }
                let trial = trial.get_or_insert_with(|| Trial::new(marks, Means::OneDigit));
                trial.assume(Fact { candidate: Candidate::at(cell, digit), holds });
                if let Some((nodes, step)) = trial.refutation(Technique::Nishio, fewest) {
                    (fewest, best) = (nodes, Some(step));
                }
            }
        }
    }
    best
}

fn row_of<L: Place>(marks: &Marks<L>, cell: usize) -> L::Cells {
    marks.layout.cells_of(marks.layout.first_row() + cell / L::STRIDE)
}

/// Those of a digit's places that some placing uses.
fn in_some_placing<L: Place>(marks: &Marks<L>, places: L::Cells) -> L::Cells {
    let layout = &marks.layout;
    // With a place in each row, a placing may still miss a unit such as a diagonal.
    let is_whole = |placing: &L::Cells| {
        let meets = |unit, cells: L::Cells| !(layout.cells_of(unit) & cells).is_empty();
        layout.variant().is_none()
            || layout.all_units().all(|unit| meets(unit, *placing) == meets(unit, places))
    };
    places.fold(L::Cells::default(), |used, cell| match used.contains(cell) {
        true => used,
        false => {
            let mut budget = MOST_TRIES;
            let placing = placing_with(marks, cell, places, places, &mut budget);
            used | placing.filter(is_whole).unwrap_or_default()
        }
    })
}

/// Past this, a trial is cheaper than the search for a placing.
const MOST_TRIES: u32 = 500;

/// A placing that has `cell`, and one of the `free` cells in each row that has some of `needy`.
fn placing_with<L: Place>(
    marks: &Marks<L>,
    cell: usize,
    free: L::Cells,
    needy: L::Cells,
    budget: &mut u32,
) -> Option<L::Cells> {
    *budget = budget.checked_sub(1)?;
    let (free, mut needy) = (free - marks.layout.peers(cell), needy - row_of(marks, cell));
    let rest = match needy.next() {
        Some(first) => (free & row_of(marks, first))
            .find_map(|next| placing_with(marks, next, free, needy, budget))?,
        None => L::Cells::default(),
    };
    Some(rest | L::Cells::only(cell))
}
