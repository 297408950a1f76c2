//! The job that generates: turns a range of indices into pieces of work.

use std::ops::{ControlFlow, Range};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::checkpoint::{Checkpoint, Identity, Position, SEED};
use super::output::{Destination, replaceable_target};
use super::partial::SideFiles;
use super::run::{Event, Feeder, Milestone, Monitor, Observer, Product, Work};
use super::settings::Settings;
use super::tally::Count;
use super::task::Traits;
use super::{Error, Output, Summary};
use crate::format::write::{Cell, Writer};
use crate::generate::{ANY_CLUES, Found, Generator, Plan};

const TRAITS: Traits = Traits {
    name: "generate",
    columns: &["index", "puzzle", "solution", "clues"],
    statuses: &[Count::Unique],
    totals: &[Count::Attempts],
};

const RATED_TRAITS: Traits =
    Traits { columns: &["index", "puzzle", "solution", "clues", "rating"], ..TRAITS };

/// Attempts between two looks at the world outside a piece: a few milliseconds.
const ATTEMPTS_PER_LOOK: u64 = 256;

pub(super) fn run<'a>(
    generator: &Generator,
    count: u64,
    settings: &'a Settings,
    output: Output<'_>,
    observer: &'a mut Observer<'a>,
) -> Result<Summary, Error> {
    generator.validate()?;
    let traits = if generator.ratings.is_some() { &RATED_TRAITS } else { &TRAITS };
    let mut summary = Summary::begin(traits, generator.solver, settings);
    summary.seed = Some(generator.seed);
    let mut writer = settings.writer(traits, &output)?;
    if let Some(columns) = &settings.columns {
        columns.impose(&mut writer)?;
    }
    let job = settings.identify(traits, writer.format, identity(generator, count));
    let run = settings.start(Destination::open(output, &[], job, settings.resuming())?, observer);
    let earlier = run.destination.earlier_work();
    summary.note_earlier(earlier);
    let (shard, resumed) =
        (settings.shard.range(count), earlier.map(|earlier| earlier.position.units));
    let tally = run.drive(|feeder| {
        if settings.shard.is_first() && resumed.is_none() {
            writer.header(&mut feeder.header);
        }
        let shared =
            Shared { generator: generator.clone(), writer, attempts: 0.into(), accepted: 0.into() };
        produce(&Arc::new(shared), &shard, resumed.unwrap_or(shard.start), feeder)
    })?;
    Ok(summary.end(tally))
}

/// The seed of the unfinished [`Job::generate`](super::Job::generate) or
/// [`Job::augment`](super::Job::augment) that was writing the file `output`, if there is one.
pub fn seed_to_resume(output: &Path) -> Option<u64> {
    let target = replaceable_target(output).ok()??;
    Checkpoint::load(&SideFiles::of(&target).resume).ok()?.0.job.get(SEED)?.parse().ok()
}

fn identity(generator: &Generator, count: u64) -> Identity {
    let mut identity = Identity::default();
    identity.set("-n", count);
    identity.set(SEED, generator.seed);
    match generator.plan {
        Plan::Orbits(symmetry) => identity.set("--symmetry", symmetry),
        Plan::Cuts([quads, pairs, singles]) => {
            identity.set("the cuts", format!("{quads} quads, {pairs} pairs, {singles} singles"))
        }
    }
    let clues = &generator.clues;
    identity.option(
        "--clues",
        (*clues != ANY_CLUES).then(|| format!("{}..{}", clues.start(), clues.end())),
    );
    let ratings = generator.ratings.as_ref();
    identity.option(
        "--rating",
        ratings.map(|ratings| format!("{}..{}", ratings.start(), ratings.end())),
    );
    identity.option("the grid", generator.grid);
    identity
}

/// What every piece of one job shares.
struct Shared {
    generator: Generator,
    writer: Writer,
    /// In this run, on all threads.
    attempts: AtomicU64,
    accepted: AtomicU64,
}

#[derive(Default)]
struct Indices {
    shared: Option<Arc<Shared>>,
    range: Range<u64>,
}

impl Work for Indices {
    type Scratch = ();

    fn perform(&mut self, (): &mut (), product: &mut Product, monitor: &Monitor<'_>) {
        let Some(shared) = self.shared.as_ref().filter(|_| !self.range.is_empty()) else { return };
        let (mut attempts, mut accepted) = (0, 0);
        let share = |attempts: u64, accepted: u64| {
            let add =
                |total: &AtomicU64, count: u64| total.fetch_add(count, Ordering::Relaxed) + count;
            if shared.generator.filters() {
                monitor.tell(Event::Yield {
                    attempts: add(&shared.attempts, attempts),
                    accepted: add(&shared.accepted, accepted),
                });
            }
        };
        let found =
            shared.generator.make(self.range.start..=self.range.end - 1, &mut |is_accepted| {
                (attempts, accepted) = (attempts + 1, accepted + u64::from(is_accepted));
                if attempts == ATTEMPTS_PER_LOOK {
                    share(std::mem::take(&mut attempts), std::mem::take(&mut accepted));
                    if monitor.is_stopping() {
                        return ControlFlow::Break(());
                    }
                }
                ControlFlow::Continue(())
            });
        share(attempts, accepted);

        for (index, Found { made, attempts, rating }) in self.range.clone().zip(&found) {
            let clues = made.puzzle.clue_count();
            product.tally.clues.add(clues, 1);
            product.tally.add(Count::Attempts, *attempts);
            if let Some(rating) = *rating {
                product.tally.add_rating(rating);
            }
            if shared.writer.format.has_columns() {
                let cells = [
                    index.into(),
                    (&made.puzzle).into(),
                    (&made.solution).into(),
                    (clues as u64).into(),
                    rating.map(Cell::Rating).into(),
                ];
                shared.writer.row(
                    &cells[..shared.writer.columns.len()],
                    crate::format::Fields::NONE,
                    &mut product.text,
                );
            } else {
                shared.writer.plain(Some(&made.puzzle), None, &mut product.text);
            }
        }
        product.tally.add(Count::Records, found.len() as u64);
        product.tally.add(Count::Unique, found.len() as u64);
        let reached = self.range.start + found.len() as u64;
        if reached < self.range.end {
            let error = if monitor.is_stopping() {
                Error::Interrupted
            } else {
                shared.generator.out_of_attempts(reached).into()
            };
            product.cut_short = Some((position(reached), error));
        }
    }
}

fn position(index: u64) -> Position {
    Position { units: index, digest: 0 }
}

/// Sends the indices of a shard to the workers, from `next` on.
fn produce(
    shared: &Arc<Shared>,
    shard: &Range<u64>,
    mut next: u64,
    feeder: &mut Feeder<'_, Indices>,
) -> Result<(), Error> {
    // Until the yield is known, a single puzzle may be a long job.
    let smallest = if shared.generator.filters() { 1 } else { 64 };
    let mut largest = smallest;
    loop {
        let size =
            (feeder.pace() as u64).clamp(smallest, largest).min(shard.end.saturating_sub(next));
        let range = next..next + size;
        let fraction =
            range.end.saturating_sub(shard.start) as f64 / (shard.end - shard.start).max(1) as f64;
        let milestone = Milestone {
            position: position(range.end),
            fraction: Some(fraction),
            size: size as usize,
        };
        let sent = feeder.send(milestone, |piece| {
            *piece = Indices { shared: Some(Arc::clone(shared)), range: range.clone() }
        });
        sent.continue_value().ok_or(Error::Interrupted)?;
        (next, largest) = (range.end, 2 * size);
        if next >= shard.end {
            return Ok(());
        }
    }
}
