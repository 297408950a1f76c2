//! Masks: a set of digits, or a set of slots (the positions in a unit). They are passed as `u32`.

use std::fmt::Debug;
use std::ops::{BitAndAssign, BitOrAssign, BitXorAssign, Shl};

pub(super) use crate::board::bits as ones;

/// A mask as it is stored.
pub(crate) trait Mask:
    Copy
    + Default
    + Debug
    + Send
    + Sync
    + BitAndAssign
    + BitOrAssign
    + BitXorAssign
    + Shl<u8, Output = Self>
{
    fn of(bits: u32) -> Self;

    fn bits(self) -> u32;

    fn count(self) -> usize;

    /// A bit for each of `masks` that has exactly `size` bits.
    fn with_count(masks: &[Self], size: usize) -> u32;

    /// A bit for each mask that may be in a [tight set](tight_sets).
    fn in_tight_sets(masks: &[Self], size: usize) -> u32;
}

/// The index of the set bit, if there is exactly one.
#[inline]
pub(super) fn only_one(mask: u32) -> Option<usize> {
    (mask ^ mask.wrapping_sub(1) > mask.wrapping_sub(1)).then(|| mask.trailing_zeros() as usize)
}

/// Each way to pick `size` of the bits of `among`.
#[inline]
pub(super) fn choices<M: Mask>(among: u32, size: usize) -> impl Iterator<Item = u32> {
    let first = (M::of(among).count() >= size).then(|| lowest(among, size));
    std::iter::successors(first, move |&choice| {
        // Move the top bit of the lowest run of chosen bits one place up, and put the rest of that
        // run back at the bottom.
        let carried = (choice | !among).wrapping_add(choice & choice.wrapping_neg()) & among;
        (carried > choice).then(|| carried | lowest(among, size - M::of(carried).count()))
    })
}

#[inline]
fn lowest(mask: u32, size: usize) -> u32 {
    mask ^ (0..size).fold(mask, |rest, _| rest & (rest - 1))
}

/// Finds each *tight set*: `size` of the `masks` that have only `size` bits between them. It gives
/// a bit for each mask that was picked, and the union of those masks.
///
/// Naked sets, hidden sets and fish are all tight sets. For example, if the masks are the
/// candidates of a unit's cells, a tight set of size 2 is a naked pair. A mask with one bit is a
/// single, and is never picked.
#[inline(always)]
pub(super) fn tight_sets<M: Mask>(masks: &[M], size: usize) -> impl Iterator<Item = (u32, u32)> {
    choices::<M>(M::in_tight_sets(masks, size), size)
        .map(move |picks| (picks, ones(picks).fold(0, |union, index| union | masks[index].bits())))
        .filter(move |&(_, union)| M::of(union).count() == size)
}

impl Mask for u32 {
    #[inline]
    fn of(bits: u32) -> Self {
        bits
    }

    #[inline]
    fn bits(self) -> u32 {
        self
    }

    #[inline]
    fn count(self) -> usize {
        self.count_ones() as usize
    }

    #[inline(always)]
    fn with_count(masks: &[Self], size: usize) -> u32 {
        let has_size = |mask: u32| only_one((1..size).fold(mask, |it, _| it & it.wrapping_sub(1)));
        masks.iter().rfold(0, |found, &mask| found << 1 | u32::from(has_size(mask).is_some()))
    }

    #[inline]
    fn in_tight_sets(masks: &[Self], size: usize) -> u32 {
        let is_small = |mask: u32| (2..=size).contains(&mask.count());
        masks.iter().rfold(0, |found, &mask| found << 1 | u32::from(is_small(mask)))
    }
}

/// Nine bits, and nine such masks in a list.
impl Mask for u16 {
    #[inline]
    fn of(bits: u32) -> Self {
        bits as u16
    }

    #[inline]
    fn bits(self) -> u32 {
        self.into()
    }

    /// A table, because baseline x86-64 has no instruction for it.
    #[inline]
    fn count(self) -> usize {
        static COUNTS: [u8; 512] = {
            let mut counts = [0; 512];
            let mut mask = 0;
            while mask < 512 {
                counts[mask] = mask.count_ones() as u8;
                mask += 1;
            }
            counts
        };
        COUNTS[usize::from(self) % 512].into()
    }

    #[inline(always)]
    fn with_count(masks: &[Self], size: usize) -> u32 {
        // Four masks to a word, each with a spare top bit that stops carries and borrows.
        const ONES: u64 = 0x0001_0001_0001_0001;
        const TOPS: u64 = ONES << 15;
        let masks = &masks[..9];
        let without_lowest = |word: u64| word & ((word | TOPS) - ONES);
        let is_nonzero = |word: u64| (word + (TOPS - ONES)) & TOPS;
        let of_four = |first: usize| {
            let word = (0..4).fold(0, |word, at| word | u64::from(masks[first + at]) << (16 * at));
            let last = (1..size).fold(word, |rest, _| without_lowest(rest));
            let tops = is_nonzero(last) & !is_nonzero(without_lowest(last));
            // The product gathers the four top bits.
            (tops.wrapping_mul(0x0000_2000_4000_8001) >> 60) as u32
        };
        of_four(0) | of_four(4) << 4 | u32::from(masks[8].count() == size) << 8
    }

    /// For the usual sizes, this tries every union at once, and so seldom leaves anything to search.
    #[inline(always)]
    fn in_tight_sets(masks: &[Self], size: usize) -> u32 {
        let Some(unions) = UNIONS.get(size - 2) else {
            return (2..=size).fold(0, |small, size| small | Self::with_count(masks, size));
        };
        let unions_of = |at: usize| unions[usize::from(masks[..9][at]) % 512];
        // The unions that hold at least one of the masks, at least two, and so on.
        let mut tiers = [0; 4];
        for own in (0..9).map(unions_of) {
            (1..size).rev().for_each(|tier| tiers[tier] |= tiers[tier - 1] & own);
            tiers[0] |= own;
        }
        match tiers[size - 1] {
            0 => 0,
            full => (0..9).fold(0, |found, at| found | u32::from(unions_of(at) & full != 0) << at),
        }
    }
}

/// For the sizes 2, 3 and 4, and for each mask of several bits: the masks of that size that contain
/// it. There are at most 126 masks of a size, so each gets one bit of a `u128`.
static UNIONS: [[u128; 512]; 3] = {
    let (mut table, mut numbered) = ([[0; 512]; 3], [0; 3]);
    let mut union: usize = 0;
    while union < 512 {
        if let size @ 2..=4 = union.count_ones() as usize {
            let mut mask = union;
            while mask != 0 {
                table[size - 2][mask] |= (!mask.is_power_of_two() as u128) << numbered[size - 2];
                mask = (mask - 1) & union;
            }
            numbered[size - 2] += 1;
        }
        union += 1;
    }
    table
};

#[cfg(test)]
mod tests {
    use super::*;

    fn check_sets<M: Mask>(masks: [u32; 9]) {
        let stored = masks.map(M::of);
        for size in 1..=6 {
            let sized = (0..9).filter(|&at| masks[at].count() == size);
            assert!(ones(M::with_count(&stored, size)).eq(sized));
        }
        for size in 2..=6 {
            let union = |picks| ones(picks).fold(0, |union, at| union | masks[at]);
            let expected = choices::<M>(0x1ff, size)
                .filter(|&picks| ones(picks).all(|at| masks[at].count() > 1))
                .map(|picks| (picks, union(picks)))
                .filter(|&(_, union)| union.count() == size);
            assert!(tight_sets(&stored, size).eq(expected), "{size} of {masks:?}");
        }
    }

    #[test]
    fn sets_of_masks_are_those_of_their_definitions() {
        for seed in 0..3000u32 {
            let random = |at: u32| (seed * 9 + at).pow(2).wrapping_mul(0x9e37_79b9) >> 14;
            let masks =
                std::array::from_fn(|at| random(at as u32) & random(at as u32) >> 7 & 0x1ff);
            check_sets::<u16>(masks);
            check_sets::<u32>(masks.map(|mask| mask << 16));
        }
    }

    #[test]
    fn choices_are_the_submasks_of_that_size() {
        for (among, size) in (0..512).flat_map(|among| (0..=9).map(move |size| (among, size))) {
            let expected = (0..512u32).filter(|m| m & !among == 0 && m.count() == size);
            assert!(choices::<u16>(among, size).eq(expected), "{size} of {among:b}");
        }
    }
}
