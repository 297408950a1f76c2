//! What one killer cage says: its last digit, the sets of digits that it can hold, and the digits that it
//! must hold.

use super::fillings::{Fillings, written};
use crate::board::{GridCells, IndexSet};
use crate::logic::marks::Marks;
use crate::logic::mask::ones;
use crate::logic::{Place, Rating, Step, Technique};

/// The ratings of a cage's sets and of a digit that it must hold, by the most sets that a person must list.
const RATINGS: [(usize, [Rating; 2]); 3] = [
    (1, [Technique::CageSets.base(), Technique::CageDigit.base()]),
    (4, [Rating(24), Rating(27)]),
    (usize::MAX, [Rating(29), Rating(31)]),
];

/// Fails if the cage cannot make its sum.
pub(super) fn step<L: Place>(
    marks: &Marks<L>,
    empty: GridCells,
    cage: GridCells,
    sum: u16,
) -> Result<Option<Step<L>>, Box<Step<L>>> {
    let (open, total) = (cage & empty, i32::from(sum) - written(marks, cage));
    let fillings = Fillings::new(marks, open, GridCells::default(), total);
    let name = { cage }.next().map(|first| (sum, L::of_cell(first)));
    let pattern = |technique| fillings.pattern(marks, technique, name);
    if !fillings.exist() {
        return Err(pattern(Technique::CageSets).into());
    } else if let Some(last) = fillings.placement() {
        return Ok(Some(pattern(Technique::CageRemainder).placing(last)));
    }
    let (kind, technique, victims) = match Vec::from_iter(fillings.misfits()) {
        misfits if misfits.is_empty() => {
            (1, Technique::CageDigit, fillings.onlookers(marks).collect())
        }
        misfits => (0, Technique::CageSets, misfits),
    };
    if victims.is_empty() {
        return Ok(None);
    }
    let sets = count_sets(open.fold(0, |all, cell| all | marks.digits(cell)), open.len(), total);
    let rating = RATINGS[RATINGS.partition_point(|&(most, _)| most < sets)].1[kind];
    Ok(Step { rating, ..pattern(technique) }.eliminating(victims.into_iter()))
}

/// The ways to pick `count` of the `digits` that add up to `total`.
fn count_sets(digits: u32, count: usize, total: i32) -> usize {
    if count == 0 || total <= 0 {
        return usize::from(count == 0 && total == 0);
    }
    let with_lowest =
        |digit: usize| count_sets(digits & !1 << digit, count - 1, total - digit as i32 - 1);
    ones(digits).map(with_lowest).sum()
}
