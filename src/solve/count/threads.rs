//! Shares unfinished counts between threads, earliest first.
//!
//! A thread borrows parts of the earliest counts, works on them for one turn of some milliseconds,
//! and gives back what is left. Many small trees are thus dealt out whole, and a big one in parts.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::counting::Counting;
use super::feed::Counter;
use crate::locks::lock;
use crate::solve::rescue::Rescuable;

/// Lanes run empty at the end of a turn, which costs about a tenth of a millisecond.
const TURN: Duration = Duration::from_millis(5);

/// The solutions that a part reserves: about as many as one turn finds.
const PART_QUOTA: u64 = 1 << 17;

/// A thread borrows no more once it has this many states.
const STATES_FOR_A_TURN: usize = 256;

impl Counter<'_> {
    /// Goes on with `counts` on the current rayon pool, earliest first, until all are done or
    /// `go_on` returns false. Every few milliseconds, `go_on` is called with the number of
    /// solutions so far of the earliest unfinished count.
    pub(crate) fn finish_counts<B: Rescuable>(
        &self,
        counts: &mut [Counting<B>],
        go_on: &(dyn Fn(u64) -> bool + Sync),
    ) {
        let open: VecDeque<_> =
            (0..counts.len()).filter(|&index| !counts[index].is_done()).collect();
        if !open.is_empty() {
            let pool = Mutex::new(Pool { counts, open, workers: 1, is_stopped: false });
            let shared = SharedCounts { counter: self, go_on, pool };
            rayon::scope(|scope| shared.work(scope));
        }
    }
}

struct SharedCounts<'a, B: Rescuable> {
    counter: &'a Counter<'a>,
    go_on: &'a (dyn Fn(u64) -> bool + Sync),
    pool: Mutex<Pool<'a, B>>,
}

struct Pool<'a, B: Rescuable> {
    counts: &'a mut [Counting<B>],
    /// The indices of the counts, from the earliest that is unfinished.
    open: VecDeque<usize>,
    workers: usize,
    is_stopped: bool,
}

/// Which count a part was borrowed from, and how many solutions it has reserved.
struct Loan {
    index: usize,
    quota: u64,
}

impl<'a, B: Rescuable> SharedCounts<'a, B> {
    /// Takes turns while there is work, and calls in another thread when there is work to spare.
    fn work<'scope>(&'scope self, scope: &rayon::Scope<'scope>) {
        let (threads, limit) = (rayon::current_num_threads(), self.counter.limit);
        loop {
            let mut pool = lock(&self.pool);
            let (mut parts, loans) = pool.lend(threads, limit);
            if parts.is_empty() {
                pool.workers -= 1;
                return;
            }
            if pool.workers < threads && pool.has_work(limit) {
                pool.workers += 1;
                scope.spawn(|scope| self.work(scope));
            }
            drop(pool);

            let end = Instant::now() + TURN;
            self.counter.count(&mut parts, &[], &|| Instant::now() < end);

            let earliest = lock(&self.pool).take_back(parts, &loans, limit);
            if earliest.is_some_and(|found| !(self.go_on)(found)) {
                lock(&self.pool).is_stopped = true;
            }
        }
    }
}

impl<B: Rescuable> Pool<'_, B> {
    fn has_work(&self, limit: u64) -> bool {
        self.open.iter().any(|&index| self.counts[index].has_work(limit))
    }

    /// Parts of the earliest counts that have work, but of no more than one thread's share of them.
    fn lend(&mut self, threads: usize, limit: u64) -> (Vec<Counting<B>>, Vec<Loan>) {
        let share = if self.is_stopped { 0 } else { self.open.len().div_ceil(threads) };
        let (mut parts, mut loans, mut states) = (Vec::new(), Vec::new(), 0);
        for &index in &self.open {
            if parts.len() == share || states >= STATES_FOR_A_TURN {
                break;
            }
            if self.counts[index].has_work(limit) {
                let (part, quota) = self.counts[index].lend(PART_QUOTA, limit);
                states += part.states.len();
                parts.push(part);
                loans.push(Loan { index, quota });
            }
        }
        (parts, loans)
    }

    /// Gives the running count of the earliest puzzle that is still unfinished.
    fn take_back(&mut self, parts: Vec<Counting<B>>, loans: &[Loan], limit: u64) -> Option<u64> {
        for (part, loan) in parts.into_iter().zip(loans) {
            self.counts[loan.index].take_back(part, loan.quota, limit);
        }
        while self.counts[*self.open.front()?].is_done() {
            self.open.pop_front();
        }
        Some(self.counts[self.open[0]].found())
    }
}
