//! Cells with different digits, which together are one of some sets: those with a cage's sum, or the
//! runs of a renban.

use std::sync::OnceLock;

use fearless_simd::prelude::*;
use fearless_simd::u16x16;

use super::bits::{digits, is_single};
use super::domains::{Domains, Filtered, require};
use crate::solve::vector::{Vector, union};

/// The masks of so many digits of this size that add up to `sum`, [`padded`].
pub(super) fn with_sum(size: usize, count: usize, sum: i32) -> &'static [u16] {
    const SUMS: usize = 16 * 17 / 2 + 1;
    static TABLES: [OnceLock<Vec<Vec<u16>>>; 17] = [const { OnceLock::new() }; 17];
    let table = TABLES[size].get_or_init(|| {
        let mut table = vec![Vec::new(); (size + 1) * SUMS];
        for mask in (0..1u32 << size).map(|mask| mask as u16) {
            table[mask.count_ones() as usize * SUMS + digits(mask).sum::<i32>() as usize]
                .push(mask);
        }
        table.into_iter().map(padded).collect()
    });
    let sum = usize::try_from(sum).ok().filter(|&sum| sum < SUMS);
    sum.and_then(|sum| table.get(count * SUMS + sum)).map_or(&[], Vec::as_slice)
}

/// The digits that some set which the masks could make has, and those that all such sets have.
#[inline(always)]
pub(super) fn possible(sets: &[u16], masks: &[u16]) -> Option<(u16, u16)> {
    let single = |&mask: &u16| if is_single(mask) { mask } else { 0 };
    let (any, placed) =
        masks.iter().fold((0, 0), |(any, placed), mask| (any | mask, placed | single(mask)));
    let (mut some, mut all) = (0, u16::MAX);
    let pads = sets
        .iter()
        .rev()
        .take_while(|&set| *set == sets[0])
        .count()
        .min(sets.len().saturating_sub(1));
    for &set in
        sets[..sets.len() - pads].iter().filter(|&&set| set & !any == 0 && placed & !set == 0)
    {
        if masks.iter().all(|&mask| mask & set & (single(&mask) | !placed) != 0) {
            (some, all) = (some | set, all & set);
        }
    }
    // No set has been found while `all` has a digit that `some` lacks.
    (all & !some == 0).then_some((some, all))
}

/// Repeats the first, to fill whole vectors.
pub(super) fn padded(mut sets: Vec<u16>) -> Vec<u16> {
    sets.resize(sets.len().next_multiple_of(16), sets.first().copied().unwrap_or(0));
    sets
}

/// Two vectors for each cell. The caller has them, so that they need not be cleared each time.
pub(super) type Room<S> = [[u16x16<S>; 16]; 2];

/// Each lane tries one of the [`padded`] sets, by its naked and hidden singles.
#[inline(always)]
pub(super) fn filter<S: Simd>(
    simd: S,
    cells: &[u8],
    sets: &[u16],
    room: &mut Room<S>,
    domains: &mut Domains,
) -> Filtered {
    let (mut open, mut count, mut placed) = ([0; 17], 0, 0);
    for &cell in cells {
        let mask = domains.get(cell);
        open[count] = cell;
        placed |= if is_single(mask) { mask } else { 0 };
        count += usize::from(!is_single(mask));
    }
    let (open, zero) = (&open[..count], u16x16::splat(simd, 0));
    let [options, allowed] = room.each_mut().map(|it| &mut it[..count]);
    let (mut any_fits, mut avoidable) = (zero, zero);
    allowed.fill(zero);
    for sets in sets.as_chunks::<16>().0 {
        let sets = u16x16::load_array_ref(simd, sets);
        let (rest, mut faults) = (sets & !placed, !sets & placed);
        let (mut once, mut twice, mut naked) = (zero, zero, zero);
        for (own, &cell) in options.iter_mut().zip(open) {
            *own = rest & domains.get(cell);
            (once, twice, naked) = (once | *own, twice | once & *own, naked ^ own.if_single());
        }
        let mut dealt = zero;
        for own in &mut *options {
            *own &= !(naked ^ own.if_single()) & !twice.zero_unless(*own & !twice, 16);
            (dealt, faults) = (dealt | *own, faults | own.ones_if_zero());
        }
        let fits = (faults | rest ^ dealt).ones_if_zero();
        for (allowed, &own) in allowed.iter_mut().zip(&*options) {
            *allowed |= own & fits;
        }
        (any_fits, avoidable) = (any_fits | fits, avoidable | !rest & fits);
    }
    require(any_fits.lanes_equal(0) != 0xffff)?;
    for (&cell, &allowed) in open.iter().zip(&*allowed) {
        domains.keep(cell, union(allowed))?;
    }
    let required = !union(avoidable);
    if required != 0 {
        domains.point(simd, open, required);
    }
    if count <= 2 { domains.settle() } else { Ok(()) }
}
