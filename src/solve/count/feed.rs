//! Keeps the lanes of one thread full with the states of many counts, earliest first.
//!
//! A search takes a state, counts a few solutions and hands back the states that were still
//! waiting. So a small tree keeps to one lane, and a big one soon spreads over all.

use std::collections::BTreeSet;

use std::time::{Duration, Instant};

use super::counting::Counting;
use crate::board::Genre;
use crate::solve::lanes;
use crate::solve::rescue::Rescuable;
use crate::solve::search::{Purpose, Subtree};
use crate::solve::{Backend, Feed, MAX_SLOTS, Start, Verdict};
use crate::stop::Stop;

/// The solutions that a search counts before it hands back its states.
const SEARCH_QUOTA: u64 = 128;

/// How often the caller is asked whether to go on.
const POLL_INTERVAL: Duration = Duration::from_millis(1);

/// Reading the clock after every search would cost a tenth of an easy one.
const SEARCHES_PER_CLOCK_READING: u32 = 16;

/// How puzzles of one genre are counted.
pub(crate) struct Counter<'a> {
    pub(super) backend: Backend,
    pub(super) genre: Genre,
    pub(super) limit: u64,
    /// Interrupts the rescue of a search that thrashes. The end of a thread's turn must not do
    /// that, or a rescue that needs longer than a turn would never finish.
    pub(in crate::solve) stop: Stop<'a>,
}

impl<'a> Counter<'a> {
    /// The `limit` is at least 1.
    pub(crate) fn new(backend: Backend, genre: Genre, limit: u64, stop: Stop<'a>) -> Self {
        Self { backend, genre, limit, stop }
    }

    /// Goes on with `counts`, and then adds a count for each of `starts`, until all are done or
    /// `go_on` says false.
    pub(super) fn count<B: Rescuable>(
        &self,
        counts: &mut Vec<Counting<B>>,
        starts: &[Option<Start<'_, B>>],
        go_on: &dyn Fn() -> bool,
    ) {
        counts.reserve(starts.len());
        let mut feed = CountFeed {
            ready: (0..counts.len()).filter(|&index| counts[index].has_work(self.limit)).collect(),
            counts,
            starts: starts.iter(),
            counter: self,
            searches: [Assignment::default(); MAX_SLOTS],
            taken: (&B::empty(self.genre.shape)).into(),
            left: Vec::new(),
            poll: Poll { go_on, last: Instant::now(), searches: 0, is_stopped: false },
        };
        lanes::run_unaided(self.backend, self.genre, Purpose::Count, &mut feed);
        let unstarted =
            feed.starts.map(|start| start.map(|start| Counting::new(start.candidates())));
        feed.counts.extend(unstarted.map(Option::unwrap_or_default));
    }
}

struct CountFeed<'a, B: Rescuable> {
    counts: &'a mut Vec<Counting<B>>,
    /// The indices of the counts that have work for another slot.
    ready: BTreeSet<usize>,
    starts: std::slice::Iter<'a, Option<Start<'a, B>>>,
    counter: &'a Counter<'a>,
    searches: [Assignment; MAX_SLOTS],
    /// The state that a slot has just been given.
    taken: B::Candidates,
    /// What the search that is finishing has handed back.
    left: Vec<Subtree<B>>,
    poll: Poll<'a>,
}

/// Which count a slot works for, and how many solutions it has reserved.
#[derive(Clone, Copy, Default)]
struct Assignment {
    index: usize,
    quota: u64,
    /// The doublings of the subtree that it was given: each makes a solution count twice.
    doublings: u16,
}

impl<B: Rescuable> CountFeed<'_, B> {
    fn assign(&mut self, slot: usize, index: usize, doublings: u16) {
        let quota = self.counts[index].reserve(SEARCH_QUOTA << doublings, self.counter.limit);
        self.searches[slot] = Assignment { index, quota, doublings };
    }
}

impl<B: Rescuable> Feed<B> for CountFeed<'_, B> {
    fn start(&mut self, slot: usize) -> Option<Start<'_, B>> {
        if self.poll.is_stopped {
            return None;
        }
        if let Some(&index) = self.ready.first() {
            let Subtree { root, doublings } = self.counts[index].states.pop()?;
            self.taken = root;
            self.assign(slot, index, doublings);
            if !self.counts[index].has_work(self.counter.limit) {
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
        let Assignment { quota, doublings, .. } = self.searches[slot];
        quota.div_ceil(1 << doublings)
    }

    fn unfinished(&mut self, _: usize) -> Option<&mut Vec<Subtree<B>>> {
        Some(&mut self.left)
    }

    fn finish(&mut self, slot: usize, verdict: &Verdict<B>) {
        let Assignment { index, quota, doublings } = self.searches[slot];
        let Counter { backend, limit, stop, .. } = *self.counter;
        let found = verdict.count << doublings;
        let has_thrashed = found < quota && !self.left.is_empty();
        if has_thrashed && self.counts[index].found() < limit {
            self.poll.is_stopped |= B::revive(backend, &mut self.left, stop).is_err();
            self.poll.ask();
        }
        self.left.iter_mut().for_each(|tree| tree.doublings += doublings);
        self.counts[index].settle(quota, found, &mut self.left, limit);
        if self.counts[index].has_work(limit) {
            self.ready.insert(index);
        } else {
            self.ready.remove(&index);
        }
        self.poll.after_search();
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
        if self.searches == 0 {
            self.ask();
        }
    }

    fn ask(&mut self) {
        if !self.is_stopped && self.last.elapsed() >= POLL_INTERVAL {
            self.is_stopped = !(self.go_on)();
            self.last = Instant::now();
        }
    }
}
