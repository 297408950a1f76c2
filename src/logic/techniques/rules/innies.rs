//! Innies and outies.
//!
//! Whole units have a known sum. Without the cages inside them, that leaves a sum for the other cells:
//! the *innies*. A cage that reaches out can be taken whole instead, and then its cells outside, the
//! *outies*, are taken away again.

use super::fillings::{Fillings, are_all_peers, written};
use crate::board::{GridCells, IndexSet};
use crate::logic::layout::Area;
use crate::logic::marks::Marks;
use crate::logic::{Place, Rating, Step, Technique};

/// The most empty cells in a sum, unless they are all peers.
const MOST_CELLS: usize = 4;

/// For so many empty innies and outies.
pub(super) fn rating(area: &Area, innies: usize, outies: usize) -> Rating {
    let by_cells = [0, 0, 10, 18, 22][(innies + outies).min(MOST_CELLS)];
    let for_units = if area.units.has_several() { 6 } else { 0 };
    let for_both = if innies > 0 && outies > 0 { 4 } else { 0 };
    Technique::InniesAndOuties.base().plus_tenths(by_cells + for_units + for_both)
}

/// The area's cheapest step up to `level`, or else the next rating at which it may have one.
pub(super) fn step<L: Place>(
    marks: &Marks<L>,
    empty: GridCells,
    area: &Area,
    level: Rating,
) -> Result<Step<L>, Option<Rating>> {
    let is_mostly_inside =
        |cage: GridCells| 2 * (cage & empty & area.innies).len() > (cage & empty).len();
    // No cage is taken whole, all are, or those that then leave fewer cells.
    let ways: [&dyn Fn(GridCells) -> bool; 3] = [&|_| false, &|_| true, &is_mostly_inside];
    let mut later = None::<Rating>;
    for takes_whole in ways {
        let (mut innies, mut outies, mut total) = (area.innies, GridCells::default(), area.total);
        for &(cage, sum) in area.crossing.iter().filter(|&&(cage, _)| takes_whole(cage)) {
            (innies, outies, total) = (innies - cage, outies | (cage - area.innies), total - sum);
        }
        let (added, taken) = (innies & empty, outies & empty);
        let (rating, count) = (rating(area, added.len(), taken.len()), (added | taken).len());
        let is_one_group =
            || (added.is_empty() || taken.is_empty()) && are_all_peers(marks, added | taken);
        // Those below the level have been tried.
        if count == 0 || rating < level || count > MOST_CELLS && !is_one_group() {
            continue;
        } else if rating > level {
            later = Some(later.map_or(rating, |later| later.min(rating)));
            continue;
        }
        total += written(marks, outies) - written(marks, innies);
        let fillings = match added.is_empty() {
            true => Fillings::new(marks, taken, added, -total),
            false => Fillings::new(marks, added, taken, total),
        };
        let mut victims = Vec::from_iter(fillings.misfits());
        victims.extend(victims.is_empty().then(|| fillings.onlookers(marks)).into_iter().flatten());
        if fillings.exist() && (count == 1 || !victims.is_empty()) {
            let pattern = fillings.pattern(marks, Technique::InniesAndOuties, None);
            let step = Step { rating, base: area.units, ..pattern };
            return match fillings.placement() {
                Some(only) => Ok(step.placing(only)),
                None => step.eliminating(victims.into_iter()).ok_or(later),
            };
        }
    }
    Err(later)
}
