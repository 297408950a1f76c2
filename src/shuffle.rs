//! Range sampling and shuffling that give the same results for a seed, for ever.
//!
//! They are written here because `rand` changes its own between releases.

use rand_xoshiro::rand_core::Rng;

/// A number below `bound`, from one draw. For a bound of 81 the bias is under 1 in 10^17.
#[inline]
pub(crate) fn below(rng: &mut (impl Rng + ?Sized), bound: usize) -> usize {
    ((u128::from(rng.next_u64()) * bound as u128) >> 64) as usize
}

pub(crate) fn shuffle<T>(rng: &mut (impl Rng + ?Sized), items: &mut [T]) {
    for last in (1..items.len()).rev() {
        items.swap(last, below(rng, last + 1));
    }
}
