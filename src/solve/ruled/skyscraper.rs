//! The number of digits in a line that are larger than all before them.

use super::bits::{highest, lowest, only, up_to};
use super::domains::{Domains, Filtered, require};

pub(super) fn filter(cells: &[u8], visible: usize, domains: &mut Domains) -> Filtered {
    let size = cells.len();
    require((1..=size).contains(&visible))?;
    // For each cell and each number of digits seen up to it, what the largest of them may be.
    let mut tallest = [[0; 17]; 16];
    tallest[0][1] = domains.get(cells[0]);
    for at in 1..size {
        let (mask, before) = (domains.get(cells[at]), tallest[at - 1]);
        for seen in 1..=visible {
            tallest[at][seen] =
                before[seen] & !up_to(lowest(mask)) | mask & !up_to(lowest(before[seen - 1]));
        }
    }
    // Going back, keep only what leads to the right end.
    let mut wanted = [0; 17];
    wanted[visible] = tallest[size - 1][visible] & only(size as i32);
    for at in (1..size).rev() {
        let (mask, before) = (domains.get(cells[at]), tallest[at - 1]);
        let (mut allowed, mut earlier) = (0, [0; 17]);
        for seen in 1..=visible {
            let hiding = wanted[seen] & before[seen] & !up_to(lowest(mask));
            let showing = wanted[seen] & mask & !up_to(lowest(before[seen - 1]));
            allowed |= showing | up_to(highest(hiding) - 1);
            earlier[seen] |= hiding;
            earlier[seen - 1] |= before[seen - 1] & up_to(highest(showing) - 1);
        }
        domains.keep(cells[at], allowed)?;
        wanted = earlier;
    }
    domains.keep(cells[0], wanted[1])
}
