//! The termination protocol of speculation, under the interleavings that loom can find.
//! A lost wake-up shows as a deadlock, and an early end as a wrong sum.

use loom::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use loom::sync::{self, Arc};
use loom::thread;

#[path = "../src/solve/speculate/ledger.rs"]
mod ledger;

/// A team in small. A task of height `h` offers one of height `h - 1`.
#[derive(Default)]
struct Team {
    ledger: ledger::Ledger,
    /// The height of the task on offer, or 0. Atomic, since a lock here would hide a missing fence.
    on_offer: AtomicUsize,
    finished: AtomicUsize,
    is_disbanded: AtomicBool,
}

impl Team {
    fn perform(&self, height: usize) {
        if height > 1 {
            self.ledger.offer(|| {
                self.on_offer.fetch_add(height - 1, Ordering::Release);
            });
        }
        self.finished.fetch_add(1, Ordering::Relaxed);
    }

    fn work_until(&self, is_done: impl Fn() -> bool) {
        while !is_done() {
            match self.on_offer.swap(0, Ordering::Acquire) {
                0 => self.ledger.sleep(|| is_done() || self.on_offer.load(Ordering::Relaxed) > 0),
                height => {
                    self.perform(height);
                    self.ledger.finish();
                }
            }
        }
    }
}

fn check(helpers: usize, height: usize, preemptions: usize) {
    let mut model = loom::model::Builder::new();
    model.preemption_bound = Some(preemptions);
    model.check(move || {
        let team = Arc::new(Team::default());
        let help =
            |team: Arc<Team>| move || team.work_until(|| team.is_disbanded.load(Ordering::Relaxed));
        let helpers: Vec<_> =
            (0..helpers).map(|_| thread::spawn(help(Arc::clone(&team)))).collect();
        team.perform(height);
        team.work_until(|| team.ledger.is_settled());
        assert_eq!(team.finished.load(Ordering::Relaxed), height);
        team.is_disbanded.store(true, Ordering::Relaxed);
        team.ledger.wake();
        helpers.into_iter().for_each(|helper| helper.join().unwrap());
    });
}

#[test]
fn a_leader_and_one_helper() {
    check(1, 3, 4);
}

#[test]
fn a_leader_and_two_helpers() {
    check(2, 2, 2);
}
