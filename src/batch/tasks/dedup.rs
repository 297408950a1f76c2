//! `dedup`: the first puzzle of each class.
//!
//! A class is a set of puzzles that count as the same. A worker finds each record's class and
//! encodes its row as a draft. Which drafts are kept is decided in input order, so the first of a
//! class wins whatever the threads do.

use std::sync::Mutex;

use super::gathering::Gathering;
use super::passed_on::{Drafts, PassedOn};
use crate::batch::job::Job;
use crate::batch::monitor::Monitor;
use crate::batch::size_limit::SizeLimit;
use crate::batch::task::{Outline, Processed, Task, at_its_turn};
use crate::batch::work::Work;
use crate::corpus::{Classes, Equivalence, Keys};
use crate::error::Error;
use crate::input::Input;
use crate::locks::lock;
use crate::output::Identity;
use crate::report::{CLUES, INVALID, Summary, Tally, grouped, percent, plural};
use crate::solve::Solver;

const KEPT: &str = "kept";
const DUPLICATE: &str = "duplicate";
const LEAKED: &str = "leaked";
/// The records of the reference inputs, which no other count includes.
const AGAINST: &str = "against_records";
const AGAINST_INVALID: &str = "against_invalid";

impl Job {
    /// Writes the first puzzle of each class, unless a puzzle of `against` is in that class too.
    /// With `against`, families decide only the leaks, and a duplicate is an equivalent puzzle.
    ///
    /// It holds every class in memory, and can be neither resumed nor sharded.
    ///
    /// ```
    /// use gridmill::batch::{Equivalence, Input, Job, Output};
    ///
    /// let train = format!("{:.<81} first\n{:.>81} second\n{:.<81}\n", "12", "98", "5");
    /// let test = Input::bytes("test", format!("{:.^81}", "7"));
    /// let mut kept = Vec::new();
    /// let summary = Job::dedup(Equivalence::Puzzle, [test], [Input::bytes("train", train)])
    ///     .run(Output::Stream(&mut kept), |_| {})?;
    /// assert!(kept.ends_with(b" first\n"));
    /// assert_eq!((summary.count("duplicate"), summary.count("leaked")), (1, 1));
    /// # Ok::<(), gridmill::batch::Error>(())
    /// ```
    pub fn dedup(
        by: Equivalence,
        against: impl IntoIterator<Item = Input>,
        inputs: impl IntoIterator<Item = Input>,
    ) -> Self {
        let references: Vec<_> = against.into_iter().map(Input::into_reference).collect();
        let is_audit = !references.is_empty();
        Self::new(references.into_iter().chain(inputs), move || Dedup {
            by,
            is_audit,
            seen: Mutex::default(),
            families: (by == Equivalence::Family).then(Gathering::new),
        })
    }
}

struct Dedup {
    by: Equivalence,
    /// Whether there are reference inputs. Relatives that have not leaked are then all kept.
    is_audit: bool,
    seen: Mutex<Seen>,
    /// In place of `seen`, if it goes by families.
    families: Option<Gathering>,
}

#[derive(Default)]
struct Seen {
    classes: Classes,
    /// How many classes came from the reference inputs. They are the first ones.
    references: usize,
}

impl Task for Dedup {
    fn outline(&self) -> Outline {
        Outline::new::<PassedOn>("dedup", &[KEPT, DUPLICATE, LEAKED, INVALID])
            .taking_variants()
            .totalling(&[AGAINST, AGAINST_INVALID])
            .reading(PassedOn::needs(self.by))
            .limited(SizeLimit::of_equivalence(self.by))
            .remembering_classes()
    }

    fn identify(&self, identity: &mut Identity) {
        let Self { by, is_audit: _, seen: _, families: _ } = self;
        identity.set("by", by.name());
    }

    fn process(&self, work: &mut Work<'_>) -> Processed<'_> {
        let (mut classes, mut drafts) = (Keys::default(), Drafts::default());
        let mut arrivals = self.families.as_ref().map(|families| families.arrivals(None));
        let is_reference = work.place.is_reference;
        work.each_solved_by(
            Solver::new(),
            Some(&|_| self.by.needs_solution()),
            |work, record, outcome| {
                work.tally.add(AGAINST, is_reference.into());
                let Some(puzzle) = record.grid() else {
                    return work.tally.add(if is_reference { AGAINST_INVALID } else { INVALID }, 1);
                };
                match &mut arrivals {
                    Some(arrivals) => arrivals.push(record, puzzle, outcome),
                    None => classes.push(&self.by.representative(puzzle, outcome)),
                }
                if !is_reference {
                    work.tally.add_at(CLUES, puzzle.clue_count());
                    drafts.push(record, work);
                }
            },
        );
        match arrivals {
            Some(arrivals) => at_its_turn(move |work| arrivals.enter(&drafts, work)),
            None => at_its_turn(move |work| lock(&self.seen).keep_firsts(&classes, &drafts, work)),
        }
    }

    fn conclude(&self, _: &mut Tally, monitor: &Monitor<'_>) -> Processed<'_> {
        let Some(families) = &self.families else { return Ok(None) };
        families.settle(monitor)?;
        let (references, members) = {
            let gathered = families.lock();
            (gathered.references, gathered.families.members())
        };
        let mut is_written = vec![false; members];
        Ok(Some(families.deal(move |[family, member], row, work| {
            let class = if self.is_audit { member } else { family };
            if family < references {
                work.tally.add(LEAKED, 1);
            } else if std::mem::replace(&mut is_written[class], true) {
                work.tally.add(DUPLICATE, 1);
            } else {
                work.tally.add(KEPT, 1);
                work.write_draft(0, row);
            }
        })?))
    }

    fn summarize(&self, summary: &mut Summary) {
        summary.state("by", self.by.name());
        self.families.iter().for_each(|families| families.summarize(summary));
        let trouble = "of the reference inputs held no puzzle, so leaks may have been missed";
        summary.warn_of(AGAINST_INVALID, trouble);
        if let (against @ 1.., leaked) = (summary.count(AGAINST), summary.count(LEAKED)) {
            let (share, against) = (percent(leaked, summary.records()), plural(against, "record"));
            summary.say(format!("{} leaked ({share}), against {against}", grouped(leaked)));
        }
    }
}

impl Seen {
    fn keep_firsts(
        &mut self,
        classes: &Keys,
        drafts: &Drafts,
        work: &mut Work<'_>,
    ) -> Result<(), Error> {
        let mut drafts = drafts.iter();
        for class in classes.iter() {
            match (self.classes.insert(class)?, drafts.next()) {
                // A reference input has no rows.
                (_, None) => self.references = self.classes.len(),
                (Some(number), _) if number < self.references => work.tally.add(LEAKED, 1),
                (Some(_), _) => work.tally.add(DUPLICATE, 1),
                (None, Some(draft)) => {
                    work.tally.add(KEPT, 1);
                    work.write_draft(0, draft);
                }
            }
        }
        Ok(())
    }
}
