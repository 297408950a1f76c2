//! Draws some items from each group of a stream, and shuffles them. It holds only those drawn.
//!
//! Each item gets two numbers from the seed's SplitMix64 stream. In each group, the items with the
//! lowest first numbers are drawn. The second numbers then order all the drawn items. Ordering by
//! the first would put small groups last, since their drawn numbers are higher. The result for a
//! seed must never change.

use std::collections::{BinaryHeap, HashMap};
use std::num::NonZeroU64;

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

pub(crate) struct Lottery {
    size: NonZeroU64,
    random: SplitMix64,
    /// Each heap has its highest ticket on top, to be replaced when a lower one comes.
    groups: HashMap<String, BinaryHeap<Ticket>>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Ticket {
    number: u64,
    place: u64,
    item: Box<[u8]>,
}

impl Lottery {
    /// To draw `size` items from each group.
    pub(crate) fn new(size: NonZeroU64, seed: u64) -> Self {
        Self { size, random: SplitMix64::seed_from_u64(seed), groups: HashMap::new() }
    }

    pub(crate) fn offer(&mut self, group: String, item: &[u8]) {
        let (number, place) = (self.random.next_u64(), self.random.next_u64());
        let ticket = || Ticket { number, place, item: item.into() };
        let drawn = self.groups.entry(group).or_default();
        if (drawn.len() as u64) < self.size.get() {
            drawn.push(ticket());
        } else if let Some(mut highest) = drawn.peek_mut().filter(|highest| number < highest.number)
        {
            *highest = ticket();
        }
    }

    /// Each group's name and how many of its items are drawn, in no particular order.
    pub(crate) fn counts(&self) -> impl Iterator<Item = (&str, u64)> {
        self.groups.iter().map(|(name, drawn)| (&**name, drawn.len() as u64))
    }

    /// Takes out the items that are drawn, in their random order.
    pub(crate) fn take(&mut self) -> impl Iterator<Item = Box<[u8]>> + use<> {
        let mut tickets: Vec<Ticket> = self.groups.drain().flat_map(|(_, drawn)| drawn).collect();
        tickets.sort_unstable_by_key(|ticket| ticket.place);
        tickets.into_iter().map(|ticket| ticket.item)
    }
}
