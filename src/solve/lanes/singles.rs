//! Singles among cells whose digits differ.

use crate::solve::vector::Vector;

#[inline(always)]
pub(super) fn remove_naked_singles<V: Vector>(cells: &mut [V]) {
    let mut placed = cells[0].filled(0);
    for cell in &*cells {
        // XOR, not OR: two cells with the same single then empty each other, at no cost.
        placed ^= cell.if_single();
    }
    for cell in cells {
        *cell &= !(placed ^ cell.if_single());
    }
}

#[inline(always)]
pub(super) fn in_two_or_more<V: Vector>(masks: &[V]) -> V {
    let (mut once, mut twice) = (masks[0] | masks[1], masks[0] & masks[1]);
    for &mask in &masks[2..] {
        twice |= once & mask;
        once |= mask;
    }
    twice
}
