//! The sum of a stretch of a row or a column, whose own digits say where the stretch is: a sandwich
//! or an X-sum. Each place that it could have is tried.

use std::ops::Range;

use super::bits::{digits, only};
use super::domains::{Domains, Filtered};
use super::sets::{possible, with_sum};

/// What some place of the stretch allows in each cell.
struct Cases<'a> {
    cells: &'a [u8],
    masks: [u16; 16],
    allowed: [u16; 16],
}

impl<'a> Cases<'a> {
    fn new(cells: &'a [u8], domains: &Domains) -> Self {
        let masks = std::array::from_fn(|at| cells.get(at).map_or(0, |&cell| domains.get(cell)));
        Self { cells, masks, allowed: [0; 16] }
    }

    /// The case in which each of some cells has one digit, and `stretch` adds up to `sum`.
    fn add(&mut self, fixed: &[(usize, u16)], stretch: Range<usize>, sum: i32) {
        let (size, taken) = (self.cells.len(), fixed.iter().fold(0, |all, (_, digit)| all | digit));
        let mut masks = self.masks.map(|mask| mask & !taken);
        fixed.iter().for_each(|&(at, digit)| masks[at] = self.masks[at] & digit);
        let sets = with_sum(size, stretch.len(), sum);
        let Some((some, all)) = possible(sets, &masks[stretch.clone()]) else { return };
        (0..size).for_each(|at| masks[at] &= if stretch.contains(&at) { some } else { !all });
        if !masks[..size].contains(&0) {
            (0..size).for_each(|at| self.allowed[at] |= masks[at]);
        }
    }

    fn keep(&self, domains: &mut Domains) -> Filtered {
        self.cells
            .iter()
            .zip(self.allowed)
            .try_for_each(|(&cell, allowed)| domains.keep(cell, allowed))
    }
}

pub(super) fn filter_sandwich(cells: &[u8], sum: i32, domains: &mut Domains) -> Filtered {
    let (mut cases, largest) = (Cases::new(cells, domains), only(cells.len() as i32));
    let masks = cases.masks;
    let places = move |digit| (0..cells.len()).filter(move |&at| masks[at] & digit != 0);
    let pairs = places(1).flat_map(|a| places(largest).map(move |b| (a, b)));
    for (a, b) in pairs.filter(|(a, b)| a != b) {
        cases.add(&[(a, 1), (b, largest)], a.min(b) + 1..a.max(b), sum);
    }
    cases.keep(domains)
}

pub(super) fn filter_x_sum(cells: &[u8], sum: i32, domains: &mut Domains) -> Filtered {
    let mut cases = Cases::new(cells, domains);
    for first in digits(cases.masks[0]) {
        cases.add(&[(0, only(first))], 1..first as usize, sum - first);
    }
    cases.keep(domains)
}
