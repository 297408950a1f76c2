//! BUG, the bivalue universal grave.
//!
//! A *grave* is a board on which every empty cell has two candidates, and every digit has two
//! places in each unit that lacks it. Its solutions come in pairs, so a puzzle with one solution
//! must not become one. A *crowded* cell is one with more than two candidates.

use super::escapes::Escapes;
use crate::board::IndexSet;
use crate::logic::marks::{Focus, Marks};
use crate::logic::mask::Mask;

use crate::logic::layout::Layout;
use crate::logic::{Candidate, Place, Rating, Step, Technique};

/// The base rating of every type but type 1. `escapes` describes the types.
const SEVERAL_CELLS: Rating = Rating(57);

pub(super) fn find<L: Place>(marks: &Marks<L>) -> Option<Step<L>> {
    let [empty, _, crowded, _] = marks.with_at_least();
    // Every type needs the crowded cells to have a common peer.
    if marks.layout.common_peers(crowded).is_empty() {
        return None;
    }
    let extras = extras(marks, crowded)?;
    let pattern = Step::new(marks, Technique::Bug, empty, marks.layout.any_digit());
    let rating = if crowded.has_several() { SEVERAL_CELLS } else { pattern.rating };
    let escapes = Escapes::new(marks, Step { rating, ..pattern }, extras);
    let with_set = || {
        (escapes.smallest_set()?..=6)
            .find_map(|size| escapes.units().find_map(|unit| escapes.naked_set(unit, size)))
    };
    (escapes.one_cell().or_else(|| escapes.one_digit()))
        .or_else(|| escapes.locked_digit())
        .or_else(with_set)
}

/// The extra candidates that keep the board from being a grave, if they are easy to identify. Each
/// must be in the only crowded cell among a digit's three or more places in some unit.
fn extras<L: Place>(marks: &Marks<L>, crowded: L::Cells) -> Option<Vec<Candidate<L>>> {
    let is_paired = |places: u32| matches!(L::count(places), 0 | 2);
    let mut extras = Vec::new();
    for unit in marks.layout.all_units() {
        for digit in (0..marks.layout.size()).filter(|&digit| !is_paired(marks.places(unit, digit)))
        {
            let mut suspects = crowded & marks.cells(digit) & marks.layout.cells_of(unit);
            let extra = Candidate::at(suspects.next()?, digit);
            if suspects.is_empty() && !extras.contains(&extra) {
                extras.push(extra);
            }
        }
    }
    let mut grave = marks.clone();
    for &extra in &extras {
        grave.eliminate(extra, &mut Focus::nothing());
    }
    let is_grave = grave.bivalue() == marks.with_at_least()[0]
        && marks
            .layout
            .all_units()
            .all(|unit| grave.all_places(unit).iter().all(|places| is_paired(places.bits())));
    is_grave.then_some(extras)
}
