//! The one way to stop a long call.

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};

/// Asked every few milliseconds of a long search whether to give it up.
pub(crate) type Stop<'a> = &'a (dyn Fn() -> bool + Sync);

pub(crate) const NEVER: Stop<'static> = &|| false;

/// A call was given up, as the function passed to [`until`](Stoppable::until) asked.
#[derive(Clone, Copy, PartialEq, Eq, Debug, thiserror::Error)]
#[error("stopped before it was done")]
pub struct Stopped;

/// Something whose calls can run for long: a count may be endless, and one 25x25 puzzle can take hours.
///
/// ```
/// use std::num::NonZeroU64;
/// use std::time::{Duration, Instant};
///
/// use gridmill::{Board, Solver, Stoppable, Stopped};
///
/// let (solver, deadline) = (Solver::new(), Instant::now() + Duration::from_millis(50));
/// let in_time = solver.until(|| Instant::now() > deadline);
/// assert_eq!(in_time.count_batch(&[Board::EMPTY], NonZeroU64::MAX), Err(Stopped));
/// ```
pub trait Stoppable: Sized {
    /// Gives the same long calls, which fail with [`Stopped`] once `stop` has returned true. Any of their
    /// threads may call it, every few milliseconds as a rule.
    fn until<'a>(self, stop: impl Fn() -> bool + Sync + 'a) -> Until<'a, Self> {
        Until { inner: self, stop: Box::new(latched(stop)), has_ended: false }
    }
}

/// The long calls of a [`Stoppable`], in the form that can be stopped.
#[must_use]
pub struct Until<'a, T> {
    pub(crate) inner: T,
    pub(crate) stop: Box<dyn Fn() -> bool + Sync + 'a>,
    has_ended: bool,
}

impl<T> Until<'_, T> {
    /// The next item of an iterator, which ends after it has said that it was stopped.
    pub(crate) fn next_with<I>(
        &mut self,
        next: impl FnOnce(&mut T, Stop<'_>) -> Result<Option<I>, Stopped>,
    ) -> Option<Result<I, Stopped>> {
        let item = (!self.has_ended).then(|| next(&mut self.inner, &self.stop))?;
        self.has_ended = item.is_err();
        item.transpose()
    }
}

impl<T: fmt::Debug> fmt::Debug for Until<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Until").field(&self.inner).finish_non_exhaustive()
    }
}

/// Says true for ever, and to all threads, once `stop` has.
pub(crate) fn latched(stop: impl Fn() -> bool + Sync) -> impl Fn() -> bool + Sync {
    let is_stopped = AtomicBool::new(false);
    move || {
        if !is_stopped.load(Ordering::Relaxed) && stop() {
            is_stopped.store(true, Ordering::Relaxed);
        }
        is_stopped.load(Ordering::Relaxed)
    }
}

pub(crate) fn check(stop: Stop<'_>) -> Result<(), Stopped> {
    if stop() { Err(Stopped) } else { Ok(()) }
}

/// The result of a call that was given [`NEVER`].
pub(crate) fn unstopped<T>(result: Result<T, Stopped>) -> T {
    result.expect("nothing stops it")
}
