//! Two cells, and a table of the digits that they may have together.

use super::bits::digits;
use super::domains::{Domains, Filtered};

/// For each digit of the first cell those of the second, and the other way round.
#[derive(Clone, Copy)]
pub(super) struct Pairing([[u16; 16]; 2]);

impl Pairing {
    pub(super) fn new(size: usize, is_allowed: impl Fn(i32, i32) -> bool) -> Self {
        let mut table = [[0; 16]; 2];
        for a in 0..size {
            for b in (0..size).filter(|&b| is_allowed(a as i32 + 1, b as i32 + 1)) {
                (table[0][a], table[1][b]) = (table[0][a] | 1 << b, table[1][b] | 1 << a);
            }
        }
        Self(table)
    }

    /// The digits that go with themselves.
    pub(super) fn diagonal(&self) -> u16 {
        (0..16).map(|bit| self.0[0][bit] & 1 << bit).sum()
    }

    pub(super) fn without_diagonal(mut self) -> Self {
        self.0.iter_mut().for_each(|side| (0..16).for_each(|bit| side[bit] &= !(1 << bit)));
        self
    }

    #[inline]
    pub(super) fn filter(&self, a: u8, b: u8, domains: &mut Domains) -> Filtered {
        let partners = |side: &[u16; 16], mask| {
            digits(mask).fold(0, |all, it| all | side[(it as usize - 1) % 16])
        };
        domains.keep(b, partners(&self.0[0], domains.get(a)))?;
        domains.keep(a, partners(&self.0[1], domains.get(b)))?;
        domains.settle()
    }
}
