//! Some cells that hold each of some digits at least as often as it is listed.

use fearless_simd::Simd;

use super::bits::only;
use super::domains::{Domains, Filtered, require};

/// `listed` is in order.
#[inline(always)]
pub(super) fn filter(
    simd: impl Simd,
    cells: &[u8],
    listed: &[u8],
    domains: &mut Domains,
) -> Filtered {
    let (mut missing, mut helpers) = (0, 0);
    for same in listed.chunk_by(PartialEq::eq) {
        let digit = only(same[0].into());
        let count = |test: &dyn Fn(u16) -> bool| {
            cells.iter().filter(|&&cell| test(domains.get(cell))).count()
        };
        let (places, placed) = (count(&|mask| mask & digit != 0), count(&|mask| mask == digit));
        require(places >= same.len())?;
        if placed < same.len() {
            (missing, helpers) = (missing + same.len() - placed, helpers | digit);
        }
    }
    let may_help = |cell: &&u8, domains: &Domains| {
        let mask = domains.get(**cell);
        mask & helpers != 0 && !mask.is_power_of_two()
    };
    let open: Vec<u8> = cells.iter().filter(|cell| may_help(cell, domains)).copied().collect();
    require(open.len() >= missing)?;
    if open.len() == missing {
        open.iter().try_for_each(|&cell| domains.keep(cell, helpers))?;
    }
    // A digit that is listed twice may be met in part by a cell that is not open.
    let placed = cells
        .iter()
        .map(|&cell| domains.get(cell))
        .filter(|mask| mask.is_power_of_two())
        .fold(0, |all, mask| all | mask);
    if helpers & !placed != 0 {
        domains.point(simd, &open, helpers & !placed);
    }
    Ok(())
}
