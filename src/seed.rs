//! A seed for a user who gave none.

use std::hash::{BuildHasher, RandomState};

/// 53 bits, which every JSON reader keeps exact.
pub fn random_seed() -> u64 {
    RandomState::new().hash_one(()) >> 11
}
