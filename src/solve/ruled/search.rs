//! The depth-first search, as an engine that serves a [`Feed`].

use std::cell::Cell;
use std::sync::Arc;

use super::bits::{Bits, is_single, lowest};
use super::model::Model;
use super::translate;
use crate::board::{Grid, GridCandidates, Rules, Shape};
use crate::solve::search::{Feed, Purpose, Start, Subtree, Verdict};
use crate::stop::{self, Stop, Stopped};

/// The nodes between two looks at the stop, and after which a search hands its states back to a feed
/// that takes them. They take a millisecond or two.
const TURN: u32 = 512;

/// Each dead end counts for this much more than the one before it.
const RECENCY: f32 = 1.0002;

/// The blame of the constraint that fails, where that of the last guess is 1.
const CONSTRAINT_BLAME: f32 = 4.0;

thread_local! {
    /// The next searches often have the same rules.
    static LAST: Cell<Option<Box<Searcher>>> = const { Cell::new(None) };
}

/// Runs every search of `feed`, one after another.
pub(in crate::solve) fn run(
    purpose: Purpose,
    feed: &mut dyn Feed<Grid>,
    stop: Stop<'_>,
) -> Result<(), Stopped> {
    let (mut last, mut is_first) = (LAST.take(), purpose != Purpose::Count);
    while let Some(start) = feed.start(0) {
        let (shape, rules) = match start {
            Start::Clues(grid) => (grid.shape(), grid.rules()),
            Start::Candidates(candidates) => (candidates.shape, candidates.rules.as_ref()),
        };
        let same = last.take().filter(|it| it.shape == shape && it.rules.as_ref() == rules);
        let searcher = last.insert(same.unwrap_or_else(|| Searcher::new(shape, rules).into()));
        // What a puzzle's search does must not depend on the puzzles before it. A count is the same
        // in any order, so its turns keep what they have learnt.
        if std::mem::take(&mut is_first) || matches!(start, Start::Clues(_)) {
            (searcher.blame, searcher.bump) = ([1.0; 256], 1.0);
        }
        searcher.begin(start);
        let limit = if let Purpose::Solve { limit } = purpose { limit } else { feed.quota(0) };
        let mut verdict = Verdict::none(shape);
        while !searcher.take_turn(limit, &mut verdict) && feed.unfinished(0).is_none() {
            stop::check(stop)?;
        }
        if let Some(unfinished) = feed.unfinished(0) {
            unfinished.extend(searcher.subtrees());
        }
        feed.finish(0, &verdict);
    }
    LAST.set(last);
    Ok(())
}

struct Searcher {
    shape: Shape,
    rules: Option<Arc<Rules>>,
    model: Model,
    /// The masks of the states that wait, end to end.
    stack: Vec<u16>,
    /// For each of them, the one cell that has changed since it was propagated, unless it never was.
    changes: Vec<Option<u8>>,
    /// For each cell, its part in the dead ends so far.
    blame: [f32; 256],
    bump: f32,
}

impl Searcher {
    fn new(shape: Shape, rules: Option<&Arc<Rules>>) -> Self {
        let model = translate::model(shape, rules.map_or(&Rules::NONE, |rules| rules));
        Self {
            shape,
            rules: rules.cloned(),
            model,
            stack: Vec::new(),
            changes: Vec::new(),
            blame: [1.0; 256],
            bump: 1.0,
        }
    }

    fn begin(&mut self, start: Start<'_, Grid>) {
        self.stack.clone_from(&self.model.allowed);
        let masks = self.stack.iter_mut();
        match start {
            Start::Clues(grid) => masks
                .zip(grid.cells())
                .for_each(|(mask, &clue)| *mask &= self.shape.mask_of(clue) as u16),
            Start::Candidates(root) => {
                masks.zip(&root.masks).for_each(|(mask, &own)| *mask &= own as u16)
            }
        }
        self.changes.clear();
        self.changes.push(None);
    }

    /// True once the tree is searched, or has shown `limit` solutions.
    fn take_turn(&mut self, limit: u64, verdict: &mut Verdict<Grid>) -> bool {
        let cells = self.shape.cell_count();
        for _ in 0..TURN {
            let Some(change) = self.changes.pop_if(|_| verdict.count < limit) else { return true };
            if !self.visit(change) {
                continue;
            }
            let masks = &self.model.domains.masks[..cells];
            let Some(cell) = self.cell_to_guess() else {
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
            };
            let (cell, options) = self.better_guess(cell).unwrap_or((cell, masks[cell]));
            let digit = options & options.wrapping_neg();
            for own in [masks[cell] ^ digit, digit] {
                let place = self.stack.len() + cell;
                self.stack.extend_from_slice(masks);
                self.stack[place] = own;
                self.changes.push(Some(cell as u8));
            }
            verdict.guesses += 1;
        }
        false
    }

    /// Takes the newest state into the model, and propagates. False at a dead end.
    fn visit(&mut self, change: Option<u8>) -> bool {
        let (cells, domains) = (self.shape.cell_count(), &mut self.model.domains);
        let start = self.stack.len() - cells;
        domains.masks[..cells].copy_from_slice(&self.stack[start..]);
        self.stack.truncate(start);
        domains.singles.clear();
        domains.awake = Bits::default();
        let mut changed = change.map_or(0..=(cells - 1) as u8, |cell| cell..=cell);
        if changed.any(|cell| domains.note_change(cell).is_err()) {
            return false;
        }
        let Err(culprits) = self.model.propagate() else { return true };
        let share = CONSTRAINT_BLAME * self.bump / (culprits.len() as f32).sqrt();
        culprits.iter().for_each(|&cell| self.blame[usize::from(cell)] += share);
        change.into_iter().for_each(|cell| self.blame[usize::from(cell)] += self.bump);
        self.bump *= RECENCY;
        if self.bump > 1e9 {
            self.blame
                .iter_mut()
                .chain([&mut self.bump])
                .for_each(|it| *it = (*it / 1e9).max(1e-9));
        }
        false
    }

    /// The one with the most blame for each candidate.
    fn cell_to_guess(&self) -> Option<usize> {
        let (mut best, mut most) = (None, 0.0);
        for (cell, &mask) in self.model.domains.masks[..self.shape.cell_count()].iter().enumerate()
        {
            if !is_single(mask) && self.blame[cell] > most * mask.count_ones() as f32 {
                (best, most) = (Some(cell), self.blame[cell] / mask.count_ones() as f32);
            }
        }
        best
    }

    /// A cell and its digits that have one other place in a house, if that is a more urgent choice than `cell`.
    fn better_guess(&self, cell: usize) -> Option<(usize, u16)> {
        let domains = &self.model.domains;
        let count = domains.masks[cell].count_ones();
        if count == 2 {
            return None;
        }
        let (mut best, mut most) = (None, 2.0 * self.blame[cell] / count as f32);
        for house in self.model.houses() {
            let (mut once, mut twice, mut thrice) = (0, 0, 0);
            for mask in house.iter().map(|&cell| domains.get(cell)) {
                (once, twice, thrice) = (once | mask, twice | once & mask, thrice | twice & mask);
            }
            for &cell in house {
                let own = domains.get(cell) & twice & !thrice;
                if own != 0 && self.blame[usize::from(cell)] > most {
                    (best, most) = (Some((cell.into(), own)), self.blame[usize::from(cell)]);
                }
            }
        }
        best
    }

    fn subtrees(&self) -> impl Iterator<Item = Subtree<Grid>> {
        self.stack.chunks(self.shape.cell_count()).map(|masks| {
            let masks = masks.iter().map(|&mask| mask.into()).collect();
            Subtree {
                root: GridCandidates { shape: self.shape, masks, rules: self.rules.clone() },
                doublings: 0,
            }
        })
    }
}
