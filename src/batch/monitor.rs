//! What all threads of a run share: the caller's observer, and the flags that stop the job.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::error::Error;
use crate::event::Event;
use crate::threads;

pub(super) struct Monitor<'a> {
    observer: &'a (dyn Fn(Event<'_>) + Sync),
    cancel: &'a AtomicBool,
    has_failed: AtomicBool,
    pub(super) threads: usize,
    /// For work that one piece spreads over all threads, while the others wait for it.
    pool: OnceLock<rayon::ThreadPool>,
}

impl<'a> Monitor<'a> {
    pub(super) fn new(
        observer: &'a (dyn Fn(Event<'_>) + Sync),
        cancel: &'a AtomicBool,
        threads: usize,
    ) -> Self {
        Self { observer, cancel, has_failed: false.into(), threads, pool: OnceLock::new() }
    }

    pub(super) fn tell(&self, event: Event<'_>) {
        (self.observer)(event);
    }

    pub(super) fn on_all_threads<T: Send>(
        &self,
        work: impl FnOnce() -> T + Send,
    ) -> Result<T, Error> {
        let pool = match self.pool.get() {
            Some(pool) => pool,
            None => threads::pool(self.threads).map(|pool| self.pool.get_or_init(|| pool))?,
        };
        Ok(pool.install(work))
    }

    /// Stops the other threads, since the job has failed.
    pub(super) fn fail(&self) {
        self.has_failed.store(true, Ordering::Relaxed);
    }

    /// Whether long work should be abandoned.
    pub(super) fn is_stopping(&self) -> bool {
        self.cancel.load(Ordering::Relaxed) || self.has_failed.load(Ordering::Relaxed)
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        if self.is_stopping() { Err(Error::Interrupted) } else { Ok(()) }
    }
}
