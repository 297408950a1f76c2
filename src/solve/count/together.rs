//! One search on all threads, as a count that keeps a solution and ends at a small limit.

use super::findings::Findings;
use super::{Counter, Counting};
use crate::locks::lock;
use crate::solve::rescue::Rescuable;
use crate::solve::{Start, Verdict};
use crate::stop::{self, Stopped};

impl<B: Rescuable> Counter<'_, B> {
    /// Searches up to the counter's limit, on the current rayon pool.
    pub(in crate::solve) fn solve_together(
        &self,
        start: Start<'_, B>,
    ) -> Result<Verdict<B>, Stopped> {
        let findings =
            Findings { verdict: Verdict::none(self.genre.shape).into(), limit: self.limit };
        // Under the true limit, the first thread would reserve all of it.
        let endless = Counter { limit: u64::MAX, findings: Some(&findings), ..*self };
        let go_on = |_| lock(&findings.verdict).count < self.limit && !(self.stop)();
        endless.finish_counts(&mut [Counting::new(start.candidates())], &go_on);
        stop::check(self.stop).map(|()| lock(&findings.verdict).clone())
    }
}
