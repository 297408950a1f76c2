//! What a finished job did, for people and as JSON.

use std::fmt;
use std::time::{Duration, Instant};

use serde_json::{Map, Value, json};

use super::Shard;
use super::checkpoint::Checkpoint;
use super::job::Settings;
use super::tally::{Count, Histogram, Tally};
use super::task::Traits;
use crate::format::read::Findings;
use crate::solve::Solver;

/// What a job did. Counts cover the whole job, a resumed part included; times cover this run.
///
/// It displays as the few lines that the command prints.
pub struct Summary {
    traits: &'static Traits,
    tally: Tally,
    resumed_records: u64,
    started: Instant,
    elapsed: Duration,
    threads: usize,
    backend: &'static str,
    is_whole: bool,
    pub(super) inputs: Vec<(String, Findings)>,
    /// Only for generated puzzles.
    pub(super) seed: Option<u64>,
}

impl Summary {
    pub(super) fn begin(traits: &'static Traits, solver: Solver, settings: &Settings) -> Self {
        Self {
            traits,
            tally: Tally::default(),
            resumed_records: 0,
            started: Instant::now(),
            elapsed: Duration::ZERO,
            threads: settings.threads.get(),
            backend: solver.engine_name().unwrap_or(solver.backend.name()),
            is_whole: settings.shard == Shard::WHOLE,
            inputs: Vec::new(),
            seed: None,
        }
    }

    pub(super) fn note_earlier(&mut self, earlier: Option<&Checkpoint>) {
        self.resumed_records = earlier.map_or(0, |earlier| earlier.tally.get(Count::Records));
    }

    pub(super) fn end(self, tally: Tally) -> Self {
        Self { tally, elapsed: self.started.elapsed(), ..self }
    }

    /// The number of records.
    pub fn records(&self) -> u64 {
        self.tally.get(Count::Records)
    }

    /// The number of records with a status, such as `"unique"` or `"invalid"`.
    /// It is 0 for a status that this kind of job does not give.
    pub fn count(&self, status: &str) -> u64 {
        self.statuses().find(|(name, _)| *name == status).map_or(0, |(_, count)| count)
    }

    /// What a user should know although nothing failed.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        let dropped = self.tally.get(Count::FieldsDropped);
        if dropped > 0 {
            let records = plural(dropped, "record");
            warnings.push(format!(
                "{records} had fields that the first record lacks, \
                 and the CSV has no column for those; JSONL keeps all"
            ));
        }
        let given = self.tally.get(Count::SolutionsGiven);
        let sound = self.records() - self.tally.get(Count::Invalid);
        if (1..sound).contains(&given) {
            warnings.push(format!(
                "only {} of {} had a solution to check",
                grouped(given),
                plural(sound, "puzzle")
            ));
        }
        if let [(name, Findings { stated_count: Some(stated), .. })] = &self.inputs[..]
            && self.is_whole
            && *stated != self.records()
        {
            warnings.push(format!(
                "{name} starts with the count {stated}, but holds {}",
                plural(self.records(), "record")
            ));
        }
        warnings
    }

    /// The summary as a JSON object, as `--stats` writes it.
    pub fn to_json(&self) -> String {
        let mut stats = Map::new();
        stats.insert("command".into(), self.traits.name.into());
        stats.insert(Count::Records.name().into(), self.records().into());
        stats.extend(self.statuses().map(|(name, count)| (name.into(), count.into())));
        if self.checks_solutions() {
            stats.insert(
                Count::SolutionsGiven.name().into(),
                self.tally.get(Count::SolutionsGiven).into(),
            );
        }
        if self.traits.statuses.contains(&Count::Counted) {
            stats.insert(Count::Solutions.name().into(), self.tally.get(Count::Solutions).into());
        }
        if let Some(seed) = self.seed {
            stats.insert("seed".into(), seed.into());
            stats.insert(Count::Attempts.name().into(), self.tally.get(Count::Attempts).into());
        }
        let bars = |histogram: &Histogram, label: fn(usize) -> String| -> Map<String, Value> {
            histogram.bars().map(|(index, count)| (label(index), count.into())).collect()
        };
        let clues = bars(&self.tally.clues, |clues| clues.to_string());
        let guesses = bars(&self.tally.guesses, guess_range);
        let inputs: Vec<Value> = self
            .inputs
            .iter()
            .map(|(name, found)| json!({ "name": name, "format": describe(found) }))
            .collect();
        let rest = [
            ("seconds", self.elapsed.as_secs_f64().into()),
            ("puzzles_per_second", self.rate().into()),
            ("threads", self.threads.into()),
            ("backend", self.backend.into()),
            ("resumed_records", self.resumed_records.into()),
            (Count::PassedOver.name(), self.passed_over().into()),
            ("inputs", inputs.into()),
            ("histograms", json!({ "clues": clues, "guesses": guesses })),
        ];
        stats.extend(rest.map(|(name, value): (&str, Value)| (name.into(), value)));
        format!("{:#}\n", Value::from(stats))
    }

    fn statuses(&self) -> impl Iterator<Item = (&'static str, u64)> {
        self.traits.statuses.iter().map(|&status| (status.name(), self.tally.get(status)))
    }

    fn checks_solutions(&self) -> bool {
        self.traits.statuses.contains(&Count::WrongSolution)
    }

    fn rate(&self) -> f64 {
        (self.records() - self.resumed_records) as f64 / self.elapsed.as_secs_f64().max(1e-9)
    }

    fn passed_over(&self) -> u64 {
        self.tally.get(Count::PassedOver)
            + self.inputs.iter().map(|(_, found)| found.passed_over).sum::<u64>()
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.seed {
            Some(seed) => self.write_generated(seed, f)?,
            None => self.write_read(f)?,
        }
        let (seconds, threads) =
            (self.elapsed.as_secs_f64(), plural(self.threads as u64, "thread"));
        let rate = if self.rate() < 10.0 {
            format!("{:.2}", self.rate())
        } else {
            grouped(self.rate() as u64)
        };
        write!(f, "{seconds:.3} s, {rate} puzzles/s, {threads}, {}", self.backend)
    }
}

impl Summary {
    fn write_generated(&self, seed: u64, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const BAR_WIDTH: u64 = 30;
        let tallest = self.tally.clues.bars().map(|(_, count)| count).max().unwrap_or(1);
        for (clues, count) in self.tally.clues.bars() {
            let bar = "#".repeat(count.saturating_mul(BAR_WIDTH).div_ceil(tallest) as usize);
            writeln!(
                f,
                "{clues} clues {:>width$} {bar}",
                grouped(count),
                width = grouped(tallest).len()
            )?;
        }
        write!(f, "{} from seed {seed}", plural(self.records(), "puzzle"))?;
        match self.tally.get(Count::Attempts) {
            attempts if attempts > self.records() => {
                writeln!(f, ", in {}", plural(attempts, "attempt"))
            }
            _ => writeln!(f),
        }
    }

    fn write_read(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut formats: Vec<String> =
            self.inputs.iter().map(|(_, found)| describe(found)).collect();
        formats.sort();
        formats.dedup();
        if !formats.is_empty() {
            writeln!(
                f,
                "read {}; passed over {}",
                formats.join(" and "),
                plural(self.passed_over(), "non-puzzle line")
            )?;
        }
        let found = self.statuses().filter(|&(_, count)| count > 0);
        let statuses: Vec<String> = found
            .map(|(name, count)| format!("{} {}", grouped(count), name.replace('_', " ")))
            .collect();
        writeln!(
            f,
            "{}{}{}",
            plural(self.records(), "record"),
            if statuses.is_empty() { "" } else { ": " },
            statuses.join(", ")
        )?;
        if self.checks_solutions() && self.tally.get(Count::SolutionsGiven) == 0 {
            writeln!(f, "the input holds no solutions, so only the puzzles were checked")?;
        }
        Ok(())
    }
}

impl fmt::Debug for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.to_json())
    }
}

fn describe(found: &Findings) -> String {
    if found.wrappers.is_empty() {
        found.format.clone()
    } else {
        format!("{} ({})", found.format, found.wrappers.join(", "))
    }
}

fn guess_range(bits: usize) -> String {
    let range = 1u128.checked_shl(bits as u32).map(|end| (end / 2, end - 1)).unwrap_or_default();
    if bits < 2 { bits.to_string() } else { format!("{}-{}", range.0, range.1) }
}

fn plural(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// With commas between thousands.
fn grouped(number: u64) -> String {
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", grouped(number / 1000), number % 1000)
    }
}
