//! Two sets of cells that hold the same digits.
//!
//! Some rows hold each digit as often as the same number of regions do. So the cells of the rows that are
//! outside those regions match the cells of the regions that are outside the rows.

use super::bits::{Bits, is_single};
use super::domains::{Domains, Filtered};
use crate::board::IndexSet;

/// Larger sets seldom lack a digit.
const LARGEST: usize = 5;

/// For the first rows and for the first columns: both sets, end to end.
pub(super) fn find([rows, columns, regions]: &[Vec<Bits>; 3]) -> Vec<Vec<u8>> {
    let mut found = Vec::new();
    for lines in [rows, columns].into_iter().filter(|lines| lines.len() == regions.len()) {
        let mut area = Bits::EMPTY;
        for (count, &line) in (1..lines.len()).zip(lines) {
            area |= line;
            let mut nearest = regions.clone();
            nearest.sort_by_cached_key(|&region| (region - area).len());
            let covered = nearest[..count].iter().fold(Bits::EMPTY, |all, &region| all | region);
            if (1..=LARGEST).contains(&(area - covered).len()) {
                found.push([(area - covered).members(), (covered - area).members()].concat());
            }
        }
    }
    found
}

#[inline(always)]
pub(super) fn filter(cells: &[u8], domains: &mut Domains) -> Filtered {
    let (first, second) = cells.split_at(cells.len() / 2);
    // The digits with a place, with several, and those that are placed.
    let survey = |cells: &[u8], domains: &Domains| {
        cells.iter().map(|&cell| domains.get(cell)).fold([0; 3], |[once, twice, placed], mask| {
            [once | mask, twice | once & mask, placed | if is_single(mask) { mask } else { 0 }]
        })
    };
    let surveys = [survey(first, domains), survey(second, domains)];
    for (own, [_, twice, _], [allowed, _, required]) in
        [(first, surveys[0], surveys[1]), (second, surveys[1], surveys[0])]
    {
        for &cell in own {
            let hidden = domains.get(cell) & required & !twice;
            domains.keep(cell, std::hint::select_unpredictable(hidden == 0, allowed, hidden))?;
        }
    }
    Ok(())
}
