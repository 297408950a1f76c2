//! A speedup from several repeats, and how sure it is.

use std::fmt;

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::SeedableRng;

use crate::shuffle::below;

/// With fewer, even the range from the least to the most would miss the true median one time in eight.
pub(super) const FEWEST_REPEATS: usize = 5;

const RESAMPLES: usize = 2000;

#[derive(Clone, Copy, Default, Debug)]
pub(super) struct Speedup {
    /// The median of the repeats, which a few disturbed ones do not move.
    pub(super) median: f64,
    /// Its 95% bootstrap interval, unless the repeats are too few.
    pub(super) interval: Option<[f64; 2]>,
    repeats: usize,
}

impl Speedup {
    /// From the speedup of each repeat.
    pub(super) fn of(mut ratios: Vec<f64>, seed: u64) -> Self {
        let (repeats, mut rng) = (ratios.len(), SplitMix64::seed_from_u64(seed));
        let interval = (repeats >= FEWEST_REPEATS).then(|| {
            let resampled = |_| {
                median(&mut Vec::from_iter((0..repeats).map(|_| ratios[below(&mut rng, repeats)])))
            };
            let mut medians = Vec::from_iter((0..RESAMPLES).map(resampled));
            medians.sort_by(f64::total_cmp);
            [medians[RESAMPLES / 40], medians[RESAMPLES - 1 - RESAMPLES / 40]]
        });
        Self { median: median(&mut ratios), interval, repeats }
    }

    /// Whether it is above 1 or below, if the interval is clear of that.
    pub(super) fn is_gain(&self) -> Option<bool> {
        self.interval.filter(|&[low, high]| low > 1.0 || high < 1.0).map(|[low, _]| low > 1.0)
    }

    /// The repeats at which the interval might be clear of 1. It narrows with their square root.
    pub(super) fn repeats_to_tell(&self) -> usize {
        let Some([low, high]) = self.interval else { return FEWEST_REPEATS };
        let reach = (if self.median > 1.0 { low } else { high } / self.median).ln();
        let needed = self.repeats as f64 * (reach / self.median.ln()).powi(2);
        (needed.min(f64::MAX) as usize).max(2 * self.repeats)
    }
}

/// Of two in the middle, it is their geometric mean, which treats a gain and a loss alike.
fn median(values: &mut [f64]) -> f64 {
    values.sort_by(f64::total_cmp);
    (values[values.len() / 2] * values[(values.len() - 1) / 2]).sqrt()
}

impl fmt::Display for Speedup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let interval = self.interval.map(|[low, high]| format!("{low:.2} to {high:.2}"));
        write!(f, "{:>6.2}x  {:>14}", self.median, interval.as_deref().unwrap_or("-"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The ratios are noise around 1.5, with a long tail on both sides.
    #[test]
    fn the_interval_has_the_true_median_nineteen_times_in_twenty() {
        let mut rng = SplitMix64::seed_from_u64(7);
        let mut time = || 1.0 / (1 + below(&mut rng, 1000)) as f64;
        for repeats in [5, 8, 21] {
            let covers = |_: &u64| {
                let ratios = (0..repeats).map(|_| 1.5 * time() / time()).collect();
                Speedup::of(ratios, 1).interval.is_some_and(|[low, high]| low <= 1.5 && 1.5 <= high)
            };
            let covered = (0..300).filter(covers).count();
            assert!((270..=296).contains(&covered), "{covered} with {repeats}");
        }
    }
}
