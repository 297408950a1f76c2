//! Each contender's figures, and what they say of speculation.

use std::borrow::Cow;
use std::fmt;

use serde::{Serialize, Serializer};

use super::interval::Speedup;

/// To ask for more repeats than this would be no help.
const MOST_REPEATS: usize = 1000;

/// One contender's figures over all the puzzles. The names are keys of the JSON.
#[derive(Clone, Default, Serialize)]
pub(super) struct Totals {
    pub(super) strategy: &'static str,
    pub(super) threads: usize,
    pub(super) wall_ms: f64,
    pub(super) cpu_ms: f64,
    pub(super) median_us: f64,
    pub(super) p99_us: f64,
    #[serde(flatten, serialize_with = "two_keys")]
    pub(super) speedup: Speedup,
    pub(super) spread: f64,
    pub(super) nodes: u64,
    pub(super) wasted_nodes: u64,
    pub(super) steals: u64,
    /// The milliseconds of each repeat, in order.
    pub(super) times: Vec<f64>,
    pub(super) cpu_times: Vec<f64>,
}

fn two_keys<S: Serializer>(speedup: &Speedup, serializer: S) -> Result<S::Ok, S::Error> {
    serde_json::json!({"speedup": speedup.median, "speedup_interval": speedup.interval})
        .serialize(serializer)
}

impl Totals {
    pub(super) const HEADER: &str = "strategy   threads    wall ms     CPU ms   median us      \
        p99 us speedup    95% interval       nodes     wasted   steals  spread";
}

impl fmt::Display for Totals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { strategy, threads, wall_ms, cpu_ms, median_us, p99_us, speedup, .. } = self;
        write!(f, "{strategy:<10} {threads:>7} {wall_ms:>10.2} {cpu_ms:>10.2} ")?;
        write!(f, "{median_us:>11.1} {p99_us:>11.1} {speedup} ")?;
        let Self { nodes, wasted_nodes, steals, spread, .. } = self;
        write!(f, "{nodes:>11} {wasted_nodes:>10} {steals:>8} {:>6.0}%", 100.0 * spread)
    }
}

/// Puzzles whose trees are within a factor of two in size.
pub(super) struct SizeClass {
    /// The mean number of nodes in sequential search.
    pub(super) nodes: f64,
    pub(super) speedup: Speedup,
    pub(super) steals: u64,
}

pub(super) struct Conclusion {
    /// `None` if it cannot tell, or speculation never had a second thread.
    pub(super) pays: Option<bool>,
    pub(super) text: Cow<'static, str>,
}

impl Conclusion {
    pub(super) const NOTHING_PARALLEL: Self = Self {
        pays: None,
        text: Cow::Borrowed("nothing ran in parallel; give more than one thread"),
    };

    /// `classes` are those of speculation, smallest first.
    pub(super) fn judge(speculation: &Totals, batch: &Totals, classes: &[SizeClass]) -> Self {
        let Totals { speedup, threads, steals, .. } = *speculation;
        let gains = |class: &&SizeClass| class.steals > 0 && class.speedup.is_gain() == Some(true);
        let break_even =
            classes.iter().rev().take_while(gains).last().filter(|_| classes.len() > 1);
        let from = break_even.map(|it| format!(", with gains from about {:.0} nodes up", it.nodes));
        let from = from.unwrap_or_default();
        let (pays, finding, why) = match (speedup.is_gain(), speedup.repeats_to_tell()) {
            _ if steals == 0 => {
                (Some(false), "speculation is idle", ": no thread took work from another".into())
            }
            (Some(false), _) => (Some(false), "speculation loses", from),
            (Some(true), _) => (Some(true), "speculation pays", from),
            (None, repeats) => {
                let advice = match repeats {
                    ..=MOST_REPEATS => format!("{from}: {repeats} repeats might tell"),
                    _ => format!("{from}: even {MOST_REPEATS} repeats might not tell"),
                };
                (None, "cannot tell whether speculation pays", advice)
            }
        };
        let interval = speedup.interval.map(|[low, high]| format!(", {low:.3} to {high:.3}"));
        let text = format!(
            "{finding} ({:.2}x on {threads} threads{}){why}; batch gives {:.2}x on {}",
            speedup.median,
            interval.unwrap_or_default(),
            batch.speedup.median,
            batch.threads,
        );
        Self { pays, text: text.into() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_interval_that_is_clear_of_one_decides() {
        let cases: [(&[f64], _, _, _); 6] = [
            (
                &[1.3, 1.4, 1.4, 1.5, 1.6],
                9,
                Some(true),
                "speculation pays (1.40x on 2 threads, 1.300 to 1.600)",
            ),
            (&[0.7, 0.8, 0.9, 0.9, 0.95], 9, Some(false), "speculation loses (0.90x"),
            // The interval reaches 1.9 times as far as 1 is: 5 * 1.9 * 1.9 repeats.
            (&[0.74, 1.1, 1.4, 1.9, 2.46], 9, None, "0.740 to 2.460): 17 repeats might tell"),
            (&[0.9, 0.95, 1.0, 1.1, 1.2], 9, None, "even 1000 repeats might not tell"),
            (&[2.0, 2.0, 2.0], 9, None, "(2.00x on 2 threads): 5 repeats might tell"),
            (&[1.3, 1.4, 1.4, 1.5, 1.6], 0, Some(false), "no thread took work from another"),
        ];
        for (ratios, steals, pays, words) in cases {
            let speedup = Speedup::of(ratios.to_vec(), 1);
            let totals = Totals { threads: 2, speedup, steals, ..Totals::default() };
            let verdict =
                Conclusion::judge(&totals, &totals, &[SizeClass { nodes: 300.0, speedup, steals }]);
            assert!(verdict.pays == pays && verdict.text.contains(words), "{}", verdict.text);
        }
    }
}
