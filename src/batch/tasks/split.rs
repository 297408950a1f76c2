//! `split`: each puzzle to the part of its class.

use serde_json::Value;

use super::passed_on::PassedOn;
use crate::batch::job::Job;
use crate::batch::size_limit::SizeLimit;
use crate::batch::task::{Needs, Outline, Processed, Task};
use crate::batch::work::Work;
use crate::corpus::{Equivalence, Grouping, Parts};
use crate::input::Input;
use crate::output::{Identity, SEED};
use crate::report::{INVALID, Summary, grouped, percent};
use crate::solve::Solver;

const ASSIGNED: &str = "assigned";
/// The histogram by part.
const PARTS: &str = "parts";

impl Job {
    /// Writes each puzzle to one of `parts`, which depends on nothing but its class and `seed`, in
    /// every release. The output must be a file name that is a [pattern](Parts::files).
    /// It cannot be resumed.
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
        Self::new(inputs, move || Split { parts: parts.clone(), by, group: None, seed })
    }

    /// Like [`split`](Self::split), but a record's part depends on its value in the column `group`,
    /// and not on its puzzle. A record whose value is empty goes by its puzzle's class. An output
    /// with columns carries the input's other fields.
    pub fn split_groups(
        parts: Parts,
        group: impl Into<String>,
        by: Equivalence,
        seed: u64,
        inputs: impl IntoIterator<Item = Input>,
    ) -> Self {
        let group = Some(Grouping(group.into()));
        Self::new(inputs, move || Split { parts: parts.clone(), by, group: group.clone(), seed })
    }
}

struct Split {
    parts: Parts,
    by: Equivalence,
    group: Option<Grouping>,
    seed: u64,
}

impl Task for Split {
    fn outline(&self) -> Outline {
        let needs = Needs { fields: self.group.is_some(), ..PassedOn::NEEDS };
        Outline {
            parts: Some(self.parts.clone()),
            why_not_resumable: Some(("split", "it writes several files; shards make shorter jobs")),
            ..Outline::new::<PassedOn>("split", &[ASSIGNED, INVALID])
                .reading(needs)
                .limited(SizeLimit::of_equivalence(self.by))
        }
    }

    fn identify(&self, identity: &mut Identity) {
        let Self { parts, by, group, seed } = self;
        identity.set("--parts", format!("{parts:?}"));
        identity.set("--by", by.name());
        identity.option("--group", group.as_ref().map(|group| &group.0));
        identity.set(SEED, seed);
    }

    fn process(&self, work: &mut Work<'_>) -> Processed<'_> {
        if let Some(group) = &self.group {
            group.check(work.remaining(), work.place.input)?;
        }
        work.each_solved(
            Solver::new(),
            |_| self.by.needs_solution(),
            |work, record, outcome| {
                let Some(puzzle) = record.grid() else { return work.count(record, INVALID) };
                let value = self.group.as_ref().map(|group| group.group_of(record));
                let part = match value.as_deref() {
                    None | Some("") => {
                        self.parts.assign(&self.by.representative(puzzle, outcome), self.seed)
                    }
                    Some(value) => self.parts.assign_group(value, self.seed),
                };
                work.count(record, ASSIGNED);
                work.count_dropped_solution(record);
                work.tally.add_at(PARTS, part);
                work.write_to(part, record, &PassedOn);
            },
        );
        Ok(None)
    }

    fn summarize(&self, summary: &mut Summary) {
        let mut sizes = summary.tally.histogram(PARTS).to_vec();
        sizes.resize(self.parts.names.len(), 0);
        let parts = || self.parts.names.iter().map(String::as_str).zip(sizes.iter().copied());
        summary.state("by", self.by.name());
        self.group.iter().for_each(|group| summary.state("group", &*group.0));
        summary.state("seed", self.seed);
        summary.state(PARTS, Value::from_iter(parts()));
        for (name, size) in parts() {
            let share = percent(size, summary.count(ASSIGNED));
            summary.say(format!("{name}: {} ({share})", grouped(size)));
            if size == 0 {
                summary.warn(format!("the part {name} got no puzzle"), None);
            }
        }
    }
}
