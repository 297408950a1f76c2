//! What `stats` finds out about each record. It writes none of them.

use super::{Context, Memory, Traits};
use crate::batch::classes::Key;
use crate::batch::tally::Count;
use crate::batch::{Equivalence, Error};
use crate::board::Board;
use crate::format::Record;
use crate::solve::{Outcome, Solver, Status};

pub(super) const TRAITS: Traits = Traits {
    name: "stats",
    columns: &[],
    statuses: &[Count::Unique, Count::Multiple, Count::Unsolvable, Count::Invalid],
    totals: &[Count::Minimal, Count::Distinct, Count::Duplicate],
};

#[derive(Clone, Copy, Debug)]
pub(in crate::batch) struct Surveying {
    pub(in crate::batch) by: Equivalence,
}

/// What a piece has to add to the job's memory, in its turn.
pub(in crate::batch) struct Sightings {
    classes: Vec<Key>,
}

impl Surveying {
    pub(super) fn begin(
        self,
        records: &[Record],
        outcomes: &[Outcome],
        context: &mut Context<'_>,
    ) -> Sightings {
        let (mut classes, mut unique) = (Vec::new(), Vec::<Board>::new());
        for (record, outcome) in records.iter().zip(outcomes) {
            let Some(puzzle) = record.board() else {
                context.count(record, Count::Invalid);
                continue;
            };
            context.count(record, outcome.status.into());
            context.product.tally.add_guesses(outcome.guesses);
            classes.push(self.by.representative(puzzle, outcome).into());
            unique.extend((outcome.status == Status::Unique).then_some(puzzle));
        }
        let minimal = Solver::new().redundant_clues(&unique).into_iter().filter(Option::is_none);
        context.product.tally.add(Count::Minimal, minimal.count() as u64);
        Sightings { classes }
    }
}

impl Sightings {
    pub(super) fn settle(
        self,
        memory: &mut Memory,
        context: &mut Context<'_>,
    ) -> Result<(), Error> {
        for key in self.classes {
            let is_new = memory.classes.insert(key)?.is_none();
            context.product.tally.add(if is_new { Count::Distinct } else { Count::Duplicate }, 1);
        }
        Ok(())
    }
}
