//! The depth-first search.

use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd::u16x16;

use super::bits::{Bits, lowest};
use super::model::Model;
use super::sets::Room;
use super::translate;
use crate::board::{Grid, GridCandidates, Rules, Shape};
use crate::solve::search::{Start, Subtree, Verdict};

/// The nodes between two looks at the stop, and after which a search hands its states back to a feed
/// that takes them. They take about a millisecond.
const TURN: u32 = 512;
/// The dead ends after which a search gets a thorough model.
const PATIENCE: u32 = 30;
/// Each dead end counts for this much more than the one before it.
const RECENCY: f32 = 1.002;

/// The blame of each cell of the constraint that fails, where that of the last guess is 1.
const CONSTRAINT_BLAME: f32 = 2.0;

/// The mask of the digit to try first in a cell, or 0.
pub(super) type Likely<'a> = &'a dyn Fn(usize) -> u32;

pub(super) struct Searcher {
    pub(super) shape: Shape,
    pub(super) rules: Option<Arc<Rules>>,
    model: Model,
    /// The masks of the states that wait, end to end, and those of the first.
    stack: Vec<u16>,
    root: Vec<u16>,
    /// For each of them, the cell that has changed since it was propagated and the cells that were
    /// open then, unless it never was.
    changes: Vec<Option<(u8, Bits)>>,
    /// For each cell, its part in the dead ends so far.
    blame: [f32; 256],
    bump: f32,
    dead_ends: u32,
}

impl Searcher {
    pub(super) fn new(shape: Shape, rules: Option<&Arc<Rules>>) -> Self {
        let model = translate::model(shape, rules.map_or(&Rules::NONE, |rules| rules), false);
        let (stack, root, changes) =
            (Vec::with_capacity(16 * shape.cell_count()), Vec::new(), Vec::with_capacity(16));
        Self {
            shape,
            rules: rules.cloned(),
            model,
            stack,
            root,
            changes,
            blame: [1.0; 256],
            bump: 1.0,
            dead_ends: 0,
        }
    }

    /// Makes it as it was when it was new.
    pub(super) fn forget(&mut self) {
        (self.blame, self.bump) = ([1.0; 256], 1.0);
        if self.model.is_thorough {
            self.remodel(false);
        }
    }

    fn remodel(&mut self, is_thorough: bool) {
        self.model = translate::model(
            self.shape,
            self.rules.as_deref().unwrap_or(&Rules::NONE),
            is_thorough,
        );
    }

    pub(super) fn begin(&mut self, start: Start<'_, Grid>) {
        self.root.clear();
        match start {
            Start::Clues(grid) => {
                self.root.extend(grid.cells().iter().map(|&clue| self.shape.mask_of(clue) as u16))
            }
            Start::Candidates(root) => self.root.extend(root.masks.iter().map(|&mask| mask as u16)),
        }
        self.dead_ends = 0;
        self.restart();
    }

    fn restart(&mut self) {
        self.stack.clone_from(&self.root);
        self.changes.clear();
        self.changes.push(None);
    }

    /// Most puzzles are solved in less time than a thorough model takes to make.
    #[cold]
    fn become_thorough(&mut self, has_solution: bool) {
        self.remodel(true);
        if has_solution { self.changes.fill(None) } else { self.restart() }
    }

    /// True once the tree is searched, or has shown `limit` solutions.
    #[inline(always)]
    pub(super) fn take_turn<S: Simd>(
        &mut self,
        simd: S,
        limit: u64,
        likely: Likely<'_>,
        verdict: &mut Verdict<Grid>,
    ) -> bool {
        let cells = self.shape.cell_count();
        let mut room = [[u16x16::splat(simd, 0); _]; _];
        for _ in 0..TURN {
            if self.dead_ends > PATIENCE && !self.model.is_thorough && !self.changes.is_empty() {
                self.become_thorough(verdict.count > 0);
            }
            let Some(change) = self.changes.pop_if(|_| verdict.count < limit) else { return true };
            if !self.visit(simd, &mut room, change) {
                continue;
            }
            let (masks, open) =
                (&self.model.domains.masks.0.as_flattened()[..cells], self.model.domains.open);
            if open.is_empty() {
                if verdict.count == 0 {
                    verdict
                        .solution
                        .cells_mut()
                        .iter_mut()
                        .zip(masks)
                        .for_each(|(cell, &mask)| *cell = lowest(mask) as u8);
                }
                verdict.count += 1;
                continue;
            }
            let cell = self.cell_to_guess();
            let (cell, options) = self.better_guess(cell).unwrap_or((cell, masks[cell]));
            let digit = Some(options & likely(cell) as u16)
                .filter(|&it| it != 0)
                .unwrap_or(options & options.wrapping_neg());
            for own in [masks[cell] ^ digit, digit] {
                let place = self.stack.len() + cell;
                self.stack.extend_from_slice(masks);
                self.stack[place] = own;
                self.changes.push(Some((cell as u8, open)));
            }
            verdict.guesses += 1;
        }
        false
    }

    /// Takes the newest state into the model, and propagates. False at a dead end.
    #[inline(always)]
    fn visit<S: Simd>(&mut self, simd: S, room: &mut Room<S>, change: Option<(u8, Bits)>) -> bool {
        let (cells, domains) = (self.shape.cell_count(), &mut self.model.domains);
        let start = self.stack.len() - cells;
        domains.masks.cells()[..cells].copy_from_slice(&self.stack[start..]);
        domains.seen.cells()[..cells].copy_from_slice(&self.stack[start..]);
        self.stack.truncate(start);
        (domains.awake, domains.open) = match change {
            Some((cell, open)) => (domains.watchers[usize::from(cell)], open),
            None => {
                domains
                    .masks
                    .cells()
                    .iter_mut()
                    .zip(&self.model.allowed)
                    .for_each(|(mask, allowed)| *mask &= allowed);
                (Bits::below(self.model.constraints.len()), Bits::below(cells))
            }
        };
        let Err(culprits) = self.model.propagate(simd, room) else { return true };
        culprits
            .iter()
            .for_each(|&cell| self.blame[usize::from(cell)] += CONSTRAINT_BLAME * self.bump);
        change.into_iter().for_each(|(cell, _)| self.blame[usize::from(cell)] += self.bump);
        (self.bump, self.dead_ends) = (self.bump * RECENCY, self.dead_ends.saturating_add(1));
        if self.bump > 1e9 {
            self.blame
                .iter_mut()
                .chain([&mut self.bump])
                .for_each(|it| *it = (*it / 1e9).max(1e-9));
        }
        false
    }

    /// The open one with the most blame for each candidate.
    #[inline(always)]
    fn cell_to_guess(&self) -> usize {
        let (domains, mut best) = (&self.model.domains, 0);
        domains.open.each(
            #[inline(always)]
            |cell| {
                // Positive floats sort as their bits do.
                let merit = self.blame[usize::from(cell)] / domains.get(cell).count_ones() as f32;
                best = best.max(merit.to_bits() & !0xff | u32::from(!cell));
            },
        );
        usize::from(!(best as u8))
    }

    /// A cell and its digits that have one other place in a house, if that is a more urgent choice than `cell`.
    #[inline(always)]
    fn better_guess(&self, cell: usize) -> Option<(usize, u16)> {
        let domains = &self.model.domains;
        let count = domains.get(cell as u8).count_ones();
        if count == 2 {
            return None;
        }
        let (mut best, mut most) = (None, 2.0 * self.blame[cell] / count as f32);
        for house in self.model.houses.chunks_exact(self.model.size) {
            let (mut once, mut twice, mut thrice) = (0, 0, 0);
            for mask in house.iter().map(|&cell| domains.get(cell)) {
                (once, twice, thrice) = (once | mask, twice | once & mask, thrice | twice & mask);
            }
            for &cell in house.iter().filter(|_| twice != thrice) {
                let own = domains.get(cell) & twice & !thrice;
                if own != 0 && self.blame[usize::from(cell)] > most {
                    (best, most) = (Some((cell.into(), own)), self.blame[usize::from(cell)]);
                }
            }
        }
        best
    }

    pub(super) fn subtrees(&self) -> impl Iterator<Item = Subtree<Grid>> {
        self.stack.chunks(self.shape.cell_count()).map(|masks| {
            let masks = masks.iter().map(|&mask| mask.into()).collect();
            Subtree {
                root: GridCandidates { shape: self.shape, masks, rules: self.rules.clone() },
                doublings: 0,
            }
        })
    }
}
