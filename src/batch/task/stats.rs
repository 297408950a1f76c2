//! What `stats` finds out about each record. It writes none of them.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rayon::prelude::*;

use super::{Context, Memory, Traits};
use crate::batch::classes::Key;
use crate::batch::run::{Event, Monitor};
use crate::batch::tally::{Count, Tally};
use crate::batch::{Equivalence, Error};
use crate::board::Board;
use crate::format::Record;
use crate::logic::{Grade, Rating};
use crate::solve::{Outcome, Solver, Status};

pub(super) const TRAITS: Traits = Traits {
    name: "stats",
    columns: &[],
    statuses: &[Count::Unique, Count::Multiple, Count::Unsolvable, Count::Invalid],
    totals: &[Count::Minimal, Count::Distinct, Count::Duplicate, Count::Rated],
};

#[derive(Clone, Copy, Debug)]
pub(in crate::batch) struct Surveying {
    pub(in crate::batch) by: Equivalence,
    pub(in crate::batch) rates: Rates,
}

/// Which of the unique puzzles are rated.
#[derive(Clone, Copy, Debug)]
pub(in crate::batch) enum Rates {
    None,
    Sample(NonZeroUsize),
    All,
}

/// What a piece has to add to the job's memory, in its turn.
pub(in crate::batch) struct Sightings {
    classes: Vec<Key>,
    unique: Vec<Board>,
}

impl Surveying {
    pub(super) fn begin(
        self,
        records: &[Record],
        outcomes: &[Outcome],
        context: &mut Context<'_>,
        monitor: &Monitor<'_>,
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
        let tally = &mut context.product.tally;
        let minimal = Solver::new().redundant_clues(&unique).into_iter().filter(Option::is_none);
        tally.add(Count::Minimal, minimal.count() as u64);
        if let Rates::All = self.rates {
            let ratings = unique.iter().map_while(|puzzle| rate(puzzle, monitor));
            ratings.for_each(|rating| tally.add_rating(rating));
        }
        Sightings { classes, unique }
    }

    pub(super) fn settle(
        self,
        Sightings { classes, unique }: Sightings,
        memory: &mut Memory,
        context: &mut Context<'_>,
    ) -> Result<(), Error> {
        for key in classes {
            let is_new = memory.classes.insert(key)?.is_none();
            context.product.tally.add(if is_new { Count::Distinct } else { Count::Duplicate }, 1);
        }
        if let Rates::Sample(size) = self.rates {
            unique.into_iter().for_each(|puzzle| memory.sample.offer(puzzle, size));
        }
        Ok(())
    }
}

/// `None` once the job is stopping: a piece of hard puzzles takes seconds.
fn rate(puzzle: &Board, monitor: &Monitor<'_>) -> Option<Rating> {
    (!monitor.is_stopping()).then(|| Grade::of_unique(puzzle).rating)
}

/// A uniform sample of a stream, by Waterman's reservoir. It is the same on every run.
#[derive(Default)]
pub(in crate::batch) struct Sample {
    puzzles: Vec<Board>,
    offered: u64,
}

impl Sample {
    fn offer(&mut self, puzzle: Board, size: NonZeroUsize) {
        self.offered += 1;
        if self.puzzles.len() < size.get() {
            return self.puzzles.push(puzzle);
        }
        let place = SplitMix64::seed_from_u64(self.offered).next_u64() % self.offered;
        if place < size.get() as u64 {
            self.puzzles[place as usize] = puzzle;
        }
    }

    pub(in crate::batch) fn rate(
        &self,
        tally: &mut Tally,
        monitor: &Monitor<'_>,
    ) -> Result<(), Error> {
        if self.puzzles.is_empty() {
            return Ok(());
        }
        let (records, done) = (tally.get(Count::Records), AtomicUsize::new(0));
        let rate_and_tell = |puzzle| {
            let fraction = done.fetch_add(1, Ordering::Relaxed) as f64 / self.puzzles.len() as f64;
            monitor.tell(Event::Progress { records, fraction: Some(fraction) });
            rate(puzzle, monitor)
        };
        let ratings: Option<Vec<Rating>> =
            monitor.on_all_threads(|| self.puzzles.par_iter().map(rate_and_tell).collect())?;
        ratings.ok_or(Error::Interrupted)?.into_iter().for_each(|rating| tally.add_rating(rating));
        Ok(())
    }
}
