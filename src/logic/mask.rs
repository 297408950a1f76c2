//! Nine-bit masks: the digits of a cell, or the slots of a unit.

/// The indices of the set bits, lowest first.
#[inline]
pub(super) fn ones(mask: impl Into<u32>) -> impl Iterator<Item = usize> + Clone {
    let mut rest: u32 = mask.into();
    std::iter::from_fn(move || {
        let index = (rest != 0).then(|| rest.trailing_zeros() as usize);
        rest &= rest.wrapping_sub(1);
        index
    })
}

/// The index of the set bit, if there is exactly one.
#[inline]
pub(super) fn only_one(mask: u16) -> Option<usize> {
    (count(mask) == 1).then(|| mask.trailing_zeros() as usize)
}

/// The number of set bits. A table, because baseline x86-64 has no instruction for it.
#[inline]
pub(super) fn count(mask: u16) -> usize {
    static COUNTS: [u8; 512] = {
        let mut counts = [0; 512];
        let mut mask = 0;
        while mask < 512 {
            counts[mask] = mask.count_ones() as u8;
            mask += 1;
        }
        counts
    };
    COUNTS[usize::from(mask) % 512].into()
}

/// Each way to pick `size` of the bits of `among`.
#[inline]
pub(super) fn choices(among: u16, size: usize) -> impl Iterator<Item = u16> {
    let first = (count(among) >= size).then(|| lowest(among, size));
    std::iter::successors(first, move |&choice| {
        // Carry the lowest run of chosen bits one place up, and start the rest of it over.
        let carried = (choice | !among).wrapping_add(choice & choice.wrapping_neg()) & among;
        (carried > choice).then(|| carried | lowest(among, size - count(carried)))
    })
}

#[inline]
fn lowest(mask: u16, size: usize) -> u16 {
    mask ^ (0..size).fold(mask, |rest, _| rest & (rest - 1))
}

/// Each way to pick `size` of `masks` that have only `size` bits between them, as the picks and
/// their union. Naked sets, hidden sets and fish are all this, seen from different sides.
/// A mask with one bit is a single, and takes no part.
#[inline]
pub(super) fn tight_sets(masks: [u16; 9], size: usize) -> impl Iterator<Item = (u16, u16)> {
    let small = (0..9).fold(0, |small, index| {
        small | u16::from((2..=size).contains(&count(masks[index]))) << index
    });
    choices(small, size)
        .map(move |picks| (picks, ones(picks).fold(0, |union, index| union | masks[index])))
        .filter(move |&(_, union)| count(union) == size)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn choices_are_the_submasks_of_that_size() {
        for (among, size) in (0..512).flat_map(|among| (0..=9).map(move |size| (among, size))) {
            let expected = (0..512u16).filter(|m| m & !among == 0 && m.count_ones() == size);
            assert!(choices(among, size as usize).eq(expected), "{size} of {among:b}");
        }
    }
}
