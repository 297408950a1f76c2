//! Each contender's figures, and what they say of speculation.

use std::borrow::Cow;
use std::fmt;

use serde::Serialize;

/// A speedup smaller than this is within the noise.
const REAL_GAIN: f64 = 1.1;

/// One contender's figures over all the puzzles. The names are keys of the JSON.
#[derive(Clone, Default, Serialize)]
pub(super) struct Totals {
    pub(super) strategy: &'static str,
    pub(super) threads: usize,
    pub(super) wall_ms: f64,
    pub(super) cpu_ms: f64,
    pub(super) median_us: f64,
    pub(super) p99_us: f64,
    pub(super) speedup: f64,
    pub(super) spread: f64,
    pub(super) nodes: u64,
    pub(super) wasted_nodes: u64,
    pub(super) steals: u64,
}

impl Totals {
    pub(super) const HEADER: &str = "strategy   threads    wall ms     CPU ms   median us      \
                                     p99 us  speedup       nodes     wasted   steals  spread";
}

impl fmt::Display for Totals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { strategy, threads, wall_ms, cpu_ms, median_us, p99_us, speedup, .. } = self;
        write!(f, "{strategy:<10} {threads:>7} {wall_ms:>10.2} {cpu_ms:>10.2} ")?;
        write!(f, "{median_us:>11.1} {p99_us:>11.1} {speedup:>7.2}x ")?;
        let Self { nodes, wasted_nodes, steals, spread, .. } = self;
        write!(f, "{nodes:>11} {wasted_nodes:>10} {steals:>8} {:>6.0}%", 100.0 * spread)
    }
}

/// Puzzles whose trees are within a factor of two in size.
pub(super) struct SizeClass {
    /// The mean number of nodes in sequential search.
    pub(super) nodes: f64,
    pub(super) speedup: f64,
}

pub(super) struct Verdict {
    /// `None` if speculation never had a second thread.
    pub(super) pays: Option<bool>,
    pub(super) text: Cow<'static, str>,
}

impl Verdict {
    pub(super) const NOTHING_PARALLEL: Self = Self {
        pays: None,
        text: Cow::Borrowed("nothing ran in parallel; give more than one thread"),
    };

    /// `classes` are those of speculation, smallest first.
    pub(super) fn judge(speculation: &Totals, batch: &Totals, classes: &[SizeClass]) -> Self {
        let Totals { speedup, threads, steals, .. } = *speculation;
        let pays = steals > 0 && speedup >= REAL_GAIN;
        let break_even = classes.iter().rev().take_while(|class| class.speedup >= REAL_GAIN).last();
        let why = match break_even {
            _ if steals == 0 && speedup > 1.0 => {
                ": no thread took work from another, so that gain is noise".into()
            }
            Some(class) if steals > 0 => {
                format!(", with gains from about {:.0} nodes up", class.nodes)
            }
            _ if !pays && speedup > 1.0 => {
                format!(": a gain under {REAL_GAIN}x is within the noise")
            }
            _ => String::new(),
        };
        let text = format!(
            "speculation {} ({speedup:.2}x on {threads} threads){why}; batch gives {:.2}x on {}",
            if pays { "pays" } else { "does not pay" },
            batch.speedup,
            batch.threads,
        );
        Self { pays: Some(pays), text: text.into() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_speedup_that_is_overruled_comes_with_the_reason() {
        for (speedup, steals, pays, words) in [
            (1.4, 0, false, "does not pay (1.40x on 2 threads): no thread took work"),
            (1.05, 9, false, "does not pay (1.05x on 2 threads): a gain under 1.1x"),
            (0.9, 9, false, "does not pay (0.90x on 2 threads); batch"),
            (1.4, 9, true, "pays (1.40x on 2 threads), with gains from about 300 nodes up; batch"),
        ] {
            let totals = Totals { threads: 2, speedup, steals, ..Totals::default() };
            let verdict = Verdict::judge(&totals, &totals, &[SizeClass { nodes: 300.0, speedup }]);
            assert!(verdict.pays == Some(pays) && verdict.text.contains(words), "{}", verdict.text);
        }
    }
}
