//! Cells with different digits, which together are one of some sets: those with a cage's sum, or the
//! runs of a renban.

use std::sync::OnceLock;

use super::bits::{digits, is_single};
use super::differ::{place_required, point};
use super::domains::{Domains, Filtered, require};

/// The masks of so many digits of this size that add up to `sum`.
pub(super) fn with_sum(size: usize, count: usize, sum: i32) -> &'static [u16] {
    const SUMS: usize = 16 * 17 / 2 + 1;
    static TABLES: [OnceLock<Vec<Vec<u16>>>; 17] = [const { OnceLock::new() }; 17];
    let table = TABLES[size].get_or_init(|| {
        let mut table = vec![Vec::new(); (size + 1) * SUMS];
        for mask in (0..1u32 << size).map(|mask| mask as u16) {
            table[mask.count_ones() as usize * SUMS + digits(mask).sum::<i32>() as usize]
                .push(mask);
        }
        table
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
    for &set in sets.iter().filter(|&&set| set & !any == 0 && placed & !set == 0) {
        if masks.iter().all(|&mask| mask & set & (single(&mask) | !placed) != 0) {
            (some, all) = (some | set, all & set);
        }
    }
    // No set has been found while `all` has a digit that `some` lacks.
    (all & !some == 0).then_some((some, all))
}

pub(super) fn filter(cells: &[u8], sets: &[u16], domains: &mut Domains) -> Filtered {
    let (mut masks, mut open) = ([0; 17], [0; 17]);
    let (mut count, mut placed, mut any) = (0, 0, 0);
    for &cell in cells {
        let mask = domains.get(cell);
        (masks[count], open[count], any) = (mask, cell, any | mask);
        placed |= if is_single(mask) { mask } else { 0 };
        count += usize::from(!is_single(mask));
    }
    let (open, [a, b, c, ..]) = (&open[..count], masks);
    let fitting =
        sets.iter().filter(|&&set| set & !any | placed & !set == 0).map(|set| set & !placed);
    let (mut allowed, mut all) = ([0; 3], u16::MAX);
    for rest in fitting {
        let own = match count {
            0 => return Ok(()),
            1 => [a & rest, 0, 0],
            2 => deal_two(a, b, rest),
            3 => deal_three([a, b, c], rest),
            _ => [if masks[..count].iter().all(|mask| mask & rest != 0) { rest } else { 0 }; 3],
        };
        allowed = [allowed[0] | own[0], allowed[1] | own[1], allowed[2] | own[2]];
        all &= if own[0] != 0 { rest } else { u16::MAX };
    }
    require(allowed[0] != 0)?;
    open.iter().enumerate().try_for_each(|(at, &cell)| domains.keep(cell, allowed[at.min(2)]))?;
    if count > 3 {
        place_required(open, all, domains)?
    } else {
        domains.settle()?
    }
    if count > 1 { point(open, all, domains) } else { Ok(()) }
}

/// What each of two cells can take, if they are to hold both digits of `pair`.
#[inline(always)]
fn deal_two(a: u16, b: u16, pair: u16) -> [u16; 3] {
    let (low, high) = (pair & pair.wrapping_neg(), pair & pair.wrapping_sub(1));
    let way = |first: u16, second: u16| {
        if a & first != 0 && b & second != 0 { [first, second] } else { [0, 0] }
    };
    let (rising, falling) = (way(low, high), way(high, low));
    [rising[0] | falling[0], rising[1] | falling[1], 0]
}

#[inline(always)]
fn deal_three([a, b, c]: [u16; 3], triple: u16) -> [u16; 3] {
    let (mut allowed, mut rest) = ([0; 3], triple);
    for _ in 0..3 {
        let third = rest & rest.wrapping_neg();
        let [firsts, seconds, _] = deal_two(a, b, if c & third != 0 { triple ^ third } else { 0 });
        allowed = [
            allowed[0] | firsts,
            allowed[1] | seconds,
            allowed[2] | if firsts != 0 { third } else { 0 },
        ];
        rest ^= third;
    }
    allowed
}
