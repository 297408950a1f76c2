//! What a job does with each record that it reads.

mod augment;
mod canon;
mod context;
mod convert;
mod count;
mod dedup;
mod explain;
mod rate;
mod solve;
mod split;
mod stats;
mod verify;

pub(super) use augment::Augmenting;
pub(super) use context::Context;
pub(super) use count::Counting;
pub(super) use split::Splitting;
pub(super) use stats::{Rates, Surveying};

use super::classes::Classes;
use super::run::Monitor;
use super::tally::Count;
use super::{Equivalence, Error};
use crate::format::{Puzzle, Record};
use crate::logic::Rating;
use crate::solve::{Outcome, Solver, Start};
use context::PASSED_COLUMNS;

#[derive(Clone, Debug)]
pub(super) enum Task {
    Solve(Solver),
    Count(Counting),
    Convert,
    Verify {
        minimal: bool,
    },
    Rate,
    /// With steps up to this rating.
    Explain(Rating),
    Canon,
    Dedup(Equivalence),
    Split(Splitting),
    Augment(Augmenting),
    Stats(Surveying),
}

/// What sets the tasks apart, beside their work.
pub(super) struct Traits {
    pub(super) name: &'static str,
    pub(super) columns: &'static [&'static str],
    /// Every record is counted under one of these.
    pub(super) statuses: &'static [Count],
    /// The other counts that its statistics list.
    pub(super) totals: &'static [Count],
}

/// What a worker leaves to be done in its piece's turn.
pub(super) enum Backlog {
    Counts(Box<count::Uncounted>),
    Drafts(dedup::Drafts),
    Copies(Box<augment::Original>),
    Sightings(stats::Sightings),
}

/// What a job remembers of the pieces that have had their turn.
#[derive(Default)]
pub(super) struct Memory {
    classes: Classes,
    /// So many of the first classes are those of the reference inputs.
    reference_classes: usize,
    pub(super) sample: stats::Sample,
}

impl Task {
    pub(super) fn traits(&self) -> &'static Traits {
        match self {
            Self::Solve(_) => &solve::TRAITS,
            Self::Count(counting) if counting.lists => &count::LIST_TRAITS,
            Self::Count(_) => &count::TRAITS,
            Self::Convert => &convert::TRAITS,
            Self::Verify { .. } => &verify::TRAITS,
            Self::Rate => &rate::TRAITS,
            Self::Explain(_) => &explain::TRAITS,
            Self::Canon => &canon::TRAITS,
            Self::Dedup(_) => &dedup::TRAITS,
            Self::Split(_) => &split::TRAITS,
            Self::Augment(_) => &augment::TRAITS,
            Self::Stats(_) => &stats::TRAITS,
        }
    }

    pub(super) fn solver(&self) -> Solver {
        match self {
            Self::Solve(solver) | Self::Count(Counting { solver, .. }) => *solver,
            _ => Solver::new(),
        }
    }

    /// The reason why `--resume` is refused, if it is.
    pub(super) fn bar_to_resuming(&self) -> Option<String> {
        Some(match self {
            Self::Count(Counting { lists: true, .. }) => {
                "--list cannot be resumed: one puzzle's list may have no end".into()
            }
            Self::Dedup(_) | Self::Stats(_) => format!(
                "{} cannot be resumed: it would have to read every earlier puzzle again",
                self.traits().name
            ),
            Self::Split(_) => "split cannot be resumed; use --shard to make shorter jobs".into(),
            Self::Augment(augmenting) if augmenting.copies > augment::COPIES_AT_ONCE => {
                format!("augment cannot be resumed with over {} copies", augment::COPIES_AT_ONCE)
            }
            _ => return None,
        })
    }

    /// The reason why `--shard` is refused, if it is.
    pub(super) fn bar_to_sharding(&self) -> Option<String> {
        matches!(self, Self::Dedup(_) | Self::Stats(_)).then(|| {
            format!(
                "{} cannot be sharded: duplicates in different shards would be missed. \
                 Divide the input with split, and work on each part",
                self.traits().name
            )
        })
    }

    /// The fewest records in a piece, however slow they are. Most tasks need enough to fill lanes.
    pub(super) fn smallest_piece(&self) -> usize {
        if let Self::Rate | Self::Explain(_) = self { 4 } else { 128 }
    }

    /// The most records in a piece, where their output or their cost sets a limit.
    pub(super) fn largest_piece(&self) -> usize {
        match self {
            Self::Augment(augmenting) => augmenting.largest_piece(),
            Self::Rate => rate::LARGEST_PIECE,
            Self::Explain(_) => explain::LARGEST_PIECE,
            _ => usize::MAX,
        }
    }

    /// A worker's part. `outcomes` is room to work in.
    pub(super) fn process(
        &self,
        records: &[Record],
        outcomes: &mut Vec<Outcome>,
        context: &mut Context<'_>,
        monitor: &Monitor<'_>,
    ) -> Option<Backlog> {
        outcomes.resize(records.len(), Outcome::UNSOLVABLE);
        if self.needs_outcomes() {
            self.solver().solve_each(outcomes, |index| start(&records[index]));
        }
        match self {
            Self::Solve(_) => records
                .iter()
                .zip(outcomes)
                .for_each(|(record, outcome)| solve::write(record, outcome, context)),
            Self::Verify { minimal } => {
                verify::write_failures(records, outcomes, *minimal, context)
            }
            Self::Rate => records
                .iter()
                .zip(outcomes)
                .for_each(|(record, outcome)| rate::write(record, outcome, context)),
            Self::Explain(max_rating) => {
                records.iter().for_each(|record| explain::write(record, *max_rating, context))
            }
            Self::Convert => records.iter().for_each(|record| convert::write(record, context)),
            Self::Canon => records.iter().for_each(|record| canon::write(record, context)),
            Self::Split(splitting) => splitting.write(records, outcomes, context),
            Self::Count(counting) => {
                return counting.begin(records, context, monitor).map(Backlog::Counts);
            }
            Self::Dedup(by) => {
                return Some(Backlog::Drafts(dedup::Drafts::new(*by, records, outcomes, context)));
            }
            Self::Augment(augmenting) => {
                return augmenting
                    .begin(records, outcomes, context)
                    .map(Box::new)
                    .map(Backlog::Copies);
            }
            Self::Stats(surveying) => {
                return Some(Backlog::Sightings(
                    surveying.begin(records, outcomes, context, monitor),
                ));
            }
        }
        None
    }

    /// Gets on with a backlog, once all before it is written, and gives what is left of it.
    pub(super) fn go_on(
        &self,
        backlog: Backlog,
        memory: &mut Memory,
        context: &mut Context<'_>,
        monitor: &Monitor<'_>,
    ) -> Result<Option<Backlog>, Error> {
        match (self, backlog) {
            (Self::Count(counting), Backlog::Counts(uncounted)) => {
                Ok(counting.resume(uncounted, context, monitor)?.map(Backlog::Counts))
            }
            (_, Backlog::Copies(_)) if monitor.is_stopping() => Err(Error::Interrupted),
            (Self::Augment(augmenting), Backlog::Copies(original)) => {
                Ok(augmenting.go_on(*original, context).map(Box::new).map(Backlog::Copies))
            }
            (_, Backlog::Drafts(drafts)) => drafts.settle(memory, context).map(|()| None),
            (Self::Stats(surveying), Backlog::Sightings(sightings)) => {
                surveying.settle(sightings, memory, context).map(|()| None)
            }
            _ => unreachable!("a backlog goes back to the task that left it"),
        }
    }

    fn needs_outcomes(&self) -> bool {
        match self {
            Self::Solve(_) | Self::Verify { .. } | Self::Rate | Self::Stats(_) => true,
            Self::Dedup(by) | Self::Split(Splitting { by, .. }) => *by == Equivalence::Solution,
            Self::Count(_) | Self::Convert | Self::Explain(_) | Self::Canon | Self::Augment(_) => {
                false
            }
        }
    }
}

/// What there is to search in a record.
#[inline]
pub(super) fn start(record: &Record) -> Option<Start<'_>> {
    match &record.puzzle {
        Puzzle::Board(board) => Some(Start::Clues(board)),
        Puzzle::Pencilmarks(candidates) => Some(Start::Candidates(candidates)),
        Puzzle::Invalid(_) => None,
    }
}

/// The two cells that make a puzzle unsolvable at sight, if there are such.
fn clash(record: &Record) -> Option<String> {
    let clues = match &record.puzzle {
        Puzzle::Board(board) => *board,
        Puzzle::Pencilmarks(candidates) => candidates.singles(),
        Puzzle::Invalid(_) => return None,
    };
    clues.conflicts().next().map(|clash| clash.to_string())
}
