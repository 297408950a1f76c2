//! What a finished job did, for people and as JSON.

mod html;
mod passing;
mod profile;

use std::fmt;
use std::time::{Duration, Instant};

use serde_json::{Map, Value, json};

use super::checkpoint::Checkpoint;
use super::settings::Settings;
use super::tally::{Count, Tally};
use super::task::{Task, Traits};
use super::{Equivalence, Shard};
use crate::format::read::Findings;
use crate::solve::Solver;
pub(super) use passing::Passing;
use profile::percent;

/// What a job did. Counts cover the whole job, a resumed part included; times cover this run.
///
/// It displays as the few lines that the command prints.
pub struct Summary {
    traits: &'static Traits,
    pub(super) tally: Tally,
    resumed_records: u64,
    started: Instant,
    elapsed: Duration,
    threads: usize,
    backend: &'static str,
    is_whole: bool,
    pub(super) inputs: Vec<(String, Findings)>,
    pub(super) seed: Option<u64>,
    has_chosen_columns: bool,
    pub(super) passing: Option<Passing>,
    equivalence: Option<Equivalence>,
    /// The names of a split's parts.
    parts: Vec<String>,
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
            has_chosen_columns: settings.columns.is_some(),
            passing: None,
            equivalence: None,
            parts: Vec::new(),
        }
    }

    pub(super) fn note_task(&mut self, task: &Task) {
        match task {
            Task::Dedup(by) => self.equivalence = Some(*by),
            Task::Stats(surveying) => self.equivalence = Some(surveying.by),
            Task::Augment(augmenting) => self.seed = Some(augmenting.seed),
            Task::Split(splitting) => {
                (self.equivalence, self.seed) = (Some(splitting.by), Some(splitting.seed));
                self.parts.clone_from(&splitting.parts.names);
            }
            _ => {}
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

    /// The number of records with a status, such as `"unique"` or `"invalid"`, or another count of
    /// this kind of job, such as `"minimal"`. It is 0 for one that this kind of job does not give.
    pub fn count(&self, status: &str) -> u64 {
        let mut counts = self.statuses().chain(self.totals());
        counts.find(|(name, _)| *name == status).map_or(0, |(_, count)| count)
    }

    /// What a user should know although nothing failed.
    pub fn warnings(&self) -> Vec<String> {
        let misfit = if self.has_chosen_columns {
            "lacked a field that --columns names, which was left empty"
        } else {
            "had fields that the first record lacks, \
             and the CSV has no column for those; JSONL keeps all"
        };
        let troubles = [
            (Count::Misfits, misfit),
            (Count::SolutionsDropped, "had a solution that is no board, which was left out"),
            (Count::AgainstInvalid, "of --against held no puzzle, so leaks may have been missed"),
        ];
        let mut warnings: Vec<String> = troubles
            .into_iter()
            .filter(|&(kind, _)| self.tally.get(kind) > 0)
            .map(|(kind, trouble)| format!("{} {trouble}", plural(self.tally.get(kind), "record")))
            .collect();
        warnings.extend(self.passing.iter().flat_map(|passing| passing.warnings(&self.inputs)));
        let empty_parts = self.part_sizes().filter(|&(_, size)| size == 0);
        warnings.extend(empty_parts.map(|(name, _)| format!("the part {name} got no puzzle")));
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
        let mut stats = self.findings();
        let run = [
            ("seconds", self.elapsed.as_secs_f64().into()),
            ("puzzles_per_second", self.rate().into()),
            ("threads", self.threads.into()),
            ("backend", self.backend.into()),
            ("resumed_records", self.resumed_records.into()),
        ];
        stats.extend(run.map(|(name, value): (&str, Value)| (name.into(), value)));
        format!("{:#}\n", Value::from(stats))
    }

    /// The part of the JSON that is the same on every run.
    fn findings(&self) -> Map<String, Value> {
        let mut stats = Map::new();
        let mut insert = |name: &str, value: Value| drop(stats.insert(name.into(), value));
        insert("command", self.traits.name.into());
        insert(Count::Records.name(), self.records().into());
        self.statuses().chain(self.totals()).for_each(|(name, count)| insert(name, count.into()));
        if self.is_survey() {
            let [minimal, unique] =
                [Count::Minimal, Count::Unique].map(|kind| self.tally.get(kind));
            insert("minimal_share", (unique > 0).then(|| minimal as f64 / unique as f64).into());
        }
        if let Some(equivalence) = self.equivalence {
            insert("by", equivalence.name().into());
        }
        if let Some(seed) = self.seed {
            insert("seed", seed.into());
        }
        if !self.parts.is_empty() {
            insert("parts", self.part_sizes().collect());
        }
        insert(Count::PassedOver.name(), self.passed_over().into());
        let input =
            |(name, found): &(String, _)| json!({ "name": name, "format": format_of(found) });
        insert("inputs", self.inputs.iter().map(input).collect());
        let histograms = self.histograms().into_iter();
        insert(
            "histograms",
            histograms
                .map(|chart| (chart.name, Value::from_iter(chart.filled_bars().cloned())))
                .collect(),
        );
        stats
    }

    fn statuses(&self) -> impl Iterator<Item = (&'static str, u64)> {
        self.traits.statuses.iter().map(|&status| (status.name(), self.tally.get(status)))
    }

    fn totals(&self) -> impl Iterator<Item = (&'static str, u64)> {
        self.traits.totals.iter().map(|&kind| (kind.name(), self.tally.get(kind)))
    }

    fn part_sizes(&self) -> impl Iterator<Item = (&str, u64)> {
        self.parts.iter().enumerate().map(|(index, name)| (&**name, self.tally.parts.get(index)))
    }

    fn is_survey(&self) -> bool {
        self.traits.totals.contains(&Count::Minimal)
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
            Some(seed) if self.traits.totals.contains(&Count::Attempts) => {
                self.write_generated(seed, f)?
            }
            _ => self.write_read(f)?,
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
            self.inputs.iter().map(|(_, found)| format_of(found)).collect();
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
        self.write_corpus_work(f)
    }

    fn write_corpus_work(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [against, leaked, assigned, copies] =
            [Count::Against, Count::Leaked, Count::Assigned, Count::Copies]
                .map(|kind| self.tally.get(kind));
        if against > 0 {
            let (share, against) = (percent(leaked, self.records()), plural(against, "record"));
            writeln!(f, "{} leaked ({share}), against {against}", grouped(leaked))?;
        }
        for (name, size) in self.part_sizes() {
            writeln!(f, "{name}: {} ({})", grouped(size), percent(size, assigned))?;
        }
        if let Some(seed) = self.seed.filter(|_| copies > 0) {
            writeln!(f, "{} from seed {seed}", plural(copies, "puzzle"))?;
        }
        Ok(())
    }
}

impl fmt::Debug for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.to_json())
    }
}

fn format_of(found: &Findings) -> String {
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
