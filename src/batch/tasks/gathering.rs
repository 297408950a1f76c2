//! For the tasks that go by families. A record's family is known only once all are read, so the rows
//! wait in a temporary file.

use std::io;
use std::sync::{Mutex, MutexGuard};

use serde_json::Value;

use super::passed_on::Drafts;
use crate::batch::monitor::Monitor;
use crate::batch::task::{Backlog, Left};
use crate::batch::work::Work;
use crate::board::Grid;
use crate::corpus::{Families, Grouping, Members, is_small};
use crate::error::Error;
use crate::format::Record;
use crate::locks::lock;
use crate::report::{Summary, grouped, plural};
use crate::solve::Outcome;
use crate::spool::Spool;

/// The key of each kind of [`Link`](crate::corpus::Link) in the statistics, and its words.
const LINKS: [(&str, &str); 5] = [
    ("puzzle", "an equivalent puzzle"),
    ("solution", "an equivalent solution"),
    ("one_clue", "all clues but one"),
    ("walk", "a walk"),
    ("group", "a group"),
];

/// Rows up to this size stay in memory.
const HELD_IN_MEMORY: usize = 16 << 20;

pub(super) struct Gathering(Mutex<Gathered>);

pub(super) struct Gathered {
    pub(super) families: Families,
    /// The members that the reference inputs have. They are the first ones.
    pub(super) references: usize,
    /// Each row, after the number of its member.
    rows: Spool<1>,
}

/// The puzzles of a piece, waiting for the earlier pieces.
pub(super) struct Arrivals<'a> {
    gathering: &'a Gathering,
    group: Option<&'a Grouping>,
    walk: Grouping,
    members: Members,
    /// The puzzles that have a walk or a group, by their places, with those values.
    tags: Vec<(usize, [Option<String>; 2])>,
    count: usize,
}

impl Gathering {
    pub(super) fn new() -> Self {
        let rows = Spool::new(HELD_IN_MEMORY);
        Self(Gathered { families: Families::default(), references: 0, rows }.into())
    }

    pub(super) fn lock(&self) -> MutexGuard<'_, Gathered> {
        lock(&self.0)
    }

    pub(super) fn arrivals<'a>(&'a self, group: Option<&'a Grouping>) -> Arrivals<'a> {
        let (members, tags, count) = Default::default();
        let walk = Grouping("walk".into());
        Arrivals { gathering: self, group, walk, members, tags, count }
    }

    /// Finds the last links, once every record has arrived.
    pub(super) fn settle(&self, monitor: &Monitor<'_>) -> Result<(), Error> {
        let settle = || self.lock().families.settle(&|| monitor.is_stopping());
        monitor.on_all_threads(settle)?.ok_or(Error::Interrupted)
    }

    /// Gives `deal` each row in turn, with the numbers of its family and its member.
    pub(super) fn deal<'a>(
        &'a self,
        mut deal: impl FnMut([usize; 2], &[u8], &mut Work<'_>) + Send + 'a,
    ) -> Result<Box<dyn Backlog + 'a>, Error> {
        let mut rows = self.lock().rows.drain().map_err(spool_error)?;
        Ok(Box::new(move |work: &mut Work<'_>| {
            let families = &mut self.lock().families;
            // Rows that are dropped take no room, so their number bounds the time.
            for _ in 0..1 << 16 {
                let Some((member, [row])) = rows.next().map_err(spool_error)? else {
                    return Ok(Left::Nothing);
                };
                deal([families.family_of(member as u32), member as usize], row, work);
                if !work.has_room() {
                    break;
                }
            }
            Ok(Left::Records(rows.left() as usize))
        }))
    }

    /// Says how many families there are, and what has linked them.
    pub(super) fn summarize(&self, summary: &mut Summary) {
        let Gathered { families, references, .. } = &*self.lock();
        let links = || LINKS.into_iter().zip(families.links);
        let count = families.count();
        summary.state("families", count);
        summary.state("links", Value::from_iter(links().map(|((key, _), count)| (key, count))));
        let told = links().filter(|&(_, count)| count > 0);
        let told: Vec<_> = told.map(|((_, how), it)| format!("{} by {how}", grouped(it))).collect();
        let noun = if count == 1 { "family" } else { "families" };
        let links = if told.is_empty() {
            "no relatives".into()
        } else {
            format!("links: {}", told.join(", "))
        };
        let scope = if *references > 0 { " in all the files" } else { "" };
        summary.say(format!("{} {noun}{scope}; {links}", grouped(count)));
        if is_small(summary.shape) {
            summary.state("shared_solutions", families.shared_solutions);
            let sharing = plural(families.shared_solutions, "record");
            summary.say(format!(
                "{sharing} had the same solution as an earlier one, cell for cell, which makes no relative at this size"
            ));
        }
    }
}

impl Arrivals<'_> {
    pub(super) fn push(&mut self, record: &Record, puzzle: &Grid, outcome: &Outcome<Grid>) {
        self.members.push(puzzle, outcome);
        let group = self.group.map(|group| group.group_of(record));
        // A column of floats marks a gap with NaN.
        let walk = self.walk.value_of(record).filter(|walk| !walk.eq_ignore_ascii_case("nan"));
        let tags = [walk, group].map(|tag| tag.filter(|it| !it.is_empty()));
        if tags != [None, None] {
            self.tags.push((self.count, tags));
        }
        self.count += 1;
    }

    /// Adds them to the families, at the piece's turn. They all have their `drafts`, or none has.
    pub(super) fn enter(&self, drafts: &Drafts, work: &Work<'_>) -> Result<(), Error> {
        let Gathered { families, references, rows } = &mut *self.gathering.lock();
        let members = families.add(&self.members)?;
        if work.place.is_reference {
            *references = families.members();
        }
        for (place, [walk, group]) in self.tags.iter().cloned() {
            walk.into_iter().for_each(|it| families.add_walk(members[place], work.place.input, it));
            group.into_iter().for_each(|group| families.add_group(members[place], group));
        }
        let mut drafts = members.into_iter().zip(drafts.iter());
        drafts.try_for_each(|(member, row)| rows.push(member.into(), [row])).map_err(spool_error)
    }
}

fn spool_error(cause: io::Error) -> Error {
    let output = format!("a temporary file in {}", std::env::temp_dir().display());
    Error::Output { output, cause }
}
