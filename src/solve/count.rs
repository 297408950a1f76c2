//! Counts the solutions of one big tree on all lanes, and on all threads.
//!
//! A lane takes a state, counts a few solutions and hands back the states that were still waiting,
//! so one tree soon feeds every lane. Between spells of that, a thread shares its pile of states.

use std::sync::atomic::{AtomicU64, Ordering};

use super::{Feed, Solver, Start, Verdict, lanes};
use crate::board::Candidates;

/// The solutions that a lane counts before it hands back its states.
const LANE_QUOTA: u64 = 256;

/// The solutions in one spell. Short ones get work to other threads soon; long ones, of some
/// milliseconds, keep the lanes full for more of the time.
const SHORTEST_SPELL: u64 = 1 << 10;
const LONGEST_SPELL: u64 = 1 << 16;

/// Hears the running count after each spell. False to give up.
pub(crate) type Onlooker<'a> = dyn Fn(u64) -> bool + Sync + 'a;

impl Solver {
    /// Counts on this thread. Below `enough` the count is exact.
    pub(crate) fn count_on_lanes(&self, start: Start<'_>, enough: u64) -> u64 {
        self.spell(&mut vec![start.candidates()], enough)
    }

    /// Counts on the current rayon pool. Below `limit` the count is exact, unless `onlooker` gave up.
    pub(crate) fn count_on_threads(
        &self,
        start: Start<'_>,
        limit: u64,
        onlooker: &Onlooker<'_>,
    ) -> u64 {
        let census = Census { solver: self, limit, onlooker, total: AtomicU64::new(0) };
        rayon::scope(|scope| census.work(vec![start.candidates()], scope));
        census.total.into_inner()
    }

    /// Counts until `states` is empty or `enough` are found, and leaves the rest in `states`.
    fn spell(&self, states: &mut Vec<Candidates>, enough: u64) -> u64 {
        let mut pile = Pile { states, taken: Candidates([0; 81]), count: 0, enough };
        lanes::count(self.backend, LANE_QUOTA, &mut pile);
        pile.count
    }
}

struct Census<'a> {
    solver: &'a Solver,
    limit: u64,
    onlooker: &'a Onlooker<'a>,
    total: AtomicU64,
}

impl Census<'_> {
    fn work<'scope>(&'scope self, mut states: Vec<Candidates>, scope: &rayon::Scope<'scope>) {
        while let so_far = self.total.load(Ordering::Relaxed)
            && so_far < self.limit
            && !states.is_empty()
            && (self.onlooker)(so_far)
        {
            let length = (so_far / 16).clamp(SHORTEST_SPELL, LONGEST_SPELL);
            self.total.fetch_add(self.solver.spell(&mut states, length), Ordering::Relaxed);
            if rayon_core::current_thread_has_pending_tasks() == Some(false) {
                // Every other state, since the oldest few outweigh all the rest.
                let mut turn = false;
                let shared: Vec<_> = states
                    .extract_if(.., |_| {
                        turn = !turn;
                        turn
                    })
                    .collect();
                scope.spawn(|scope| self.work(shared, scope));
            }
        }
    }
}

/// Newest first, which keeps the pile small.
struct Pile<'a> {
    states: &'a mut Vec<Candidates>,
    taken: Candidates,
    count: u64,
    enough: u64,
}

impl Feed for Pile<'_> {
    fn start(&mut self, _: usize) -> Option<Start<'_>> {
        self.taken = self.states.pop_if(|_| self.count < self.enough)?;
        Some(Start::Candidates(&self.taken))
    }

    fn finish(&mut self, _: usize, verdict: &Verdict) {
        self.count += verdict.count;
    }

    fn unfinished(&mut self) -> Option<&mut Vec<Candidates>> {
        Some(self.states)
    }
}
