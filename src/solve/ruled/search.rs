//! The depth-first search.

use std::cell::Cell;
use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd::{Fallback, u16x16};

use super::bits::{Bits, lowest};
use super::model::Model;
use super::sets::Room;
use super::strand::{Blame, Change, Strand};
use super::translate;
use crate::board::{Grid, GridCandidates, IndexSet, Rules, Shape};
use crate::solve::backend::{Backend, Token};
use crate::solve::search::{Start, Subtree, Verdict};

/// The nodes between two looks at the stop, and after which a search hands its states back to a feed
/// that takes them. They take about a millisecond.
const TURN: u32 = 512;
/// The dead ends after which a search gets a thorough model.
const PATIENCE: u32 = 30;

/// The short searches that find out which cells a hard puzzle turns on, and the nodes of each.
const PROBES: usize = 16;
const PROBE: u32 = 256;

/// The mask of the digit to try first in a cell, or 0.
pub(super) type Likely<'a> = &'a dyn Fn(usize) -> u32;

thread_local! {
    /// The next searches often have the same rules.
    static LAST: Cell<Option<Box<Searcher>>> = const { Cell::new(None) };
}

pub(super) struct Searcher {
    pub(super) shape: Shape,
    rules: Option<Arc<Rules>>,
    model: Model,
    /// The masks of the first state.
    root: Vec<u16>,
    pub(super) strand: Strand,
    pub(super) nodes: u64,
    dead_ends: u32,
}

fn rules_of(start: Start<'_, Grid>) -> (Shape, Option<&Arc<Rules>>) {
    match start {
        Start::Clues(grid) => (grid.shape(), grid.rules()),
        Start::Candidates(candidates) => (candidates.shape, candidates.rules.as_ref()),
    }
}

impl Searcher {
    /// One for the rules of `start`, with no state to search.
    pub(super) fn new(start: Start<'_, Grid>, is_thorough: bool) -> Box<Self> {
        let (shape, rules) = rules_of(start);
        Box::new(Self {
            shape,
            rules: rules.cloned(),
            model: translate::model(shape, rules.map_or(&Rules::NONE, |rules| rules), is_thorough),
            root: Vec::new(),
            strand: Strand::new(shape.cell_count()),
            nodes: 0,
            dead_ends: 0,
        })
    }

    /// One that has begun at `start`. Unless it `forgets`, it may know the dead ends of this thread's last search.
    pub(super) fn reused(start: Start<'_, Grid>, forgets: bool) -> Box<Self> {
        let fits = |last: &Self| {
            (last.shape, last.rules.as_ref()) == rules_of(start)
                && !(forgets && last.model.is_thorough)
        };
        let mut searcher =
            LAST.take().filter(|last| fits(last)).unwrap_or_else(|| Self::new(start, false));
        if forgets {
            searcher.strand.blame = Blame::NONE;
        }
        searcher.begin(start);
        searcher
    }

    pub(super) fn keep_for_reuse(self: Box<Self>) {
        LAST.set(Some(self));
    }

    fn begin(&mut self, start: Start<'_, Grid>) {
        self.root.clear();
        match start {
            Start::Clues(grid) => {
                self.root.extend(grid.cells().iter().map(|&clue| self.shape.mask_of(clue) as u16))
            }
            Start::Candidates(root) => self.root.extend(root.masks.iter().map(|&mask| mask as u16)),
        }
        (self.nodes, self.dead_ends) = (0, 0);
        self.restart();
    }

    fn restart(&mut self) {
        self.strand.stack.clone_from(&self.root);
        self.strand.changes.clear();
        self.strand.changes.push(None);
    }

    /// Most puzzles are solved in less time than a thorough model takes to make.
    #[cold]
    fn become_thorough(&mut self, keeps_states: bool) {
        if !self.model.is_thorough {
            self.model =
                translate::model(self.shape, self.rules.as_deref().unwrap_or(&Rules::NONE), true);
            if keeps_states { self.strand.changes.fill(None) } else { self.restart() }
        }
    }

    /// Begins again, with the blame of many short searches from the root. A strand knows only the dead ends
    /// from before it was split off, and without this the trees of hard killers are 1.5 times as large. True
    /// if one of those searches has given the whole verdict.
    #[cold]
    pub(super) fn probe(
        &mut self,
        backend: Backend,
        limit: u64,
        verdict: &mut Verdict<Grid>,
    ) -> bool {
        self.become_thorough(false);
        self.strand.blame.fades = false;
        for _ in 0..PROBES {
            self.restart();
            verdict.count = 0;
            if self.advance(backend, PROBE, limit, &|_| 0, verdict) {
                return true;
            }
        }
        self.restart();
        (verdict.count, self.strand.blame.fades) = (0, true);
        false
    }

    /// True once the tree is searched, or has shown `limit` solutions.
    pub(super) fn take_turn(
        &mut self,
        backend: Backend,
        limit: u64,
        likely: Likely<'_>,
        verdict: &mut Verdict<Grid>,
    ) -> bool {
        self.advance(backend, TURN, limit, likely, verdict)
    }

    /// The same for a number of nodes. To keep the build short, AVX-512 takes the code of AVX2, and
    /// SSE4.2 the portable code.
    pub(super) fn advance(
        &mut self,
        backend: Backend,
        nodes: u32,
        limit: u64,
        likely: Likely<'_>,
        verdict: &mut Verdict<Grid>,
    ) -> bool {
        macro_rules! on {
            ($simd:expr) => {{
                let simd = $simd;
                simd.vectorize(
                    #[inline(always)]
                    || self.advance_on(simd, nodes, limit, likely, verdict),
                )
            }};
        }
        match backend.0 {
            #[cfg(target_arch = "x86_64")]
            Token::Avx512(_) | Token::Avx2(_) => {
                on!(fearless_simd::Level::new().as_avx2().expect("both backends have AVX2"))
            }
            #[cfg(target_arch = "aarch64")]
            Token::Neon(simd) => on!(simd),
            _ => on!(Fallback::new()),
        }
    }

    #[inline(always)]
    fn advance_on<S: Simd>(
        &mut self,
        simd: S,
        nodes: u32,
        limit: u64,
        likely: Likely<'_>,
        verdict: &mut Verdict<Grid>,
    ) -> bool {
        let cells = self.shape.cell_count();
        let mut room = [[u16x16::splat(simd, 0); _]; _];
        for _ in 0..nodes {
            if self.dead_ends > PATIENCE
                && !self.model.is_thorough
                && !self.strand.changes.is_empty()
            {
                self.become_thorough(verdict.count > 0);
            }
            let Some(change) = self.strand.changes.pop_if(|_| verdict.count < limit) else {
                return true;
            };
            self.nodes += 1;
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
                let place = self.strand.stack.len() + cell;
                self.strand.stack.extend_from_slice(masks);
                self.strand.stack[place] = own;
                self.strand.changes.push(Some((cell as u8, open)));
            }
            verdict.guesses += 1;
        }
        false
    }

    /// Takes the newest state into the model, and propagates. False at a dead end.
    #[inline(always)]
    fn visit<S: Simd>(&mut self, simd: S, room: &mut Room<S>, change: Change) -> bool {
        let (cells, domains) = (self.shape.cell_count(), &mut self.model.domains);
        let start = self.strand.stack.len() - cells;
        domains.masks.cells()[..cells].copy_from_slice(&self.strand.stack[start..]);
        domains.seen.cells()[..cells].copy_from_slice(&self.strand.stack[start..]);
        self.strand.stack.truncate(start);
        (domains.awake, domains.open) = match change {
            Some((cell, open)) => (domains.watchers[usize::from(cell)], open),
            None => {
                domains
                    .masks
                    .cells()
                    .iter_mut()
                    .zip(&self.model.allowed)
                    .for_each(|(mask, allowed)| *mask &= allowed);
                (Bits::below(self.model.constraints.len().min(256)), Bits::below(cells))
            }
        };
        let Err(culprits) = self.model.propagate(simd, room) else { return true };
        self.strand.blame.note_dead_end(culprits, change);
        self.dead_ends = self.dead_ends.saturating_add(1);
        false
    }

    /// The open one with the most blame for each candidate.
    #[inline(always)]
    fn cell_to_guess(&self) -> usize {
        let (domains, mut best) = (&self.model.domains, 0);
        domains.open.for_each(
            #[inline(always)]
            |cell| {
                // Positive floats sort as their bits do.
                let merit =
                    self.strand.blame.cells[cell] / domains.get(cell as u8).count_ones() as f32;
                best = best.max(merit.to_bits() & !0xff | u32::from(!(cell as u8)));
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
        let (mut best, mut most) = (None, 2.0 * self.strand.blame.cells[cell] / count as f32);
        for house in self.model.houses.chunks_exact(self.model.size) {
            let (mut once, mut twice, mut thrice) = (0, 0, 0);
            for mask in house.iter().map(|&cell| domains.get(cell)) {
                (once, twice, thrice) = (once | mask, twice | once & mask, thrice | twice & mask);
            }
            for &cell in house.iter().filter(|_| twice != thrice) {
                let own = domains.get(cell) & twice & !thrice;
                if own != 0 && self.strand.blame.cells[usize::from(cell)] > most {
                    (best, most) =
                        (Some((cell.into(), own)), self.strand.blame.cells[usize::from(cell)]);
                }
            }
        }
        best
    }

    /// Makes one state again of the two that the first guess has left, if there are any.
    pub(super) fn undo_guess(&mut self) {
        if let Some(Some((cell, _))) = self.strand.changes.pop() {
            let (cells, stack) = (self.shape.cell_count(), &mut self.strand.stack);
            stack[usize::from(cell)] |= stack[cells + usize::from(cell)];
            stack.truncate(cells);
        }
    }

    pub(super) fn subtrees(&self) -> impl Iterator<Item = Subtree<Grid>> {
        self.strand.stack.chunks(self.shape.cell_count()).map(|masks| {
            let masks = masks.iter().map(|&mask| mask.into()).collect();
            Subtree {
                root: GridCandidates { shape: self.shape, masks, rules: self.rules.clone() },
                doublings: 0,
            }
        })
    }
}
