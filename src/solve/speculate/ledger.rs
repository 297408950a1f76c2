//! Knows when shared work has run out, and lets idle threads sleep without missing any.
//!
//! `tests/loom.rs` compiles this very file over loom's primitives, and tries its interleavings.

use super::sync::atomic::{AtomicUsize, Ordering, fence};
use super::sync::{Condvar, Mutex};

#[derive(Default)]
pub(super) struct Ledger {
    /// Tasks that have been offered and not finished. A task's own offers are counted before it
    /// finishes, so zero means that no work is left anywhere.
    open: AtomicUsize,
    sleepers: AtomicUsize,
    bed: Mutex<()>,
    alarm: Condvar,
}

impl Ledger {
    /// Counts a task, has `publish` put it where others can take it, and wakes them.
    pub(super) fn offer(&self, publish: impl FnOnce()) {
        self.open.fetch_add(1, Ordering::Relaxed);
        publish();
        self.wake();
    }

    /// Call when an offered task is done. A thread that then sees `is_settled` also sees the
    /// results of all tasks.
    pub(super) fn finish(&self) {
        if self.open.fetch_sub(1, Ordering::AcqRel) == 1 {
            self.wake();
        }
    }

    pub(super) fn is_settled(&self) -> bool {
        self.open.load(Ordering::Acquire) == 0
    }

    /// Call after any change that a sleeper's `has_news` would see.
    pub(super) fn wake(&self) {
        // With the fence in `sleep`: either this sees the sleeper, or the sleeper sees the change.
        fence(Ordering::SeqCst);
        if self.sleepers.load(Ordering::Relaxed) > 0 {
            // A sleeper holds the lock from its last check until it waits. Taking the lock here
            // makes sure that the notification does not come between the two.
            drop(self.bed.lock());
            self.alarm.notify_all();
        }
    }

    /// Sleeps until the next [`wake`](Self::wake), unless `has_news` already returns true.
    pub(super) fn sleep(&self, has_news: impl FnOnce() -> bool) {
        let bed = self.bed.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        self.sleepers.fetch_add(1, Ordering::Relaxed);
        fence(Ordering::SeqCst);
        if !has_news() {
            drop(self.alarm.wait(bed));
        }
        self.sleepers.fetch_sub(1, Ordering::Relaxed);
    }
}
