//! `split`: each puzzle to the part of its class.

use std::sync::Mutex;

use serde_json::Value;

use super::gathering::Gathering;
use super::passed_on::{Drafts, PassedOn};
use crate::batch::job::Job;
use crate::batch::monitor::Monitor;
use crate::batch::size_limit::SizeLimit;
use crate::batch::task::{Needs, Outline, Processed, Task, at_its_turn};
use crate::batch::work::Work;
use crate::corpus::{Equivalence, Grouping, Parts};
use crate::input::Input;
use crate::locks::lock;
use crate::output::{Identity, SEED};
use crate::report::{INVALID, Summary, Tally, grouped, percent};
use crate::solve::Solver;

const ASSIGNED: &str = "assigned";
/// The histogram by part.
const PARTS: &str = "parts";

impl Job {
    /// Writes each puzzle to one of `parts`, which depends on nothing but its class and `seed`, in
    /// every release. The output must be a file name that is a [pattern](Parts::files).
    /// It cannot be resumed.
    ///
    /// A [family](Equivalence::Family) goes where [`Equivalence::Solution`] would send its least
    /// member, or at 4x4 and 6x6 where [`Equivalence::Puzzle`] would. That cannot be sharded.
    ///
    /// ```
    /// use gridmill::batch::{Equivalence, Input, Job, Output};
    ///
    /// let folder = tempfile::tempdir()?;
    /// let input = Input::file("datasets/typical.txt");
    /// Job::split("train=90,test=10".parse()?, Equivalence::Puzzle, 0, [input])
    ///     .run(Output::File(&folder.path().join("{part}.csv")), |_| {})?;
    /// assert!(folder.path().join("test.csv").exists());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn split(
        parts: Parts,
        by: Equivalence,
        seed: u64,
        inputs: impl IntoIterator<Item = Input>,
    ) -> Self {
        Self::new(inputs, move || Split::new(parts.clone(), by, None, seed))
    }

    /// Like [`split`](Self::split), but a record's part depends on its value in the column `group`,
    /// and not on its puzzle. A record whose value is empty goes by its puzzle's class. An output
    /// with columns carries the input's other fields. By [families](Equivalence::Family), groups that
    /// hold relatives go together.
    pub fn split_groups(
        parts: Parts,
        group: impl Into<String>,
        by: Equivalence,
        seed: u64,
        inputs: impl IntoIterator<Item = Input>,
    ) -> Self {
        let group = Some(Grouping(group.into()));
        Self::new(inputs, move || Split::new(parts.clone(), by, group.clone(), seed))
    }
}

struct Split {
    parts: Parts,
    by: Equivalence,
    group: Option<Grouping>,
    seed: u64,
    families: Option<Gathering>,
    /// The records of the largest family, and its part.
    largest: Mutex<(u64, usize)>,
}

impl Split {
    fn new(parts: Parts, by: Equivalence, group: Option<Grouping>, seed: u64) -> Self {
        let families = (by == Equivalence::Family).then(Gathering::new);
        Self { parts, by, group, seed, families, largest: Mutex::default() }
    }

    /// Says how large the largest family is, with a warning if it upsets the weights.
    fn tell_of_largest(&self, summary: &mut Summary) {
        let ((records, part), all) = (*lock(&self.largest), summary.count(ASSIGNED));
        summary.state("largest_family", records);
        let room = (self.parts.share(part) / 2.0).min(0.1) * all as f64;
        if records > 1 && records as f64 > room {
            let (share, name) = (percent(records, all), &self.parts.names[part]);
            let warning = format!(
                "one family has {} records ({share}), so the weights may not be met; it went to \
                 {name}",
                grouped(records)
            );
            summary.warn(warning, None);
        }
    }
}

impl Task for Split {
    fn outline(&self) -> Outline {
        let needs = Needs { fields: self.group.is_some(), ..PassedOn::needs(self.by) };
        Outline {
            parts: Some(self.parts.clone()),
            why_not_resumable: Some(("split", "it writes several files; shards make shorter jobs")),
            why_not_shardable: self.families.as_ref().and(Some(
                "relatives in different shards would be missed. A split by solution or by puzzle \
                 can be sharded",
            )),
            ..Outline::new::<PassedOn>("split", &[ASSIGNED, INVALID])
                .taking_variants()
                .reading(needs)
                .limited(SizeLimit::of_equivalence(self.by))
        }
    }

    fn identify(&self, identity: &mut Identity) {
        let Self { parts, by, group, seed, families: _, largest: _ } = self;
        identity.set("parts", format!("{parts:?}"));
        identity.set("by", by.name());
        identity.option("group", group.as_ref().map(|group| &group.0));
        identity.set(SEED, seed);
    }

    fn process(&self, work: &mut Work<'_>) -> Processed<'_> {
        if let Some(group) = &self.group {
            group.check(work.remaining(), work.place.input)?;
        }
        let mut arrivals = self.families.as_ref().map(|it| it.arrivals(self.group.as_ref()));
        let mut drafts = Drafts::default();
        work.each_solved_by(
            Solver::new(),
            Some(&|_| self.by.needs_solution()),
            |work, record, outcome| {
                let Some(puzzle) = record.grid() else { return work.count(record, INVALID) };
                work.count(record, ASSIGNED);
                if let Some(arrivals) = &mut arrivals {
                    arrivals.push(record, puzzle, outcome);
                    return drafts.push(record, work);
                }
                let value = self.group.as_ref().map(|group| group.group_of(record));
                let part = match value.as_deref() {
                    None | Some("") => {
                        self.parts.assign(&self.by.representative(puzzle, outcome), self.seed)
                    }
                    Some(value) => self.parts.assign_group(value, self.seed),
                };
                work.count_dropped_solution(record);
                work.tally.add_at(PARTS, part);
                work.write_to(part, record, &PassedOn);
            },
        );
        arrivals.map_or(Ok(None), |arrivals| at_its_turn(move |work| arrivals.enter(&drafts, work)))
    }

    fn conclude(&self, _: &mut Tally, monitor: &Monitor<'_>) -> Processed<'_> {
        let Some(families) = &self.families else { return Ok(None) };
        families.settle(monitor)?;
        let parts = families.lock().families.by_least(
            |grid| self.parts.assign(grid, self.seed) as u32,
            |group| self.parts.assign_group(group, self.seed) as u32,
        );
        let (mut sizes, mut most) = (vec![0u64; parts.len()], 0);
        Ok(Some(families.deal(move |[family, _], row, work| {
            let part = parts[family] as usize;
            sizes[family] += 1;
            if sizes[family] > most {
                most = sizes[family];
                *lock(&self.largest) = (most, part);
            }
            work.tally.add_at(PARTS, part);
            work.write_draft(part, row);
        })?))
    }

    fn summarize(&self, summary: &mut Summary) {
        let mut sizes = summary.tally.histogram(PARTS).to_vec();
        sizes.resize(self.parts.names.len(), 0);
        let parts = || self.parts.names.iter().map(String::as_str).zip(sizes.iter().copied());
        summary.state("by", self.by.name());
        self.group.iter().for_each(|group| summary.state("group", &*group.0));
        summary.state("seed", self.seed);
        summary.state(PARTS, Value::from_iter(parts()));
        if let Some(families) = &self.families {
            families.summarize(summary);
            self.tell_of_largest(summary);
        }
        for (name, size) in parts() {
            let share = percent(size, summary.count(ASSIGNED));
            summary.say(format!("{name}: {} ({share})", grouped(size)));
            if size == 0 {
                summary.warn(format!("the part {name} got no puzzle"), None);
            }
        }
    }
}
