//! What a comparison found: a table, a verdict and a CSV.

use std::fmt;
use std::time::Duration;

use serde_json::json;

use super::trial::{Contender, Series, Strategy, ratio};
use super::verdict::{SizeClass, Totals, Verdict};
use crate::format::write::{Cell, append_csv_record};

/// Timings are unsteady if a strategy's middle run took this much longer than its best.
const UNSTEADY: f64 = 0.15;

/// The result of a [`Comparison`](super::Comparison). It displays as a table and a verdict.
pub struct Report {
    lines: Vec<u64>,
    limit: u64,
    repeats: usize,
    /// Sequential search comes first.
    pub(super) series: Vec<Series>,
    invalid: u64,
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
                    Cell::Integer(effort.solutions),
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
        let verdict = self.verdict();
        let json = json!({
            "command": "compare",
            "puzzles": self.lines.len(),
            "invalid": self.invalid,
            "limit": (self.limit != u64::MAX).then_some(self.limit),
            "repeats": self.repeats,
            "strategies": self.series.iter().map(|series| self.totals(series)).collect::<Vec<_>>(),
            "speculation_pays": verdict.pays,
            "verdict": verdict.text,
            "warnings": self.warnings(),
        });
        format!("{json:#}\n")
    }

    /// Why the timings should not be trusted, if there is a reason.
    pub fn warnings(&self) -> Vec<String> {
        let excesses = self.series.iter().map(|series| (series.usual_excess(), series.contender));
        let worst = excesses.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|worst| worst.0 > UNSTEADY);
        Vec::from_iter(worst.map(|(excess, contender)| {
            format!(
                "the timings are unsteady: half the runs of {contender} took at least {:.0}% longer \
                 than its best. Try a quiet machine, more repeats or more puzzles",
                100.0 * excess
            )
        }))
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

    fn verdict(&self) -> Verdict {
        let best = |strategy| {
            let parallel = self.series.iter().filter(|series| {
                series.contender.strategy == strategy && series.contender.threads > 1
            });
            parallel.min_by_key(|series| series.best.wall)
        };
        let (Some(speculation), Some(batch)) = (best(Strategy::Speculate), best(Strategy::Batch))
        else {
            return Verdict::NOTHING_PARALLEL;
        };
        Verdict::judge(
            &self.totals(speculation),
            &self.totals(batch),
            &self.size_classes(speculation),
        )
    }

    fn totals(&self, series: &Series) -> Totals {
        let (Contender { strategy, threads }, best) = (series.contender, &series.best);
        let mut times: Vec<Duration> = best.searches.iter().map(|(_, time)| *time).collect();
        times.sort();
        let percentile =
            |share: usize| times[(times.len() * share).div_ceil(100) - 1].as_secs_f64() * 1e6;
        Totals {
            strategy: strategy.name(),
            threads,
            wall_ms: best.wall.as_secs_f64() * 1e3,
            cpu_ms: best.cpu.as_secs_f64() * 1e3,
            median_us: percentile(50),
            p99_us: percentile(99),
            speedup: ratio(self.series[0].best.wall, best.wall),
            spread: series.spread(),
            nodes: best.searches.iter().map(|(effort, _)| effort.nodes).sum(),
            wasted_nodes: (0..times.len()).map(|index| self.wasted(series, index)).sum(),
            steals: best.searches.iter().map(|(effort, _)| effort.steals).sum(),
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (puzzles, goal, repeats) = (self.lines.len(), self.goal(), self.repeats);
        writeln!(f, "{puzzles} puzzles, {goal}, best of {repeats}; all strategies agree\n")?;
        writeln!(f, "{}", Totals::HEADER)?;
        self.series.iter().try_for_each(|series| writeln!(f, "{}", self.totals(series)))?;
        write!(f, "\nverdict: {}", self.verdict().text)
    }
}

impl fmt::Debug for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
