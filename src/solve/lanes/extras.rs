//! The named rules that all puzzles of a run share, and that only say that digits differ.
//!
//! They are applied before each sweep, which knows nothing of them.

use std::sync::Arc;

use super::layout::{Array, BoxLayout};
use super::singles::{in_two_or_more, remove_naked_singles};
use crate::board::{Genre, Groups, Rules, Ruling};
use crate::solve::vector::Vector;

pub(super) struct Extras {
    pub(super) rules: Arc<Rules>,
    any_digit: u32,
    /// The sets of cells that have each digit once, apart from rows, columns and boxes.
    houses: Groups,
    /// For each of them, its parts in the boxes that have several of its cells.
    crossings: Vec<Vec<Crossing>>,
    /// For each cell, those that differ from it and share no house with it. Empty if there are none.
    peers: Groups,
    /// Cells, and the number of their peers that classic rules do not give them.
    pub(super) busy_cells: Vec<(usize, u32)>,
}

/// A digit that one of two houses has only in the cells that they share is nowhere else in the other.
struct Crossing {
    shared: Vec<u8>,
    rests: [Vec<u8>; 2],
}

impl Extras {
    /// `None` for classic puzzles.
    pub(super) fn of(Genre { shape, ruling }: Genre) -> Option<Self> {
        let Ruling::Shared(variant) = ruling else { return None };
        let rules = Rules::named(shape, variant).expect("a puzzle has had these rules");
        let (units, [.., boxes]) = (shape.units_of_cells(), rules.houses(shape));
        let are_apart = |a: u8, b: u8| {
            (0..3).all(|kind| units[usize::from(a)][kind] != units[usize::from(b)][kind])
        };
        let (mut houses, mut peers, mut counts) = (Vec::new(), Vec::new(), vec![0; units.len()]);
        rules.each_group(shape, &boxes, |_, group| {
            for &cell in group {
                let others = group.iter().filter(|&&other| are_apart(cell, other));
                counts[usize::from(cell)] += others.clone().count() as u32;
                if group.len() < shape.size() {
                    peers.resize(units.len(), Vec::new());
                    peers[usize::from(cell)].extend(others);
                }
            }
            houses.extend((group.len() == shape.size()).then(|| group.to_vec()));
        });
        let crossings_of = |house: &Vec<u8>| {
            let crossing = |own_box: &Vec<u8>| {
                let (shared, rest): (Vec<u8>, _) =
                    house.iter().partition(|cell| own_box.contains(cell));
                let others =
                    own_box.iter().copied().filter(|cell| !shared.contains(cell)).collect();
                (shared.len() > 2).then_some(Crossing { shared, rests: [rest, others] })
            };
            boxes.iter().filter_map(crossing).collect()
        };
        let (crossings, busy_cells) = (
            houses.iter().map(crossings_of).collect(),
            (0..).zip(counts).filter(|it| it.1 > 0).collect(),
        );
        Some(Self { rules, any_digit: shape.any_digit(), houses, crossings, peers, busy_cells })
    }

    /// `spare` is room for as many vectors as `cells` has. The crossings pay once in a round.
    #[inline(always)]
    pub(super) fn apply<V: Vector, L: BoxLayout>(
        &self,
        layout: L,
        cells: &mut [V],
        spare: &mut [V],
        with_crossings: bool,
    ) {
        let (size, zero) = (layout.shape().size(), cells[0].filled(0));
        for (single, cell) in spare.iter_mut().zip(&cells[..self.peers.len()]) {
            *single = cell.if_single();
        }
        for (cell, peers) in cells.iter_mut().zip(&self.peers) {
            *cell &= !union(zero, spare, peers);
        }
        for (house, crossings) in self.houses.iter().zip(&self.crossings) {
            let mut masks = L::Unit::of(zero);
            let (house, own) = (&house[..size], &mut masks.as_mut()[..size]);
            for (mask, &cell) in own.iter_mut().zip(house) {
                *mask = cells[usize::from(cell)];
            }
            remove_naked_singles(own);
            let (repeated, mut any) = (in_two_or_more(own), zero);
            for (&mask, &cell) in own.iter().zip(house) {
                any |= mask;
                cells[usize::from(cell)] = mask & !repeated.zero_unless(mask & !repeated, size);
            }
            cells[usize::from(house[0])] &= (any ^ zero.filled(self.any_digit)).ones_if_zero();
            for Crossing { shared, rests } in crossings.iter().filter(|_| with_crossings) {
                let inside = union(zero, cells, shared);
                let outside = [union(zero, cells, &rests[1]), union(zero, cells, &rests[0])];
                for (rest, in_the_other) in rests.iter().zip(outside) {
                    for &cell in rest {
                        cells[usize::from(cell)] &= in_the_other | !inside;
                    }
                }
            }
        }
    }

    /// Among the lanes whose cells are all single, those that break a rule.
    #[inline(always)]
    pub(super) fn broken<V: Vector>(&self, cells: &[V]) -> u64 {
        let zero = cells[0].filled(0);
        let mut faults = zero;
        for (&cell, peers) in cells.iter().zip(&self.peers) {
            faults |= cell & union(zero, cells, peers);
        }
        for house in &self.houses {
            faults |= union(zero, cells, house) ^ zero.filled(self.any_digit);
        }
        !faults.lanes_equal(0)
    }
}

#[inline(always)]
fn union<V: Vector>(mut all: V, cells: &[V], members: &[u8]) -> V {
    for &member in members {
        all |= cells[usize::from(member)];
    }
    all
}
