//! Runs a task that searches for its records, and cannot tell when the next will come.
//!
//! The task is called repeatedly with blank records, and takes one for each record that it has
//! found. Each find depends on the search before it, so a checkpoint holds the task's own state.

use std::time::{Duration, Instant};

use super::extent::Extent;
use super::outputs::Outputs;
use super::plan::RunPlan;
use super::work::{Product, Provenance};
use crate::error::Error;
use crate::event::Event;
use crate::format::Record;
use crate::generate::GenerateError;
use crate::output::EARLIER_STREAM;
use crate::report::RECORDS;

/// The records that were still to be found when the time was up, or when no more were left.
pub(super) const MISSING: &str = "missing";

/// The most records of one call of the task.
const BLANKS: usize = 1024;

/// Saving a large state is slow. So the search between two saves runs this many times as long as a
/// save took, and for at least `SHORTEST_SEARCH`.
const SEARCHING_PER_SAVING: u32 = 50;
const SHORTEST_SEARCH: Duration = Duration::from_millis(100);

pub(super) fn run(
    plan: &RunPlan<'_>,
    extent: &Extent,
    deadline: Option<Instant>,
    outputs: &mut Outputs<'_>,
) -> Result<(), Error> {
    let RunPlan { task, monitor, .. } = plan;
    task.begin(plan.settings.shard, outputs.progress.search.as_deref(), monitor)?;
    let units = &extent.units;
    if let count @ 1.. = outputs.progress.tally.get(EARLIER_STREAM) {
        task.inherit(units.start..units.start + count, outputs.read_back(plan)?);
    }
    let mut next = extent.start();
    let (mut product, mut saving_due) = (Product::default(), Instant::now());
    while next < units.end {
        let blanks: Vec<Record> = (next..units.end).take(BLANKS).map(Record::blank).collect();
        let mut work = plan.work(Provenance::default(), &mut product).on(&blanks, 1);
        let processed = task.process(&mut work).map(drop);
        let found = work.taken() as u64;
        next += found;
        outputs.progress.position.units = next;
        outputs.progress.tally.add(RECORDS, found);
        outputs.progress.tally.absorb(&mut product.tally);
        outputs.write(plan, &mut product)?;
        let records = next - units.start;
        let fraction = Some(records as f64 / (units.end - units.start) as f64);
        monitor.tell(Event::Progress { records, fraction });

        if let Err(Error::Generate(GenerateError::Exhausted { .. })) = processed {
            outputs.progress.tally.add(MISSING, units.end - next);
            break;
        }
        let (now, stopping) = (Instant::now(), processed.and_then(|()| monitor.check()));
        let is_late = next < units.end && deadline.is_some_and(|deadline| now >= deadline);
        if now >= saving_due || is_late || stopping.is_err() || next == units.end {
            outputs.progress.search = task.save();
            outputs.mark()?;
            saving_due = now + SHORTEST_SEARCH.max(SEARCHING_PER_SAVING * now.elapsed());
        }
        stopping?;
        if is_late {
            outputs.stay_resumable()?;
            outputs.progress.tally.add(MISSING, units.end - next);
            break;
        }
    }
    Ok(())
}
