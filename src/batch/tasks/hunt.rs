//! `hunt`: the finds of a hunter, in the order in which it makes them.

use std::collections::HashSet;
use std::num::NonZeroU64;
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use crate::batch::job::Job;
use crate::batch::monitor::Monitor;
use crate::batch::search::MISSING;
use crate::batch::shard::Shard;
use crate::batch::task::{Outline, Processed, Supply, Task};
use crate::batch::work::Work;
use crate::board::Grid;
use crate::error::{Error, Refusal};
use crate::event::Event;
use crate::format::Record;
use crate::format::write::{Column, Plain, Values};
use crate::hunt::{Find, Goal, Headway, Hunt, Hunter, SEARCH_VERSION};
use crate::locks::lock;
use crate::output::{Identity, SEED};
use crate::report::{CLUES, Summary, grouped, plural};
use crate::solve::Status;

const UNIQUE: &str = Status::Unique.name();

/// The finds that are relatives of an earlier one, in an output that has no column to say so.
const UNMARKED: &str = "unmarked_relatives";

/// How long the search goes on before its finds are written.
const SPELL: Duration = Duration::from_millis(20);

impl Job {
    /// Writes the first `count` finds of a hunter.
    ///
    /// If the `time_limit` comes first, the job ends well with the finds that it has, and the
    /// summary counts the rest as `"missing"`. It can then still be [resumed](Self::resume).
    /// A [shard](Self::shard) takes its share of `count`, from walks of its own.
    ///
    /// ```
    /// use gridmill::Hunter;
    /// use gridmill::batch::{Job, Output};
    ///
    /// let mut text = Vec::new();
    /// Job::hunt(Hunter::new(1).clues(17..=19), 3, None).run(Output::Stream(&mut text), |_| {})?;
    /// assert_eq!(text.len(), 3 * 82);
    /// # Ok::<(), gridmill::batch::Error>(())
    /// ```
    pub fn hunt(hunter: Hunter, count: u64, time_limit: Option<Duration>) -> Self {
        Self::new([], move || Hunting {
            hunter: hunter.clone(),
            count,
            time_limit,
            hunt: Mutex::new(None),
            walks_met: Mutex::default(),
        })
    }
}

struct Hunting {
    hunter: Hunter,
    count: u64,
    time_limit: Option<Duration>,
    /// `None` until the run has begun.
    hunt: Mutex<Option<Hunt>>,
    walks_met: Mutex<HashSet<u64>>,
}

impl Task for Hunting {
    fn outline(&self) -> Outline {
        Outline {
            supply: Supply::Search { count: self.count, time_limit: self.time_limit },
            solver: self.hunter.solver,
            ..Outline::new::<Hunted>("hunt", &[UNIQUE]).totalling(&[MISSING])
        }
    }

    fn validate(&self) -> Result<(), Error> {
        self.hunter.validate().map_err(Error::from)
    }

    fn identify(&self, identity: &mut Identity) {
        let Self { hunter, count, time_limit: _, hunt: _, walks_met: _ } = self;
        let Hunter { seed, goal, per_walk, starts, first_walk, walk_step, solver: _ } = hunter;
        let Goal { clues, ratings, pattern, nested: _ } = goal;
        identity.set("the version of the search", SEARCH_VERSION);
        identity.set("n", count);
        identity.set(SEED, seed);
        identity.range("clues", clues.as_ref());
        identity.range("rating", ratings.as_ref());
        identity.option("pattern", *pattern);
        identity.flag("nested", goal.is_nested());
        match per_walk.get() {
            u64::MAX => identity.set("per-walk", "all"),
            finds => identity.option("per-walk", Some(finds).filter(|&finds| finds > 1)),
        }
        identity.set("the walks", format!("from {first_walk}, in steps of {walk_step}"));
        let mut digest = crc32fast::Hasher::new();
        starts.iter().for_each(|start| digest.update(&start.0));
        let starts = format!("{} with the CRC {:08x}", starts.len(), digest.finalize());
        identity.set("the list of starting puzzles", starts);
    }

    fn begin(&self, shard: Shard, saved: Option<&str>, monitor: &Monitor<'_>) -> Result<(), Error> {
        let Hunter { first_walk, walk_step, .. } = self.hunter;
        let (shards_before, shards): (u64, NonZeroU64) = shard.place();
        let first = first_walk.wrapping_add(shards_before.wrapping_mul(walk_step.get()));
        let hunter = self.hunter.clone().walks(first, walk_step.saturating_mul(shards));
        let mut hunt = monitor.on_all_threads(|| Hunt::new(hunter))?;
        if let Some(saved) = saved {
            let damaged = |_| Refusal::Stale { reason: "the resume file is damaged".into() };
            hunt.state = serde_json::from_str(saved).map_err(damaged)?;
        }
        *self.hunt() = Some(hunt);
        Ok(())
    }

    fn process(&self, work: &mut Work<'_>) -> Processed<'_> {
        let Some(hunt) = &mut *self.hunt() else { return Ok(None) };
        let (wanted, started, mut finds) = (work.remaining().len(), Instant::now(), Vec::new());
        work.monitor.on_all_threads(|| {
            while finds.len() < wanted && started.elapsed() < SPELL {
                finds.extend(hunt.step(wanted - finds.len()));
            }
        })?;
        for (blank, find) in work.advance(finds.len()).iter().zip(finds) {
            work.tally.add(UNIQUE, 1);
            work.tally.add_at(CLUES, find.puzzle.clue_count());
            work.tally.add_rating(find.rating);
            if !work.shows("walk") && !lock(&self.walks_met).insert(find.walk) {
                work.tally.add(UNMARKED, 1);
            }
            let (puzzle, solution) = (find.puzzle.into(), find.solution.into());
            work.write(
                blank,
                &Hunted { find, puzzle, solution, start: self.hunter.kind_of_start() },
            );
        }
        let (headway, goal) = (hunt.state.headway, &self.hunter.goal);
        work.monitor.tell(Event::Hunting {
            attempts: headway.visited,
            best_clues: goal.clues.as_ref().and(headway.best_clues),
            best_rating: goal.ratings.as_ref().and(headway.best_rating()),
        });
        Ok(None)
    }

    fn save(&self) -> Option<String> {
        serde_json::to_string(&self.hunt().as_ref()?.state).ok()
    }

    fn summarize(&self, summary: &mut Summary) {
        let headway = self.hunt().as_ref().map_or(Headway::default(), |hunt| hunt.state.headway);
        let (Hunter { seed, goal, .. }, found) = (&self.hunter, summary.records());
        summary.state("seed", *seed);
        summary.state("walks", headway.walks);
        summary.state("attempts", headway.visited);
        let (walks, attempts) = (plural(headway.walks, "walk"), plural(headway.visited, "attempt"));
        summary.say(format!(
            "{} from seed {seed}, in {walks} and {attempts}",
            plural(found, "puzzle")
        ));
        if let Some(clues) = goal.clues.as_ref().and(headway.best_clues) {
            summary.say(format!("best number of clues met: {clues}"));
        }
        if let Some(rating) = goal.ratings.as_ref().and(headway.best_rating()) {
            summary.say(format!("highest rating met: {rating}"));
        }
        summary.warn_of(
            UNMARKED,
            "came from the same walk or start as an earlier one; write a format that has the \
             column walk, such as CSV, so that split keeps such relatives together",
        );
        if let missing @ 1.. = summary.count(MISSING) {
            let wanted = plural(found + missing, "puzzle");
            summary.warn(format!("the time ran out after {} of {wanted}", grouped(found)), None);
        }
    }
}

impl Hunting {
    fn hunt(&self) -> MutexGuard<'_, Option<Hunt>> {
        lock(&self.hunt)
    }
}

/// A find, with its boards in the form that columns take.
struct Hunted {
    find: Find,
    puzzle: Grid,
    solution: Grid,
    start: &'static str,
}

impl Values for Hunted {
    const COLUMNS: &[Column<Self>] = &[
        Column::integer("index", |blank, _| Some(blank.line)),
        Column::board("puzzle", |_, row| Some(&row.puzzle)),
        Column::board("solution", |_, row| Some(&row.solution)),
        Column::integer("clues", |_, row| Some(row.puzzle.clue_count() as u64)),
        Column::rating("rating", |_, row| Some(row.find.rating)),
        Column::integer("walk", |_, row| Some(row.find.walk)),
        Column::text("start", |_, row| Some(row.start.into())),
    ];

    fn plain<'a>(&'a self, _: &'a Record) -> Plain<'a> {
        Plain::Answer(Some(&self.puzzle), None)
    }
}
