//! A line whose inner digits lie strictly between its ends, in either order.

use super::bits::{highest, lowest, up_to};
use super::domains::{Domains, Filtered};

pub(super) fn filter(cells: &[u8], domains: &mut Domains) -> Filtered {
    let &[first, ref inner @ .., last] = cells else { return Ok(()) };
    let (mut ends, mut middle) = ([0; 2], 0);
    for (low, high) in [(0, 1), (1, 0)] {
        let masks = [domains.get(first), domains.get(last)];
        let room = up_to(highest(masks[high]) - 1) & !up_to(lowest(masks[low]));
        let fitting = || inner.iter().map(|&cell| domains.get(cell) & room);
        if fitting().all(|mask| mask != 0) {
            ends[low] |= up_to(fitting().map(highest).min().unwrap_or(0) - 1);
            ends[high] |= !up_to(fitting().map(lowest).max().unwrap_or(0));
            middle |= room;
        }
    }
    domains.keep(first, ends[0])?;
    domains.keep(last, ends[1])?;
    inner.iter().try_for_each(|&cell| domains.keep(cell, middle))
}
