//! Dancing links, for a matrix of any size.
//!
//! An *entry* is one item of one option. Each item has a *ring*, which is a circular list of its
//! entries. An entry that is taken out of its ring keeps its own links, so undoing the removals in
//! reverse order puts everything back. Each item also has a *tally*, which packs three numbers.
//!
//! ```text
//!  links:  │ a head for each item │ option 0's entries │ option 1's entries │ ...
//!
//!  tally:  │ holders: 32 bits │ secondary: 1 bit │ the length of the ring: 31 bits │
//! ```
//!
//! So a single comparison tells whether an item is primary, is uncovered, and has few options left.

use std::ops::Range;

use super::matrix::Table;
use super::walk::{Remainder, Standing};

const SECONDARY: u64 = 1 << 31;

/// One holder, in a tally. An item's holders are the chosen options that contain it, and the branch
/// on that item if there is one.
const HOLDER: u64 = 1 << 32;

#[derive(Clone, Copy)]
struct Link {
    up: u32,
    down: u32,
    item: u32,
    option: u32,
}

#[derive(Clone, Default)]
pub(super) struct DancingLinks {
    links: Vec<Link>,
    /// The color of each link.
    colors: Vec<Option<u32>>,
    /// Where each option's links start, and where the last one's end.
    bounds: Vec<u32>,
    tallies: Vec<u64>,
    /// The ring of uncovered primary items, as `[previous, next]`. The last is its head.
    uncovered: Vec<[u32; 2]>,
    /// The primary items that have got down to one option, in the order in which they did. This
    /// finds a forced move without a scan of all items.
    scarce: Vec<u32>,
    /// An item that has just lost its last option.
    starved: Option<u32>,
    /// The link at which the last choice stopped hiding options, because some item had none left.
    abandoned_at: Option<usize>,
    branches: Vec<Branch>,
    /// For each item, one more than the number of dead ends that involved it. Empty unless
    /// `learning` was called.
    blame: Vec<u64>,
}

#[derive(Clone, Copy, Default)]
struct Branch {
    item: usize,
    /// The items of `scarce` up to here are covered.
    scarce_start: usize,
    /// The length of `scarce` before any option was chosen.
    scarce_end: usize,
}

impl DancingLinks {
    pub(super) fn new(table: &Table) -> Self {
        let items = table.is_primary.len();
        let mut links = Vec::with_capacity(items + table.entries.len());
        links.extend((0..items as u32).map(|item| Link { up: item, down: item, item, option: 0 }));
        let mut tallies = vec![SECONDARY; items];
        let mut uncovered = vec![[items as u32; 2]; items + 1];
        for item in table.primary_items() {
            let last = std::mem::replace(&mut uncovered[items][0], item as u32);
            uncovered[item][0] = last;
            uncovered[last as usize][1] = item as u32;
            tallies[item] = 0;
        }
        for (entries, option) in table.options().zip(0..) {
            for item in entries.iter().map(|entry| entry.item.index()) {
                let (new, last) = (links.len() as u32, links[item].up);
                links.push(Link { up: last, down: item as u32, item: item as u32, option });
                links[last as usize].down = new;
                links[item].up = new;
                tallies[item] += 1;
            }
        }
        let colors = table.entries.iter().map(|entry| entry.color);
        Self {
            links,
            colors: std::iter::repeat_n(None, items).chain(colors).collect(),
            bounds: table.bounds.iter().map(|bound| bound + items as u32).collect(),
            scarce: (0..items as u32).filter(|&item| tallies[item as usize] < 2).collect(),
            tallies,
            uncovered,
            ..Self::default()
        }
    }

    /// Branches on the item with the most dead ends per remaining option, in place of the item with
    /// the fewest options. This keeps the search from finding the same small contradiction again
    /// under every unrelated guess.
    pub(super) fn learning(self) -> Self {
        Self { blame: vec![1; self.tallies.len()], ..self }
    }

    #[inline(always)]
    fn links_of(&self, option: u32) -> Range<usize> {
        self.bounds[option as usize] as usize..self.bounds[option as usize + 1] as usize
    }

    /// The item to branch on, when every uncovered item has at least two options.
    fn most_constrained(&self) -> Option<usize> {
        let (sizes, head) = (&self.tallies, self.tallies.len());
        let next =
            |&item: &usize| Some(self.uncovered[item][1] as usize).filter(|&next| next != head);
        let mut items = std::iter::successors(next(&head), next);
        if !self.blame.is_empty() {
            let cross = |a: usize, b: usize| self.blame[a] * sizes[b];
            return items.reduce(|a, b| if cross(b, a) > cross(a, b) { b } else { a });
        }
        let mut best = items.next()?;
        while sizes[best] > 2
            && let Some(item) = items.find(|&item| sizes[item] < sizes[best])
        {
            best = item;
        }
        Some(best)
    }

    fn dead_end(&mut self, starved: usize, branch: Branch) -> Standing {
        if !self.blame.is_empty() {
            self.blame[starved] += 1;
            self.blame[branch.item] += 1;
        }
        Standing::Dead
    }

    #[inline(always)]
    fn hold(&mut self, item: usize) {
        if self.tallies[item] < SECONDARY {
            let [previous, next] = self.uncovered[item];
            self.uncovered[previous as usize][1] = next;
            self.uncovered[next as usize][0] = previous;
        }
        self.tallies[item] += HOLDER;
    }

    #[inline(always)]
    fn release(&mut self, item: usize) {
        self.tallies[item] -= HOLDER;
        if self.tallies[item] < SECONDARY {
            let [previous, next] = self.uncovered[item];
            self.uncovered[previous as usize][1] = item as u32;
            self.uncovered[next as usize][0] = item as u32;
        }
    }

    /// Hides the options that clash with a new holder of `item`, unless an earlier holder has
    /// hidden them already.
    #[inline(always)]
    fn hide_rivals(&mut self, item: usize, color: Option<u32>) {
        let mut link = self.links[item].down as usize;
        while link != item && self.tallies[item] < 2 * HOLDER {
            if color.is_none() || self.colors[link] != color {
                self.hide(link);
            }
            link = self.links[link].down as usize;
        }
    }

    #[inline(always)]
    fn unhide_rivals(&mut self, item: usize, color: Option<u32>) {
        let mut link = self.links[item].up as usize;
        while link != item && self.tallies[item] < 2 * HOLDER {
            if color.is_none() || self.colors[link] != color {
                self.unhide(link);
            }
            link = self.links[link].up as usize;
        }
    }

    /// Takes an option out of every ring but that of `kept`, through which it is found again.
    #[inline(always)]
    fn hide(&mut self, kept: usize) {
        let option = self.links_of(self.links[kept].option);
        let (links, tallies) = (&mut self.links[..], &mut self.tallies[..]);
        for link in others(option, kept) {
            let Link { up, down, item, .. } = links[link];
            links[up as usize].down = down;
            links[down as usize].up = up;
            let tally = &mut tallies[item as usize];
            *tally -= 1;
            match *tally {
                2.. => {}
                1 => self.scarce.push(item),
                0 => self.starved = Some(item),
            }
        }
    }

    /// An option's entries are in different rings, so their order does not matter.
    #[inline(always)]
    fn unhide(&mut self, kept: usize) {
        let option = self.links_of(self.links[kept].option);
        let (links, tallies) = (&mut self.links[..], &mut self.tallies[..]);
        for link in others(option, kept) {
            let Link { up, down, item, .. } = links[link];
            links[up as usize].down = link as u32;
            links[down as usize].up = link as u32;
            tallies[item as usize] += 1;
        }
    }
}

/// `range` without `skipped`, by arithmetic: a branch on the place of the gap would mispredict.
#[inline(always)]
fn others(range: Range<usize>, skipped: usize) -> impl Iterator<Item = usize> {
    (range.start..range.end - 1).map(move |link| link + usize::from(link >= skipped))
}

impl Remainder for DancingLinks {
    fn branch(&mut self, options: &mut Vec<u32>) -> Standing {
        let parent = self.branches.last().copied().unwrap_or_default();
        if let Some(item) = self.starved.take() {
            return self.dead_end(item as usize, parent);
        }
        let scarce_start = (parent.scarce_start..self.scarce.len())
            .find(|&place| self.tallies[self.scarce[place] as usize] < HOLDER)
            .unwrap_or(self.scarce.len());
        let forced = self.scarce.get(scarce_start).map(|&item| item as usize);
        let item = match forced.or_else(|| self.most_constrained()) {
            None => return Standing::Solved,
            Some(item) if self.tallies[item] == 0 => return self.dead_end(item, parent),
            Some(item) => item,
        };

        let mut link = self.links[item].down as usize;
        while link != item {
            options.push(self.links[link].option);
            link = self.links[link].down as usize;
        }
        self.hold(item);
        self.hide_rivals(item, None);
        // An item that has just lost its last option is no dead end yet, since the option that is
        // chosen next may cover it. If not, it is found again in `scarce`.
        self.starved = None;
        self.branches.push(Branch { item, scarce_start, scarce_end: self.scarce.len() });
        Standing::Open
    }

    fn unbranch(&mut self) {
        if let Some(branch) = self.branches.pop() {
            self.unhide_rivals(branch.item, None);
            self.release(branch.item);
        }
    }

    /// Marks all of the option's items as held first. Any item that then loses its last option is
    /// uncovered, and so is a dead end.
    fn choose(&mut self, option: u32) {
        self.links_of(option).for_each(|link| self.hold(self.links[link].item as usize));
        for link in self.links_of(option) {
            self.hide_rivals(self.links[link].item as usize, self.colors[link]);
            if self.starved.is_some() {
                self.abandoned_at = Some(link + 1);
                return;
            }
        }
    }

    fn unchoose(&mut self, option: u32) {
        let links = self.links_of(option);
        for link in (links.start..self.abandoned_at.take().unwrap_or(links.end)).rev() {
            self.unhide_rivals(self.links[link].item as usize, self.colors[link]);
        }
        links.rev().for_each(|link| self.release(self.links[link].item as usize));
        self.scarce.truncate(self.branches.last().map_or(0, |branch| branch.scarce_end));
        self.starved = None;
    }
}
