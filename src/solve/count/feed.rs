//! Keeps the lanes of one thread full with the states of many counts, earliest first.
//!
//! A search takes a state, counts a few solutions and hands back the states that were still
//! waiting. So a small tree keeps to one lane, and a big one soon spreads over all.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use super::counting::Counting;
use crate::board::Candidates;
use crate::solve::search::Subtree;
use crate::solve::{Backend, Feed, MAX_SLOTS, Start, Verdict, lanes, scalar};

/// The solutions that a search counts before it hands back its states.
const SEARCH_QUOTA: u64 = 128;

/// How often the caller is asked whether to go on.
const POLL_INTERVAL: Duration = Duration::from_millis(1);

/// Reading the clock after every search would cost a tenth of an easy one.
const SEARCHES_PER_CLOCK_READING: u32 = 16;

/// Goes on with `counts`, and then adds a count for each of `starts`, until all are done or `go_on`
/// says false.
pub(super) fn count(
    backend: Backend,
    counts: &mut Vec<Counting>,
    starts: &[Option<Start<'_>>],
    limit: u64,
    go_on: &dyn Fn() -> bool,
) {
    counts.reserve(starts.len());
    let mut feed = CountFeed {
        ready: (0..counts.len()).filter(|&index| counts[index].has_work(limit)).collect(),
        counts,
        starts: starts.iter(),
        limit,
        searches: [Search::default(); MAX_SLOTS],
        taken: Candidates([0; 81]),
        left: Vec::new(),
        poll: Poll { go_on, last: Instant::now(), searches: 0, is_stopped: false },
    };
    lanes::count(backend, &mut feed);
    let unstarted = feed.starts.map(|start| start.map(|start| Counting::new(start.candidates())));
    feed.counts.extend(unstarted.map(Option::unwrap_or_default));
}

struct CountFeed<'a> {
    counts: &'a mut Vec<Counting>,
    /// The indices of the counts that have work for another slot.
    ready: BTreeSet<usize>,
    starts: std::slice::Iter<'a, Option<Start<'a>>>,
    limit: u64,
    searches: [Search; MAX_SLOTS],
    /// The state that a slot has just been given.
    taken: Candidates,
    /// What the search that is finishing has handed back.
    left: Vec<Subtree>,
    poll: Poll<'a>,
}

/// Which count a slot works for, and how many solutions it has reserved.
#[derive(Clone, Copy, Default)]
struct Search {
    index: usize,
    quota: u64,
    /// Those of the subtree that it was given.
    doublings: u16,
}

impl CountFeed<'_> {
    fn assign(&mut self, slot: usize, index: usize, doublings: u16) {
        let quota = self.counts[index].reserve(SEARCH_QUOTA << doublings, self.limit);
        self.searches[slot] = Search { index, quota, doublings };
    }
}

impl Feed for CountFeed<'_> {
    fn start(&mut self, slot: usize) -> Option<Start<'_>> {
        if self.poll.is_stopped {
            return None;
        }
        if let Some(&index) = self.ready.first() {
            let Subtree { root, doublings } = self.counts[index].states.pop()?;
            self.taken = root;
            self.assign(slot, index, doublings);
            if !self.counts[index].has_work(self.limit) {
                self.ready.pop_first();
            }
            return Some(Start::Candidates(&self.taken));
        }
        loop {
            let start = *self.starts.next()?;
            self.counts.push(Counting::default());
            if start.is_some() {
                self.assign(slot, self.counts.len() - 1, 0);
                return start;
            }
        }
    }

    fn quota(&self, slot: usize) -> u64 {
        let Search { quota, doublings, .. } = self.searches[slot];
        quota.div_ceil(1 << doublings)
    }

    fn unfinished(&mut self, _: usize) -> Option<&mut Vec<Subtree>> {
        Some(&mut self.left)
    }

    fn finish(&mut self, slot: usize, verdict: &Verdict) {
        let Search { index, quota, doublings } = self.searches[slot];
        let found = verdict.count << doublings;
        if found < quota && !self.left.is_empty() {
            self.left = with_solutions(std::mem::take(&mut self.left));
        }
        self.left.iter_mut().for_each(|tree| tree.doublings += doublings);
        self.counts[index].settle(quota, found, &mut self.left, self.limit);
        if self.counts[index].has_work(self.limit) {
            self.ready.insert(index);
        } else {
            self.ready.remove(&index);
        }
        self.poll.after_search();
    }
}

/// Drops the subtrees that have no solution, in which a search could thrash for ever. The scalar
/// engine gets them all at once, so that one proof serves for all.
#[cold]
fn with_solutions(mut trees: Vec<Subtree>) -> Vec<Subtree> {
    let mut kept = Vec::new();
    loop {
        let roots = trees.iter().map(|tree| Start::Candidates(&tree.root));
        let verdict = scalar::rescue(roots, 1, Verdict::default());
        if verdict.count == 0 {
            return kept;
        }
        kept.extend(trees.extract_if(.., |tree| tree.root.allow(&verdict.solution)));
    }
}

/// Asks the caller now and then whether to go on.
struct Poll<'a> {
    go_on: &'a dyn Fn() -> bool,
    last: Instant,
    searches: u32,
    is_stopped: bool,
}

impl Poll<'_> {
    fn after_search(&mut self) {
        self.searches = (self.searches + 1) % SEARCHES_PER_CLOCK_READING;
        if self.searches == 0 && !self.is_stopped && self.last.elapsed() >= POLL_INTERVAL {
            self.is_stopped = !(self.go_on)();
            self.last = Instant::now();
        }
    }
}
