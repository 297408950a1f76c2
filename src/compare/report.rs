//! What a comparison found: a table, a verdict and a CSV.

use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use serde_json::json;

use super::interval::Speedup;
use super::machine::Machine;
use super::survey::TreeSurvey;
use super::trial::{Contender, Repeat, Series, Strategy, ratio, size_class};
use super::verdict::{Conclusion, SizeClass, Totals};
use crate::format::write::{Cell, append_csv_record};
use crate::report::plural;
use crate::solve::Backend;

/// Timings are unsteady if a strategy's middle run took this much longer than its best.
const UNSTEADY: f64 = 0.15;

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The result of a [`Comparison`](super::Comparison). It displays as a table and a verdict.
pub struct Report {
    pub(super) lines: Vec<u64>,
    pub(super) limit: u64,
    pub(super) seed: u64,
    pub(super) machine: Machine,
    /// Sequential search comes first.
    pub(super) series: Vec<Series>,
    /// `None` for a search that has no lasting tree.
    pub(super) survey: Option<TreeSurvey>,
    pub(super) invalid: u64,
}

impl Report {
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
                let (effort, time) = series.best[index];
                let cells = [
                    Cell::Integer(line),
                    Cell::Text(series.contender.strategy.name().into()),
                    Cell::Integer(series.contender.threads as u64),
                    Cell::Integer(effort.solutions),
                    decimal(time.as_secs_f64() * 1e6),
                    decimal(ratio(self.series[0].best[index].1, time)),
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
        let (verdict, survey) = (self.verdict(), self.survey.as_ref());
        let json = json!({
            "command": "compare",
            "version": VERSION,
            "machine": self.machine,
            "backend": Backend::best().name(),
            "seed": self.seed,
            "puzzles": self.lines.len(),
            "invalid": self.invalid,
            "limit": (self.limit != u64::MAX).then_some(self.limit),
            "repeats": self.repeats(),
            "strategies": self.series.iter().map(|series| self.totals(series)).collect::<Vec<_>>(),
            "work": survey.map(|survey| survey.all.work),
            "span": survey.map(|survey| survey.all.span),
            "simulated": survey.and_then(TreeSurvey::to_json),
            "speculation_pays": verdict.pays,
            "verdict": verdict.text,
            "warnings": self.warnings(),
        });
        format!("{json:#}\n")
    }

    /// Why the timings should not be trusted, if there is a reason.
    pub fn warnings(&self) -> Vec<String> {
        let excesses =
            self.series.iter().map(|series| (series.excess(self.repeats() / 2), series.contender));
        let worst = excesses.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|worst| worst.0 > UNSTEADY);
        let unsteady = worst.map(|(excess, contender)| {
            format!(
                "the timings are unsteady: half the runs of {contender} took at least {:.0}% longer \
                 than its best. Try a quiet machine, more repeats or more puzzles",
                100.0 * excess
            )
        });
        let cut_short = self.survey.as_ref().map(|it| it.cut_short).filter(|&trees| trees > 0);
        let cut_short = cut_short.map(|trees| {
            format!(
                "in {}, the simulation finds no solution far past the one at which one thread \
                 stops, so its speedup may be too low",
                plural(trees, "tree")
            )
        });
        unsteady.into_iter().chain(cut_short).collect()
    }

    pub(super) fn goal(&self) -> String {
        match self.limit {
            1 => "first solution".into(),
            2 => "uniqueness proved".into(),
            u64::MAX => "full count".into(),
            limit => format!("count up to {limit}"),
        }
    }

    fn repeats(&self) -> usize {
        self.series[0].repeats.len()
    }

    /// Each run is set against the sequential run of its own round, which met much the same noise.
    fn speedup(&self, series: &Series, time: impl Fn(&Repeat) -> Duration) -> Speedup {
        let rounds = self.series[0].repeats.iter().zip(&series.repeats);
        Speedup::of(rounds.map(|(alone, own)| ratio(time(alone), time(own))).collect(), self.seed)
    }

    /// The nodes beyond those that sequential search needed.
    fn wasted(&self, series: &Series, index: usize) -> u64 {
        series.best[index].0.nodes.saturating_sub(self.series[0].best[index].0.nodes)
    }

    /// Smallest first. A class's speedup is that of its total time.
    pub(super) fn size_classes(&self, series: &Series) -> Vec<SizeClass> {
        let mut sums = BTreeMap::new();
        for ((alone, _), (own, _)) in self.series[0].best.iter().zip(&series.best) {
            let sum = sums.entry(size_class(alone)).or_insert((0, 0, 0));
            *sum = (sum.0 + 1, sum.1 + alone.nodes, sum.2 + own.steals);
        }
        let class = |(class, (puzzles, nodes, steals))| SizeClass {
            nodes: nodes as f64 / f64::from(puzzles),
            speedup: self.speedup(series, |repeat| repeat.by_size[&class]),
            steals,
        };
        sums.into_iter().map(class).collect()
    }

    fn verdict(&self) -> Conclusion {
        let best = |strategy| {
            let parallel = self.series.iter().filter(|series| {
                series.contender.strategy == strategy && series.contender.threads > 1
            });
            // By the end of the interval, so that a sure gain goes before a larger one that is not.
            let least = |Speedup { median, interval, .. }| interval.map_or(median, |[low, _]| low);
            let merits = parallel.map(|series| (least(self.speedup(series, |it| it.wall)), series));
            merits.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, series)| series)
        };
        let (Some(speculation), Some(batch)) = (best(Strategy::Speculate), best(Strategy::Batch))
        else {
            return Conclusion::NOTHING_PARALLEL;
        };
        Conclusion::judge(
            &self.totals(speculation),
            &self.totals(batch),
            &self.size_classes(speculation),
        )
    }

    fn totals(&self, series: &Series) -> Totals {
        let (Contender { strategy, threads }, best) = (series.contender, &series.best);
        let (fastest, milliseconds) =
            (series.ranked()[0], |time: Duration| time.as_secs_f64() * 1e3);
        let mut times: Vec<Duration> = best.iter().map(|(_, time)| *time).collect();
        times.sort();
        let percentile =
            |share: usize| times[(times.len() * share).div_ceil(100) - 1].as_secs_f64() * 1e6;
        Totals {
            strategy: strategy.name(),
            threads,
            wall_ms: milliseconds(fastest.wall),
            cpu_ms: milliseconds(fastest.cpu),
            median_us: percentile(50),
            p99_us: percentile(99),
            speedup: self.speedup(series, |repeat| repeat.wall),
            spread: series.excess(self.repeats() - 1),
            nodes: best.iter().map(|(effort, _)| effort.nodes).sum(),
            wasted_nodes: (0..times.len()).map(|index| self.wasted(series, index)).sum(),
            steals: best.iter().map(|(effort, _)| effort.steals).sum(),
            times: series.repeats.iter().map(|repeat| milliseconds(repeat.wall)).collect(),
            cpu_times: series.repeats.iter().map(|repeat| milliseconds(repeat.cpu)).collect(),
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (puzzles, goal) = (plural(self.lines.len() as u64, "puzzle"), self.goal());
        let repeats = plural(self.repeats() as u64, "repeat");
        writeln!(f, "{puzzles}, {goal}, {repeats}; all strategies agree")?;
        writeln!(f, "gridmill {VERSION} on {}, seed {}\n", self.machine, self.seed)?;
        writeln!(f, "{}", Totals::HEADER)?;
        self.series.iter().try_for_each(|series| writeln!(f, "{}", self.totals(series)))?;
        self.survey.iter().try_for_each(|survey| write!(f, "\n{survey}"))?;
        write!(f, "\nverdict: {}", self.verdict().text)
    }
}

impl fmt::Debug for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
