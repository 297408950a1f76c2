//! Two cells, and a table of the digits that they may have together.

use super::domains::{Domains, Filtered};

/// The digits that one cell allows in another, for each four of its own.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Partners([[u16; 16]; 4]);

impl Partners {
    pub(super) fn new(size: usize, is_allowed: impl Fn(i32, i32) -> bool) -> Self {
        let mut table = [[0; 16]; 4];
        for own in 0..size {
            let others = (0..size)
                .map(|other| u16::from(is_allowed(own as i32 + 1, other as i32 + 1)) << other)
                .sum::<u16>();
            for (four, partners) in table[own / 4].iter_mut().enumerate() {
                *partners |= if four >> (own % 4) & 1 == 1 { others } else { 0 };
            }
        }
        Self(table)
    }

    #[inline(always)]
    fn of(&self, mask: u16) -> u16 {
        let part = |at: usize| self.0[at][usize::from(mask) >> (4 * at) & 15];
        part(0) | part(1) | part(2) | part(3)
    }
}

/// One direction of a pair, with the number of its table.
#[derive(Clone, Copy)]
pub(super) struct Arc {
    pub(super) to: u8,
    pub(super) table: u32,
}

/// All the arcs from one cell.
#[inline(always)]
pub(super) fn filter(
    from: u8,
    arcs: &[Arc],
    tables: &[Partners],
    domains: &mut Domains,
) -> Filtered {
    let mask = domains.get(from);
    for arc in arcs {
        domains.keep(arc.to, tables[arc.table as usize].of(mask))?;
    }
    Ok(())
}
