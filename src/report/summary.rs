//! What a finished job did, for people and as JSON. Each task adds its own part.

use std::fmt;
use std::time::Duration;

use serde_json::{Map, Value, json};

use super::chart::{Chart, Headline};
use super::tally::{PASSED_OVER, RECORDS, SOLUTIONS_PASSED_OVER, Tally};
use super::words::{grouped, plural};
use crate::board::Shape;
use crate::error::Remedy;

/// What a job did. Counts cover the whole job, a resumed part included; times cover this run.
///
/// It displays as the few lines that the command prints.
pub struct Summary {
    command: &'static str,
    counts: Counts,
    /// That of the first puzzles.
    pub(crate) shape: Shape,
    pub(crate) tally: Tally,
    pub(super) inputs: Vec<InputSummary>,
    pub(crate) timing: Timing,
    pub(crate) headlines: Vec<Headline>,
    pub(crate) table: Option<String>,
    lines: Vec<String>,
    facts: Map<String, Value>,
    warnings: Vec<(String, Option<Remedy>)>,
}

/// The names of the counts that a task's statistics list.
#[derive(Clone, Copy, Default)]
pub(crate) struct Counts {
    /// Every record is counted under one of these.
    pub(crate) statuses: &'static [&'static str],
    pub(crate) totals: &'static [&'static str],
}

pub(crate) struct InputSummary {
    pub(crate) name: String,
    /// What it turned out to be, for people to read.
    pub(crate) format: String,
}

pub(crate) struct Timing {
    pub(crate) elapsed: Duration,
    pub(crate) threads: usize,
    pub(crate) backend: &'static str,
    /// The records that an earlier run did.
    pub(crate) resumed_records: u64,
}

impl Summary {
    /// The number of records.
    pub fn records(&self) -> u64 {
        self.tally.get(RECORDS)
    }

    /// The number of records with a status, such as `"unique"` or `"invalid"`, or another count of
    /// this kind of job, such as `"minimal"`. It is 0 for one that this kind of job does not give.
    pub fn count(&self, status: &str) -> u64 {
        let mut counts = self.statuses().chain(self.totals());
        counts.find(|(name, _)| *name == status).map_or(0, |(_, count)| count)
    }

    /// What a user should know although nothing failed, each with the setting that would remove its
    /// cause, if any.
    pub fn warnings(&self) -> impl Iterator<Item = (&str, Option<Remedy>)> {
        self.warnings.iter().map(|(warning, remedy)| (&**warning, *remedy))
    }

    /// The accuracies that [`Job::score`](crate::batch::Job::score) found, as a table for people.
    pub fn table(&self) -> Option<&str> {
        self.table.as_deref()
    }

    /// The summary as a JSON object, as `--stats` writes it.
    pub fn to_json(&self) -> String {
        let Timing { elapsed, threads, backend, resumed_records } = self.timing;
        let mut stats = self.findings();
        stats["seconds"] = elapsed.as_secs_f64().into();
        stats["puzzles_per_second"] = self.rate().into();
        stats["threads"] = threads.into();
        stats["backend"] = backend.into();
        stats["resumed_records"] = resumed_records.into();
        format!("{stats:#}\n")
    }
}

impl Summary {
    pub(crate) fn new(
        command: &'static str,
        counts: Counts,
        shape: Shape,
        tally: Tally,
        timing: Timing,
    ) -> Self {
        let number = tally.get(RECORDS);
        let words = if number == 1 { "record" } else { "records" }.into();
        Self {
            command,
            counts,
            shape,
            tally,
            inputs: Vec::new(),
            timing,
            headlines: vec![Headline { number, words }],
            table: None,
            lines: Vec::new(),
            facts: Map::new(),
            warnings: Vec::new(),
        }
    }

    /// Says what was read, and how many records had each status.
    pub(crate) fn describe_inputs(&mut self, inputs: Vec<InputSummary>) {
        let mut formats: Vec<&str> = inputs.iter().map(|input| &*input.format).collect();
        formats.sort_unstable();
        formats.dedup();
        if !formats.is_empty() {
            let passed_over = plural(self.tally.get(PASSED_OVER), "non-puzzle line");
            let solutions = Some(self.tally.get(SOLUTIONS_PASSED_OVER)).filter(|&count| count > 0);
            let solutions = solutions.map(|count| format!(" and {}", plural(count, "solution")));
            let solutions = solutions.unwrap_or_default();
            self.say(format!(
                "read {}; passed over {passed_over}{solutions}",
                formats.join(" and ")
            ));
        }
        let found = self.statuses().filter(|&(_, count)| count > 0);
        let statuses: Vec<String> = found
            .map(|(name, count)| format!("{} {}", grouped(count), name.replace('_', " ")))
            .collect();
        let colon = if statuses.is_empty() { "" } else { ": " };
        self.say(format!("{}{colon}{}", plural(self.records(), "record"), statuses.join(", ")));
        self.inputs = inputs;
    }

    /// Adds a line to what the summary displays.
    pub(crate) fn say(&mut self, line: impl Into<String>) {
        self.lines.push(line.into());
    }

    /// Adds a key to the JSON.
    pub(crate) fn state(&mut self, key: &str, value: impl Into<Value>) {
        self.facts.insert(key.into(), value.into());
    }

    pub(crate) fn warn(&mut self, warning: String, remedy: Option<Remedy>) {
        self.warnings.push((warning, remedy));
    }

    /// Warns that so many records had some `trouble`, if a count is not 0.
    pub(crate) fn warn_of(&mut self, count: &str, trouble: &str) {
        if let records @ 1.. = self.tally.get(count) {
            self.warn(format!("{} {trouble}", plural(records, "record")), None);
        }
    }

    /// The part of the JSON that is the same on every run.
    pub(crate) fn findings(&self) -> Value {
        let mut stats = json!({ "command": self.command, RECORDS: self.records() });
        self.statuses().chain(self.totals()).for_each(|(name, count)| stats[name] = count.into());
        if self.shape != Shape::CLASSIC {
            (stats["size"], stats["box"]) =
                (self.shape.size().into(), self.shape.to_string().into());
        }
        self.facts.iter().for_each(|(key, value)| stats[key] = value.clone());
        stats[PASSED_OVER] = self.tally.get(PASSED_OVER).into();
        stats[SOLUTIONS_PASSED_OVER] = self.tally.get(SOLUTIONS_PASSED_OVER).into();
        let input = |input: &InputSummary| json!({ "name": input.name, "format": input.format });
        stats["inputs"] = self.inputs.iter().map(input).collect();
        let bars = |chart: Chart| (chart.name, Value::from_iter(chart.filled_bars().cloned()));
        stats["histograms"] = Chart::histograms(&self.tally).into_iter().map(bars).collect();
        stats
    }

    /// The statuses and the histograms that have something to show.
    pub(crate) fn charts(&self) -> impl Iterator<Item = Chart> {
        let bars = self.statuses().map(|(name, count)| (name.into(), count)).collect();
        let statuses = Chart { name: "status", title: "Status".into(), bars, start: 0 };
        let all = [statuses].into_iter().chain(Chart::histograms(&self.tally));
        all.filter(|chart| chart.total() > 0)
    }

    fn statuses(&self) -> impl Iterator<Item = (&'static str, u64)> {
        self.counts.statuses.iter().map(|&name| (name, self.tally.get(name)))
    }

    pub(crate) fn totals(&self) -> impl Iterator<Item = (&'static str, u64)> {
        self.counts.totals.iter().map(|&name| (name, self.tally.get(name)))
    }

    fn rate(&self) -> f64 {
        let Timing { elapsed, resumed_records, .. } = self.timing;
        (self.records() - resumed_records) as f64 / elapsed.as_secs_f64().max(1e-9)
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lines.iter().try_for_each(|line| writeln!(f, "{line}"))?;
        let Timing { elapsed, threads, backend, .. } = self.timing;
        let (seconds, threads) = (elapsed.as_secs_f64(), plural(threads as u64, "thread"));
        let rate = match self.rate() {
            slow @ ..10.0 => format!("{slow:.2}"),
            rate => grouped(rate as u64),
        };
        write!(f, "{seconds:.3} s, {rate} puzzles/s, {threads}, {backend}")
    }
}

impl fmt::Debug for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.to_json())
    }
}
