//! A puzzle's constraints, as they are gathered and as they then propagate.

use super::bits::{Bits, up_to};
use super::constraint::{Constraint, Demand};
use super::domains::Domains;
use super::pair::Pairing;
use super::sets;
use super::sum::Sum;

pub(super) struct Model {
    pub(super) size: usize,
    pub(super) domains: Domains,
    /// What the rules allow in each cell by itself.
    pub(super) allowed: Vec<u16>,
    pub(super) constraints: Vec<Constraint>,
    /// The sets of cells whose plain sum is known.
    pub(super) totals: Vec<(Bits, i32)>,
    /// The sets of more than two cells whose digits differ.
    cliques: Vec<Bits>,
    /// The peers again, as a list for each cell.
    peer_lists: Vec<u8>,
    peer_ends: Vec<usize>,
}

impl Model {
    pub(super) fn new(size: usize) -> Self {
        let (any, (constraints, totals, cliques, peer_lists, peer_ends)) =
            (up_to(size as i32), Default::default());
        Self {
            size,
            domains: Domains::new(any),
            allowed: vec![any; size * size],
            constraints,
            totals,
            cliques,
            peer_lists,
            peer_ends,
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
                self.domains.peers(cell) | (all - Bits::of(&[cell]));
        }
        self.cliques.extend((cells.len() > 2).then_some(all));
        if cells.len() == self.size {
            self.add(cells.into(), Demand::House);
            self.add(cells.into(), Demand::Pointing);
        } else if cells.len() > self.size {
            self.allow(cells[0], 0);
        }
    }

    pub(super) fn pair(&mut self, a: u8, b: u8, pairing: &Pairing) {
        match self.domains.are_peers(a, b) {
            _ if a == b => self.allow(a, pairing.diagonal()),
            true => self.add(vec![a, b], Demand::Pair(pairing.without_diagonal())),
            false => self.add(vec![a, b], Demand::Pair(*pairing)),
        }
    }

    /// A cell may come in several terms.
    pub(super) fn sum(&mut self, terms: impl IntoIterator<Item = (u8, i32)>, total: i32) {
        let mut terms = Vec::from_iter(terms);
        terms.sort_unstable();
        terms.dedup_by(|later, first| {
            first.1 += if later.0 == first.0 { later.1 } else { 0 };
            later.0 == first.0
        });
        terms.retain(|&(_, weight)| weight != 0);
        let (mut cells, mut groups) = (Vec::with_capacity(terms.len()), Vec::new());
        while let Some(&(_, weight)) = terms.first() {
            let mut alike = Bits::default();
            terms.extract_if(.., |term| term.1 == weight).for_each(|(cell, _)| alike.add(cell));
            while !alike.is_empty() {
                let (start, group) = (cells.len(), self.large_group(alike));
                cells.extend(group);
                groups.push((weight, start..cells.len()));
                alike = alike - group;
            }
        }
        match groups[..] {
            [] if total != 0 => self.allow(0, 0),
            [] => {}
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
            let (mut group, mut may_join) = (Bits::default(), Bits::ALL);
            for cell in seed.chain(cells - seed) {
                if may_join.has(cell) && group.size() < self.size {
                    group.add(cell);
                    may_join = may_join & self.domains.peers(cell);
                }
            }
            group
        };
        let first = grown(Bits::default());
        if first.size() + 1 >= cells.size() {
            return first;
        }
        let shares = self.cliques.iter().map(|&clique| clique & cells);
        shares.max_by_key(|share| share.size()).map_or(first, grown)
    }

    /// A sum that others may be derived from.
    pub(super) fn total(&mut self, cells: &[u8], total: i32) {
        self.totals.push((Bits::of(cells), total));
        self.sum(cells.iter().map(|&cell| (cell, 1)), total);
    }

    pub(super) fn houses(&self) -> impl Iterator<Item = &[u8]> {
        self.constraints
            .iter()
            .filter(|it| matches!(it.demand, Demand::House))
            .map(|it| &it.cells[..])
    }

    pub(super) fn finish(&mut self) {
        self.constraints.sort_by_key(Constraint::cost);
        for (number, constraint) in self.constraints.iter().enumerate() {
            constraint
                .cells
                .iter()
                .for_each(|&cell| self.domains.watchers[usize::from(cell)].add(number as u8));
        }
        self.peer_ends.push(0);
        for &peers in &self.domains.peers[..self.size * self.size] {
            self.peer_lists.extend(peers);
            self.peer_ends.push(self.peer_lists.len());
        }
    }

    /// Filters until nothing changes. At a dead end, gives the cells that it arose among.
    pub(super) fn propagate(&mut self) -> Result<(), &[u8]> {
        let domains = &mut self.domains;
        // Each constraint that is awake has a turn before any has a second.
        let mut sweep = Bits::default();
        loop {
            while let Some(cell) = domains.singles.pop().map(usize::from) {
                let (others, peers) = (
                    !domains.masks[cell],
                    &self.peer_lists[self.peer_ends[cell]..self.peer_ends[cell + 1]],
                );
                if let Some(peer) = peers.iter().find(|&&peer| domains.keep(peer, others).is_err())
                {
                    return Err(std::slice::from_ref(peer));
                }
            }
            if sweep.is_empty() {
                sweep = domains.awake;
            }
            let Some(number) = sweep.next() else { return Ok(()) };
            domains.awake = domains.awake - Bits::of(&[number]);
            let is_shared = usize::from(number) + 256 < self.constraints.len();
            domains.current = if is_shared { Bits::default() } else { Bits::of(&[number]) };
            let mut number = usize::from(number);
            while let Some(constraint) = self.constraints.get(number) {
                constraint.filter(domains).map_err(|_| &constraint.cells[..])?;
                number += 256;
            }
        }
    }
}
