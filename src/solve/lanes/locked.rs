//! Locked candidates: the digits that the other boxes of a band or stack allow in a box's lines.
//!
//! A digit may stay in line `k` of a box only if the other boxes can take it in the other lines, one
//! each and in some order. This also carries placed digits along lines, and turns the hidden
//! singles of a line into hidden singles of a box.

use super::layout::{Array, BoxLayout, MAX_SIDE};
use crate::solve::vector::Vector;

/// Room for a vector for each set of lines, if a box has a side above 4.
pub(super) struct LineSets<V>(Vec<V>);

impl<V: Vector> LineSets<V> {
    #[inline(always)]
    pub(super) fn new(zero: V, longest_side: usize) -> Self {
        Self(vec![zero; if longest_side > 4 { 1 << MAX_SIDE } else { 0 }])
    }

    /// The digits that a box may keep in each of its `lines`. `other(n)` gives the candidates in
    /// the lines of the `n`th other box, from 1.
    #[inline(always)]
    pub(super) fn allowed<'a, L: BoxLayout<Side<V>: 'a>>(
        &mut self,
        lines: usize,
        other: impl Fn(usize) -> &'a L::Side<V>,
    ) -> L::Side<V> {
        let a = other(1);
        let mut allowed = L::Side::of(a[0]);
        if lines == 2 {
            allowed[0] = a[1];
        } else if lines == 3 {
            let b = other(2);
            allowed[0] = a[1] & b[2] | a[2] & b[1];
            allowed[1] = a[0] & b[2] | a[2] & b[0];
            allowed[2] = a[0] & b[1] | a[1] & b[0];
        } else if L::IS_SMALL {
            unreachable!("a small box has no longer side");
        } else if lines == 4 {
            let (b, c) = (other(2), other(3));
            for (k, [x, y, z]) in [(0, [1, 2, 3]), (1, [0, 2, 3]), (2, [0, 1, 3]), (3, [0, 1, 2])] {
                allowed[k] = c[x] & (a[y] & b[z] | a[z] & b[y])
                    | c[y] & (a[x] & b[z] | a[z] & b[x])
                    | c[z] & (a[x] & b[y] | a[y] & b[x]);
            }
        } else {
            // For each set of n lines, the digits that the first n other boxes can take in them.
            let all = (1usize << lines) - 1;
            let taken = &mut self.0[..all];
            taken[0] = !a[0].filled(0);
            for set in 1..all {
                let last = other(set.count_ones() as usize);
                let (mut digits, mut untried) = (a[0].filled(0), set);
                while untried != 0 {
                    let line = untried.trailing_zeros() as usize;
                    digits |= taken[set ^ 1 << line] & last[line];
                    untried &= untried - 1;
                }
                taken[set] = digits;
            }
            for k in 0..lines {
                allowed[k] = taken[all ^ 1 << k];
            }
        }
        allowed
    }
}
