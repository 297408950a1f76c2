//! Random numbers that stay the same for a seed in every release.

use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

use crate::board::Sudoku;

pub(crate) type Stream = Xoshiro256PlusPlus;

/// The stream of one attempt at one puzzle. No two attempts share a state: each of its first
/// three words is a one-to-one function of one more argument.
pub(crate) fn stream(seed: u64, index: u64, attempt: u64) -> Stream {
    let mut state = [0; 32];
    let mut word = 0;
    for (bytes, input) in state.as_chunks_mut().0.iter_mut().zip([seed, index, attempt, 0]) {
        word = SplitMix64::seed_from_u64(word ^ input).next_u64();
        *bytes = word.to_le_bytes();
    }
    Stream::from_seed(state)
}

/// A seed of its own for each description of some options.
pub(crate) fn seed_for(seed: u64, options: &str) -> u64 {
    let mix = |hash: u64, byte| SplitMix64::seed_from_u64(hash ^ u64::from(byte)).next_u64();
    options.bytes().fold(mix(seed, 0), mix)
}

/// A number for a board, to stand in place of an index.
pub(crate) fn fingerprint(board: &impl Sudoku) -> u64 {
    board.cells().chunks(16).fold(0, |hash, cells| {
        let packed = cells.iter().fold(0, |packed, &digit| packed << 4 | u64::from(digit));
        SplitMix64::seed_from_u64(hash ^ packed).next_u64()
    })
}
