//! How long a long count has yet to run.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::locks::lock;
use crate::solve::{Estimate, Estimator};
use crate::stop::Stop;

/// When a count first tries for an estimate. It tries for a quarter of that time, and again after twice as long.
const FIRST_TRY: Duration = Duration::from_secs(1);

/// A time left needs no better.
const PRECISION: f64 = 0.1;

/// Estimates the count, and tells of each estimate on the way. `None` if it is stopped.
type Sampler<'a> = &'a (dyn Fn(Estimator, &dyn Fn(Estimate), Stop<'_>) -> Option<Estimate> + Sync);

pub(super) struct Forecast {
    began: Instant,
    /// The solutions that the count had by then.
    head_start: u64,
    pub(super) estimate: Option<Estimate>,
    due: Duration,
}

impl Forecast {
    pub(super) fn new(head_start: u64) -> Self {
        Self { began: Instant::now(), head_start, estimate: None, due: FIRST_TRY }
    }

    pub(super) fn improve(&mut self, sample: Sampler<'_>) {
        if self.began.elapsed() < self.due || self.estimate.is_some_and(|it| it.is_precise()) {
            return;
        }
        let (end, latest) = (Instant::now() + self.due / 4, Mutex::new(self.estimate));
        let estimator = Estimator::new().precision(PRECISION);
        let last = sample(estimator, &|it| *lock(&latest) = Some(it), &|| Instant::now() > end);
        (self.estimate, self.due) = (last.or(*lock(&latest)), 2 * self.due);
    }

    /// `None` unless there is an estimate, and the count has yet to reach it.
    pub(super) fn seconds_left(&self, solutions: u64, limit: u64) -> Option<f64> {
        let [all, ..] = self.estimate?.figures();
        let wanted = if limit == u64::MAX { all } else { all.min(limit as f64) };
        let pace = (solutions - self.head_start).max(1) as f64 / self.began.elapsed().as_secs_f64();
        Some((wanted - solutions as f64) / pace).filter(|&seconds| seconds > 0.0)
    }
}
