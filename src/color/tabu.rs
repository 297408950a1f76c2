//! Tabu search, which proves nothing but often finds a coloring long before backtracking would.
//!
//! Every vertex always has one of k colors, so some neighbors clash. A move recolors the vertex
//! that removes the most clashes. That vertex may not take its old color again for some moves, a
//! time called the *tenure*. This is Hertz and de Werra's TabuCol.

use std::task::Poll;

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::part::{Method, Part};
use super::{Budget, Graph};

pub(super) struct Tabu {
    graph: Graph,
    k: usize,
    colors: Vec<u32>,
    /// By vertex and then color: the neighbors that have it, precolored ones included.
    rivals: Vec<i32>,
    /// By vertex and then color: the first move at which it may be taken again.
    free_from: Vec<u64>,
    /// Every vertex that clashes, and some that did before the last move.
    clashing: Vec<usize>,
    is_listed: Vec<bool>,
    /// How many more clashes there are than at the best point so far.
    excess: i64,
    moves: u64,
    random: SplitMix64,
}

impl Tabu {
    fn rivals(&self, vertex: usize) -> &[i32] {
        &self.rivals[vertex * self.k..][..self.k]
    }

    /// Gives a vertex a color, having taken away the old one if it is below `k`.
    fn recolor(&mut self, vertex: usize, color: usize) {
        let old = std::mem::replace(&mut self.colors[vertex], color as u32) as usize;
        for neighbor in self.graph.neighbors(vertex) {
            let rivals = &mut self.rivals[neighbor * self.k..][..self.k];
            rivals.get_mut(old).into_iter().for_each(|rivals| *rivals -= 1);
            rivals[color] += 1;
            if self.colors[neighbor] as usize == color && !self.is_listed[neighbor] {
                self.is_listed[neighbor] = true;
                self.clashing.push(neighbor);
            }
        }
    }

    /// The change in clashes, the vertex and the color of a best move. Ties are broken at random.
    fn best_move(&mut self) -> Option<(i32, usize, usize)> {
        let (mut best, mut least, mut ties) = (None, i32::MAX, 0);
        for &vertex in &self.clashing {
            let (rivals, own) =
                (&self.rivals[vertex * self.k..][..self.k], self.colors[vertex] as usize);
            for (color, change) in rivals.iter().map(|count| count - rivals[own]).enumerate() {
                let is_free = || self.free_from[vertex * self.k + color] <= self.moves;
                let sets_record = || self.excess + i64::from(change) < 0;
                if change <= least && color != own && (is_free() || sets_record()) {
                    (least, ties) = (change, if change < least { 1 } else { ties + 1 });
                    if self.random.next_u32().is_multiple_of(ties) {
                        best = Some((change, vertex, color));
                    }
                }
            }
        }
        best
    }
}

impl Method for Tabu {
    fn start(Part { graph, k, bans, hint, .. }: Part) -> Self {
        let count = graph.vertex_count();
        let mut tabu = Self {
            k,
            colors: vec![k as u32; count],
            rivals: vec![0; count * k],
            free_from: vec![0; count * k],
            clashing: graph.vertices().collect(),
            is_listed: vec![true; count],
            excess: 0,
            moves: 0,
            random: SplitMix64::seed_from_u64(k as u64),
            graph,
        };
        bans.iter().for_each(|&(vertex, color)| tabu.rivals[vertex * k + color] += 1);
        let (kept, misfits): (Vec<_>, _) =
            (0..count).partition(|&vertex| (hint[vertex] as usize) < k);
        kept.into_iter().for_each(|vertex| tabu.recolor(vertex, hint[vertex] as usize));
        for vertex in misfits {
            let least_used = (0..k).min_by_key(|&color| tabu.rivals(vertex)[color]);
            tabu.recolor(vertex, least_used.unwrap_or(0));
        }
        tabu
    }

    fn work(&mut self, budget: &mut Budget) -> Poll<Option<&[u32]>> {
        while !budget.is_spent() {
            self.clashing.retain(|&vertex| {
                self.is_listed[vertex] =
                    self.rivals[vertex * self.k + self.colors[vertex] as usize] > 0;
                self.is_listed[vertex]
            });
            if self.clashing.is_empty() {
                return Poll::Ready(Some(&self.colors));
            }
            self.moves += 1;
            budget.spend(20 + 2 * self.clashing.len() * self.k);
            let Some((change, vertex, color)) = self.best_move() else { continue };
            // Short tenures suit most graphs, but on some the search then cycles for ever. So their
            // range goes round from short to long.
            let spread = 10 << (self.moves / 16_384 % 4);
            let tenure = self.random.next_u64() % spread + self.clashing.len() as u64 * 3 / 5;
            self.free_from[vertex * self.k + self.colors[vertex] as usize] =
                self.moves + 1 + tenure;
            self.excess = (self.excess + i64::from(change)).max(0);
            self.recolor(vertex, color);
            budget.spend(2 * self.graph.degree(vertex));
        }
        Poll::Pending
    }
}
