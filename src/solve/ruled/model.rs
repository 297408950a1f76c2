//! A puzzle's constraints, as they are gathered and as they then propagate.

use fearless_simd::Simd;

use super::bits::{Bits, only, up_to};
use super::constraint::{Constraint, Demand};
use super::domains::Domains;
use super::pair::{Arc, Partners};
use super::sets::Room;
use super::sum::Sum;
use super::{differ, sets};
use crate::board::IndexSet;

/// Each cell, so that one can stand where several may.
static CELLS: [u8; 256] = {
    let (mut cells, mut cell) = ([0; 256], 0);
    while cell < 256 {
        (cells[cell], cell) = (cell as u8, cell + 1);
    }
    cells
};

pub(super) struct Model {
    pub(super) size: usize,
    /// Whether it has the constraints that only a hard puzzle repays.
    pub(super) is_thorough: bool,
    pub(super) domains: Domains,
    /// What the rules allow in each cell by itself.
    pub(super) allowed: Vec<u16>,
    /// The sets of cells that have each digit once, end to end.
    pub(super) houses: Vec<u8>,
    pub(super) constraints: Vec<Constraint>,

    /// Those of them that are [late](Constraint::LATE).
    late: Bits,
    pub(super) tables: Vec<Partners>,
    /// The arcs from each cell, until they are constraints.
    arcs: Vec<Vec<Arc>>,
    /// The sets of cells whose plain sum is known.
    pub(super) totals: Vec<(Bits, i32)>,
    /// The sets of more than two cells whose digits differ.
    cliques: Vec<Bits>,
}

impl Model {
    pub(super) fn new(size: usize, is_thorough: bool) -> Self {
        let (houses, late, tables, arcs, totals) = Default::default();
        let (domains, allowed) = (Domains::new(size * size), vec![up_to(size as i32); size * size]);
        let (constraints, cliques) = (Vec::with_capacity(128), Vec::with_capacity(64));
        Self {
            size,
            is_thorough,
            domains,
            allowed,
            houses,
            constraints,

            late,
            tables,
            arcs,
            totals,
            cliques,
        }
    }

    pub(super) fn add(&mut self, cells: Vec<u8>, demand: Demand) {
        self.constraints.push(Constraint { cells, demand });
    }

    pub(super) fn allow(&mut self, cell: u8, mask: u16) {
        self.allowed[usize::from(cell)] &= mask;
    }

    /// All of these come before any pair or sum, which make use of them.
    pub(super) fn differ(&mut self, cells: &[u8]) {
        let all = Bits::of(cells);
        for &cell in cells {
            self.domains.peers[usize::from(cell)] =
                self.domains.peers(cell) | (all - Bits::only(cell.into()));
        }
        self.cliques.extend((cells.len() > 2).then_some(all));
        if cells.len() > self.size {
            self.allow(cells[0], 0);
        } else if cells.len() == self.size {
            self.houses.extend(cells);
            if self.is_thorough {
                self.add(cells.into(), Demand::Pointing);
            }
        }
    }

    pub(super) fn pairs(
        &mut self,
        pairs: impl IntoIterator<Item = [u8; 2]>,
        is_allowed: &dyn Fn(i32, i32) -> bool,
    ) {
        self.arcs.resize(self.size * self.size, Vec::new());
        // For cells that may be equal, and for peers: the numbers of the tables of both directions.
        let mut tables = [None; 2];
        for [a, b] in pairs {
            if a == b {
                self.allow(
                    a,
                    (1..=self.size as i32)
                        .filter(|&digit| is_allowed(digit, digit))
                        .map(only)
                        .sum(),
                );
                continue;
            }
            let differ = self.domains.are_peers(a, b);
            let may_go = |x: i32, y: i32| is_allowed(x, y) && !(differ && x == y);
            let both = || {
                [Partners::new(self.size, may_go), Partners::new(self.size, |y, x| may_go(x, y))]
            };
            let [there, back] = match tables[usize::from(differ)] {
                Some(known) => known,
                None => {
                    *tables[usize::from(differ)].insert(both().map(|table| self.number_of(table)))
                }
            };
            self.arcs[usize::from(a)].push(Arc { to: b, table: there });
            self.arcs[usize::from(b)].push(Arc { to: a, table: back });
        }
    }

    /// Few tables stay in the cache.
    fn number_of(&mut self, table: Partners) -> u32 {
        let known = self.tables.iter().take(32).position(|known| *known == table);
        self.tables.extend(known.is_none().then_some(table));
        known.unwrap_or(self.tables.len() - 1) as u32
    }

    /// A cell may come in several terms.
    pub(super) fn sum(&mut self, terms: impl IntoIterator<Item = (u8, i32)>, total: i32) {
        let mut terms = Vec::from_iter(terms);
        terms.sort_unstable();
        terms.dedup_by(|later, first| {
            first.1 += if later.0 == first.0 { later.1 } else { 0 };
            later.0 == first.0
        });
        terms.sort_by_key(|&(_, weight)| weight);
        let alike = terms.chunk_by(|a, b| a.1 == b.1).filter(|alike| alike[0].1 != 0);
        self.sum_of_parts(
            alike.map(|alike| {
                (
                    alike[0].1,
                    alike.iter().fold(Bits::EMPTY, |all, it| all | Bits::only(it.0.into())),
                )
            }),
            total,
        );
    }

    /// Each part is a weight and some cells, which no other part has.
    pub(super) fn sum_of_parts(
        &mut self,
        parts: impl IntoIterator<Item = (i32, Bits)>,
        total: i32,
    ) {
        let (mut cells, mut groups) = (Vec::with_capacity(16), Vec::new());
        for (weight, mut alike) in parts {
            while !alike.is_empty() {
                let (start, group) = (cells.len(), self.large_group(alike));
                group.for_each(|cell| cells.push(cell as u8));
                groups.push((weight, start..cells.len()));
                alike = alike - group;
            }
        }
        match groups[..] {
            [] if total != 0 => self.allow(0, 0),
            [] => {}
            [(weight @ (1 | -1), _)] if cells.len() == 1 => {
                self.allow(cells[0], only(weight * total))
            }
            [(weight @ (1 | -1), _)] => {
                let sets = sets::with_sum(self.size, cells.len(), weight * total);
                self.add(cells, Demand::Sets(sets.into()))
            }
            _ => self.add(cells, Demand::Sum(Sum { groups, total })),
        }
    }

    /// Many of `cells` whose digits all differ.
    fn large_group(&self, cells: Bits) -> Bits {
        let grown = |seed: Bits| {
            let (mut group, mut may_join, mut room) = (Bits::EMPTY, Bits::ALL, self.size);
            let mut offer = |cell: usize| {
                if may_join.contains(cell) && room > 0 {
                    (group, may_join, room) =
                        (group | Bits::only(cell), may_join & self.domains.peers[cell], room - 1);
                }
            };
            seed.for_each(&mut offer);
            (cells - seed).for_each(offer);
            group
        };
        let first = grown(Bits::EMPTY);
        if !self.is_thorough || (cells - first).len() <= 1 {
            return first;
        }
        let shares =
            self.cliques.iter().map(|&clique| clique & cells).filter(|share| !share.is_empty());
        shares.max_by_key(|share| share.len()).map_or(first, grown)
    }

    /// A sum that others may be derived from. No cell comes twice.
    pub(super) fn total(&mut self, cells: &[u8], total: i32) {
        self.totals.push((Bits::of(cells), total));
        self.sum_of_parts([(1, Bits::of(cells))], total);
    }

    /// Makes constraints of the pairs so far.
    pub(super) fn gather_arcs(&mut self) {
        for (cell, arcs) in
            (0..=u8::MAX).zip(std::mem::take(&mut self.arcs)).filter(|it| !it.1.is_empty())
        {
            self.add(vec![cell], Demand::Pairs(arcs));
        }
    }

    pub(super) fn finish(&mut self) {
        self.gather_arcs();
        self.constraints.sort_by_cached_key(Constraint::cost);
        for (number, constraint) in self.constraints.iter().enumerate() {
            constraint
                .cells
                .iter()
                .for_each(|&cell| self.domains.watchers[usize::from(cell)].insert(number % 256));
            if constraint.cost() >= Constraint::LATE && number < 256 {
                self.late.insert(number % 256);
            }
        }
        self.domains.expand_peers(self.size * self.size);
    }

    /// Filters until nothing changes. At a dead end, gives the cells that it arose among.
    #[inline(always)]
    pub(super) fn propagate<S: Simd>(&mut self, simd: S, room: &mut Room<S>) -> Result<(), &[u8]> {
        let Self { size, domains, houses, constraints, late, tables, .. } = self;
        // Each constraint that is awake has a turn before any has a second.
        let (mut sweep, mut word) = ([0; 4], 4);
        domains.has_news = true;
        loop {
            if domains.has_news {
                domains.place_singles(simd).map_err(|cell| &CELLS[usize::from(cell)..][..1])?;
                if !constraints.is_empty() {
                    domains.wake(simd);
                }
            }
            while word < 4 && sweep[word] == 0 {
                word += 1;
            }
            if word == 4 {
                let mut next = domains.awake - *late;
                if next.is_empty() {
                    // With the usual size as a constant, its loops are unrolled.
                    if *size == 9 {
                        differ::place_hidden(houses, 9, domains)?
                    } else {
                        differ::place_hidden(houses, *size, domains)?
                    }
                    if domains.has_news {
                        continue;
                    } else if domains.awake.is_empty() {
                        return Ok(());
                    }
                    next = domains.awake;
                }
                (sweep, word) = (next.0, 0);
                continue;
            }
            let mut number = 64 * word + sweep[word].trailing_zeros() as usize;
            sweep[word] &= sweep[word] - 1;
            domains.awake = domains.awake - Bits::only(number % 256);
            domains.current = if number + 256 < constraints.len() {
                Bits::EMPTY
            } else {
                Bits::only(number % 256)
            };
            while let Some(constraint) = constraints.get(number) {
                constraint
                    .filter(simd, tables, room, domains)
                    .map_err(|_| &constraint.cells[..])?;
                number += 256;
            }
        }
    }
}
