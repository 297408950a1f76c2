//! What a comparison found: a table, a verdict and a CSV.

use std::fmt;
use std::time::Duration;

use super::chart;
use super::trial::{Series, Strategy};
use crate::format::write::{Cell, append_csv_record};

/// A speedup smaller than this is within the noise.
const REAL_GAIN: f64 = 1.1;

/// The result of a [`Comparison`](super::Comparison). It displays as a table and a verdict.
pub struct Report {
    lines: Vec<u64>,
    limit: u64,
    repeats: usize,
    /// Sequential search comes first.
    pub(super) series: Vec<Series>,
    invalid: u64,
}

/// Puzzles whose trees are within a factor of two in size.
pub(super) struct SizeClass {
    /// The mean number of nodes in sequential search.
    pub(super) nodes: f64,
    pub(super) speedup: f64,
}

impl Report {
    pub(super) fn new(
        lines: Vec<u64>,
        limit: u64,
        repeats: usize,
        series: Vec<Series>,
        invalid: u64,
    ) -> Self {
        Self { lines, limit, repeats, series, invalid }
    }

    /// The records that were left out because they are not puzzles.
    pub fn invalid(&self) -> u64 {
        self.invalid
    }

    /// A row for each puzzle, strategy and thread count.
    pub fn to_csv(&self) -> String {
        const HEADER: &str =
            "line,strategy,threads,solutions,microseconds,speedup,nodes,wasted_nodes,steals";
        let mut csv = Vec::new();
        append_csv_record(HEADER.split(',').map(|name| Cell::Text(name.into())), &mut csv);
        let decimal = |number: f64| Cell::Json(format!("{number:.3}").into());
        for (index, &line) in self.lines.iter().enumerate() {
            for series in &self.series {
                let (effort, time) = series.best.searches[index];
                let cells = [
                    Cell::Integer(line),
                    Cell::Text(series.contender.strategy.name().into()),
                    Cell::Integer(series.contender.threads as u64),
                    Cell::Integer(effort.verdict.count),
                    decimal(time.as_secs_f64() * 1e6),
                    decimal(self.speedup(series, index)),
                    Cell::Integer(effort.nodes),
                    Cell::Integer(self.wasted(series, index)),
                    Cell::Integer(effort.steals),
                ];
                append_csv_record(cells, &mut csv);
            }
        }
        String::from_utf8_lossy(&csv).into_owned()
    }

    /// The table and the verdict as a JSON object, as `--stats` writes it.
    pub fn to_json(&self) -> String {
        format!("{:#}\n", serde_json::json!({ "verdict": self.verdict() }))
    }

    /// A chart of speedup against tree size, as an SVG document.
    pub fn to_svg(&self) -> String {
        chart::draw(self)
    }

    pub(super) fn goal(&self) -> String {
        match self.limit {
            1 => "first solution".into(),
            2 => "uniqueness proved".into(),
            u64::MAX => "full count".into(),
            limit => format!("count up to {limit}"),
        }
    }

    fn speedup(&self, series: &Series, index: usize) -> f64 {
        ratio(self.series[0].best.searches[index].1, series.best.searches[index].1)
    }

    /// The nodes beyond those that sequential search needed.
    fn wasted(&self, series: &Series, index: usize) -> u64 {
        series.best.searches[index]
            .0
            .nodes
            .saturating_sub(self.series[0].best.searches[index].0.nodes)
    }

    /// Smallest first. A class's speedup is that of its total time.
    pub(super) fn size_classes(&self, series: &Series) -> Vec<SizeClass> {
        let mut sums = [(0u64, 0u64, Duration::ZERO, Duration::ZERO); 64];
        for ((alone, alone_time), (_, time)) in
            self.series[0].best.searches.iter().zip(&series.best.searches)
        {
            let sum = &mut sums[alone.nodes.max(1).ilog2() as usize];
            *sum = (sum.0 + 1, sum.1 + alone.nodes, sum.2 + *alone_time, sum.3 + *time);
        }
        let class = |(puzzles, nodes, alone, time)| SizeClass {
            nodes: nodes as f64 / puzzles as f64,
            speedup: ratio(alone, time),
        };
        sums.into_iter().filter(|sum| sum.0 > 0).map(class).collect()
    }

    fn verdict(&self) -> String {
        let speedup = |series: &Series| ratio(self.series[0].best.wall, series.best.wall);
        let best = |strategy| {
            let parallel = self.series.iter().filter(|series| {
                series.contender.strategy == strategy && series.contender.threads > 1
            });
            parallel.min_by_key(|series| series.best.wall)
        };
        let (Some(speculation), Some(batch)) = (best(Strategy::Speculate), best(Strategy::Batch))
        else {
            return "nothing ran in parallel; give more than one thread".into();
        };
        let classes = self.size_classes(speculation);
        // With no steal nothing ran in parallel, and any gain is noise.
        let has_shared = speculation.best.searches.iter().any(|(effort, _)| effort.steals > 0);
        let is_gain = |speedup| has_shared && speedup >= REAL_GAIN;
        let break_even = classes.iter().rev().take_while(|class| is_gain(class.speedup)).last();
        format!(
            "speculation {} ({:.2}x on {} threads){}; batch gives {:.2}x on {}",
            if is_gain(speedup(speculation)) { "pays" } else { "does not pay" },
            speedup(speculation),
            speculation.contender.threads,
            break_even
                .map(|class| format!(", with gains from about {:.0} nodes up", class.nodes))
                .unwrap_or_default(),
            speedup(batch),
            batch.contender.threads,
        )
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let puzzles = self.lines.len();
        writeln!(
            f,
            "{puzzles} puzzles, {}, best of {}; all strategies agree\n",
            self.goal(),
            self.repeats
        )?;
        writeln!(
            f,
            "strategy   threads    wall ms     CPU ms   median us      p99 us  speedup       nodes     wasted   steals"
        )?;
        for series in &self.series {
            let best = &series.best;
            let mut times: Vec<f64> =
                best.searches.iter().map(|(_, time)| time.as_secs_f64() * 1e6).collect();
            times.sort_by(f64::total_cmp);
            let percentile = |share: usize| times[(puzzles * share).div_ceil(100) - 1];
            writeln!(
                f,
                "{:<10} {:>7} {:>10.2} {:>10.2} {:>11.1} {:>11.1} {:>7.2}x {:>11} {:>10} {:>8}",
                series.contender.strategy.name(),
                series.contender.threads,
                best.wall.as_secs_f64() * 1e3,
                best.cpu.as_secs_f64() * 1e3,
                percentile(50),
                percentile(99),
                ratio(self.series[0].best.wall, best.wall),
                best.searches.iter().map(|(effort, _)| effort.nodes).sum::<u64>(),
                (0..puzzles).map(|index| self.wasted(series, index)).sum::<u64>(),
                best.searches.iter().map(|(effort, _)| effort.steals).sum::<u64>(),
            )?;
        }
        write!(f, "\nverdict: {}", self.verdict())
    }
}

impl fmt::Debug for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A coarse clock may give a time of zero.
fn ratio(before: Duration, after: Duration) -> f64 {
    let tick = Duration::from_nanos(1);
    before.max(tick).div_duration_f64(after.max(tick))
}
