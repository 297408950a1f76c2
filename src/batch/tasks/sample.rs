//! `sample`: some records from each group, in random order.
//!
//! A worker encodes each record's row. The rows enter the draw in input order, so the sample does
//! not depend on the threads.

use std::num::NonZeroU64;

use std::sync::{Mutex, MutexGuard};

use serde_json::Value;

use super::passed_on::{Drafts, PassedOn};
use crate::batch::job::Job;
use crate::batch::monitor::Monitor;
use crate::batch::task::{Needs, Outline, Processed, Task, at_its_turn};
use crate::batch::work::Work;
use crate::corpus::{Grouping, Lottery};

use crate::input::Input;
use crate::locks::lock;
use crate::output::{Identity, SEED};
use crate::report::{INVALID, RECORDS, Summary, Tally, grouped, plural};

const SAMPLED: &str = "sampled";
const LEFT_OUT: &str = "left_out";

impl Job {
    /// Writes `size` records in random order, or all of them shuffled if there is no `size`. With
    /// the name of a `group` column, it draws `size` records for each value in that column.
    ///
    /// Only the sample is held in memory. The same seed and records give it again in every release.
    ///
    /// ```
    /// use std::num::NonZeroU64;
    /// use gridmill::batch::{Input, Job, Output};
    ///
    /// let input = Input::file("datasets/typical.txt");
    /// let mut drawn = Vec::new();
    /// Job::sample(NonZeroU64::new(5), 1, None, [input]).run(Output::Stream(&mut drawn), |_| {})?;
    /// assert_eq!(drawn.len(), 5 * 82);
    /// # Ok::<(), gridmill::batch::Error>(())
    /// ```
    pub fn sample(
        size: Option<NonZeroU64>,
        seed: u64,
        group: Option<&str>,
        inputs: impl IntoIterator<Item = Input>,
    ) -> Self {
        let grouping = group.map(|name| Grouping(name.into()));
        Self::new(inputs, move || {
            let lottery = Lottery::new(size.unwrap_or(NonZeroU64::MAX), seed).into();
            Sample { size, seed, grouping: grouping.clone(), lottery }
        })
    }
}

struct Sample {
    size: Option<NonZeroU64>,
    seed: u64,
    grouping: Option<Grouping>,
    lottery: Mutex<Lottery>,
}

impl Sample {
    fn lottery(&self) -> MutexGuard<'_, Lottery> {
        lock(&self.lottery)
    }
}

impl Task for Sample {
    fn outline(&self) -> Outline {
        Outline {
            why_not_resumable: Some(("sample", "it writes nothing until it has read every record")),
            why_not_shardable: Some("each shard would draw a whole sample of its own"),
            ..Outline::new::<PassedOn>("sample", &[SAMPLED, LEFT_OUT, INVALID])
                .taking_variants()
                .reading(Needs { fields: self.grouping.is_some(), ..PassedOn::NEEDS })
        }
    }

    fn identify(&self, identity: &mut Identity) {
        let Self { size, seed, grouping, lottery: _ } = self;
        identity.option("n", *size);
        identity.set(SEED, seed);
        identity.option("group", grouping.as_ref().map(|grouping| &grouping.0));
    }

    fn process(&self, work: &mut Work<'_>) -> Processed<'_> {
        self.grouping.iter().try_for_each(|by| by.check(work.remaining(), work.place.input))?;
        let (mut groups, mut drafts) = (Vec::new(), Drafts::default());
        work.each(|work, record| {
            if record.grid().is_none() {
                return work.count(record, INVALID);
            }
            drafts.push(record, work);
            groups.push(self.grouping.as_ref().map(|by| by.group_of(record)).unwrap_or_default());
        });
        at_its_turn(move |_| {
            let mut lottery = self.lottery();
            groups.drain(..).zip(drafts.iter()).for_each(|(group, row)| lottery.offer(group, row));
            Ok(())
        })
    }

    fn conclude(&self, tally: &mut Tally, _: &Monitor<'_>) -> Processed<'_> {
        let sampled = self.lottery().counts().map(|(_, count)| count).sum();
        tally.add(SAMPLED, sampled);
        tally.add(LEFT_OUT, tally.get(RECORDS) - tally.get(INVALID) - sampled);
        Ok(None)
    }

    fn summarize(&self, summary: &mut Summary) {
        let lottery = self.lottery();
        let mut counts: Vec<_> = lottery.counts().collect();
        counts.sort_unstable();
        summary.state("seed", self.seed);
        if self.grouping.is_some() {
            summary.state("groups", Value::from_iter(counts.iter().copied()));
            summary.say(format!("drawn from {}", plural(counts.len() as u64, "group")));
        }
        let size = self.size.map_or(0, NonZeroU64::get);
        counts.retain(|&(_, count)| count < size);
        let Some(&(name, count)) = counts.iter().min_by_key(|(_, count)| count) else { return };
        let (size, count, short) =
            (grouped(size), grouped(count), plural(counts.len() as u64, "group"));
        let warning = match self.grouping {
            Some(_) => format!(
                "{short} had fewer than {size} records; the smallest, {name:?}, had {count}"
            ),
            None => format!("{size} records were asked for, and there are only {count}"),
        };
        summary.warn(warning, None);
    }

    fn report(&self, _: &Summary, work: &mut Work<'_>) {
        self.lottery().take().for_each(|row| work.write_draft(0, &row));
    }
}
