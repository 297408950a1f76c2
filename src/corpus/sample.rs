//! A uniform sample of a stream, by Waterman's reservoir. It is the same on every run.

use std::num::NonZeroUsize;

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

pub(crate) struct Sample<T> {
    size: NonZeroUsize,
    items: Vec<T>,
    offered: u64,
}

impl<T> Sample<T> {
    pub(crate) fn new(size: NonZeroUsize) -> Self {
        Self { size, items: Vec::new(), offered: 0 }
    }

    pub(crate) fn offer(&mut self, item: T) {
        self.offered += 1;
        if self.items.len() < self.size.get() {
            return self.items.push(item);
        }
        let place = SplitMix64::seed_from_u64(self.offered).next_u64() % self.offered;
        if place < self.size.get() as u64 {
            self.items[place as usize] = item;
        }
    }

    pub(crate) fn items(&self) -> &[T] {
        &self.items
    }
}
