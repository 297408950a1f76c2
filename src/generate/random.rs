//! Random numbers that a seed stands for, for ever.
//!
//! Range sampling and shuffling are written here because `rand` changes its own between releases.

use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

use crate::board::Board;

pub(super) type Stream = Xoshiro256PlusPlus;

/// The stream of one attempt at one puzzle. No two attempts share a state: each of its first
/// three words is a one-to-one function of one more argument.
pub(super) fn stream(seed: u64, index: u64, attempt: u64) -> Stream {
    let mut state = [0; 32];
    let mut word = 0;
    for (bytes, input) in state.as_chunks_mut().0.iter_mut().zip([seed, index, attempt, 0]) {
        word = SplitMix64::seed_from_u64(word ^ input).next_u64();
        *bytes = word.to_le_bytes();
    }
    Stream::from_seed(state)
}

/// A number for a board, to stand in place of an index.
pub(super) fn fingerprint(board: &Board) -> u64 {
    board.0.chunks(16).fold(0, |hash, cells| {
        let packed = cells.iter().fold(0, |packed, &digit| packed << 4 | u64::from(digit));
        SplitMix64::seed_from_u64(hash ^ packed).next_u64()
    })
}

/// A number below `bound`, from one draw. For a bound of 81 the bias is under 1 in 10^17.
#[inline]
pub(super) fn below(rng: &mut (impl Rng + ?Sized), bound: usize) -> usize {
    ((u128::from(rng.next_u64()) * bound as u128) >> 64) as usize
}

pub(super) fn shuffle<T>(rng: &mut (impl Rng + ?Sized), items: &mut [T]) {
    for last in (1..items.len()).rev() {
        items.swap(last, below(rng, last + 1));
    }
}
