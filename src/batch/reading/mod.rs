//! Jobs that read puzzles.
//!
//! An input is counted in units: the lines of a list, or the records of another format. A shard is
//! a range of units, and a resumed job passes over the units that are done.

mod batch;
mod window;

use std::num::NonZeroUsize;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, PoisonError};

use super::checkpoint::{Identity, SEED};
use super::output::{Destination, Resuming};
use super::run::Observer;
use super::settings::Settings;
use super::summary::Passing;
use super::task::Task;
use super::{Column, Error, Format, Input, Output, Shard, Summary, parts};
use crate::format::Record;
use crate::format::read::Options;
use crate::input::{Sequence, Stamp};
use crate::solve::{Engine, Goal, Solver};
use batch::Plan;
use window::Extent;

pub(super) fn run<'a>(
    mut task: Task,
    inputs: &[Input],
    settings: &'a Settings,
    output: Output<'_>,
    observer: &'a mut Observer<'a>,
) -> Result<Summary, Error> {
    let mut summary = Summary::begin(task.traits(), task.solver(), settings);
    let writer = settings.writer(task.traits(), &output)?;
    let resuming = match (task.bar_to_resuming(), settings.resuming()) {
        (Some(reason), Resuming::Wanted) => return Err(Error::Refused(reason)),
        (Some(_), _) => Resuming::Impossible,
        (None, resuming) => resuming,
    };
    if let Some(reason) = task.bar_to_sharding().filter(|_| settings.shard != Shard::WHOLE) {
        return Err(Error::Refused(reason));
    }
    let stamps = inputs.iter().map(Input::stamp).collect::<Result<Vec<_>, _>>()?;
    let options = read_options(&task, settings, writer.format);
    let source = Sequence::new(inputs, &options, &settings.cancel);
    let units = match inputs.iter().zip(&stamps).find(|(_, stamp)| stamp.is_none()) {
        _ if settings.shard == Shard::WHOLE => 0..u64::MAX,
        Some((stream, _)) => {
            let reason = "--shard cannot divide a stream, whose length is unknown until it ends; save it as a file";
            return Err(stream.error(None, reason));
        }
        None => settings.shard.range(source.count_units()?),
    };

    let job = settings.identify(task.traits(), writer.format, identity(&task, inputs, &stamps));
    let destination = match (&task, output) {
        (Task::Split(splitting), Output::File(pattern)) => {
            Destination::open_parts(&splitting.parts.files(pattern)?, inputs, &job)?
        }
        (Task::Split(_), Output::Stream(_)) => return Err(parts::needs_pattern()),
        (_, output) => Destination::open(output, inputs, job, resuming)?,
    };
    let mut run = settings.start(destination, observer);
    if let Task::Solve(solver @ Solver { engine: Engine::Speculate, .. }) = &mut task {
        // The threads go to each puzzle's tree, not to the pieces.
        solver.threads = Some(std::mem::replace(&mut run.threads, NonZeroUsize::MIN).get());
    }
    let earlier = run.destination.earlier_work();
    summary.note_earlier(earlier);
    let extent = Extent {
        units,
        resumed: earlier.map(|earlier| earlier.position),
        total_bytes: stamps.iter().map(|stamp| Some(stamp.as_ref()?.bytes)).sum(),
        has_header: settings.shard.is_first() && earlier.is_none(),
    };
    summary.note_task(&task);
    summary.passing = matches!(task, Task::Dedup(_) | Task::Split(_)).then(|| Passing {
        format: writer.format,
        carries_fields: options.fields,
        references: inputs.iter().filter(|input| input.is_reference).count(),
    });
    let (format, columns) = (writer.format, settings.columns.clone());
    let memory = Arc::default();
    let plan = Plan { task: task.clone(), writer, columns, memory: Arc::clone(&memory) };
    let tally = run.drive_and_conclude(
        |feeder| window::produce(&source, extent, plan, feeder),
        |findings, tally, monitor| {
            summary.inputs = inputs.iter().map(|input| input.name.clone()).zip(findings).collect();
            let Task::Stats(_) = &task else { return Ok(String::new()) };
            memory.lock().unwrap_or_else(PoisonError::into_inner).sample.rate(tally, monitor)?;
            summary.tally.clone_from(tally);
            Ok(summary.describe(format))
        },
    )?;
    Ok(summary.end(tally))
}

/// Up to `most` records from the start of the inputs, each with its input.
pub(super) fn first_records<'a>(
    inputs: &'a [Input],
    column: Option<Column>,
    most: usize,
    cancel: &AtomicBool,
) -> Result<Vec<(&'a Input, Record)>, Error> {
    let options = Options { column, pencilmarks: true, ..Options::default() };
    let mut all = Vec::new();
    for input in inputs {
        input.stamp()?;
        if all.len() < most {
            let records = Sequence::new(std::slice::from_ref(input), &options, cancel)
                .take(most - all.len())?;
            all.extend(records.into_iter().map(|record| (input, record)));
        }
    }
    Ok(all)
}

fn read_options(task: &Task, settings: &Settings, format: Format) -> Options {
    let solutions = match task {
        Task::Solve(_) | Task::Count(_) | Task::Rate | Task::Explain(_) | Task::Stats(_) => false,
        Task::Convert | Task::Canon | Task::Dedup(_) | Task::Split(_) => format.has_columns(),
        Task::Verify { .. } | Task::Augment(_) => true,
    };
    Options {
        column: settings.column.clone(),
        solutions,
        needs_solutions_paired: matches!(task, Task::Verify { .. }),
        fields: settings.keep_columns || settings.columns.is_some(),
        pencilmarks: matches!(task, Task::Solve(_) | Task::Count(_)),
        text: matches!(task, Task::Dedup(_) | Task::Split(_)) && format == Format::Lines,
        // A copy depends on its record's number, which is then the number of its unit.
        records_only: matches!(task, Task::Augment(_)),
    }
}

fn identity(task: &Task, inputs: &[Input], stamps: &[Option<Stamp>]) -> Identity {
    let solver = task.solver();
    let mut identity = Identity::default();
    identity.flag("--first", solver.goal == Goal::First);
    identity.option("--engine", solver.engine_name());
    identity.option("--random-order", solver.seed);
    if let Task::Count(counting) = task {
        identity.set("--limit", counting.limit);
        identity.flag("--list", counting.lists);
    }
    identity.flag("--minimal", matches!(task, Task::Verify { minimal: true }));
    if let Task::Explain(max_rating) = task {
        identity.set("--max-rating", max_rating);
    }
    if let Task::Augment(augmenting) = task {
        identity.set("--copies", augmenting.copies);
        identity.set(SEED, augmenting.seed);
    }
    for ((input, stamp), number) in inputs.iter().zip(stamps).zip(1..) {
        identity.option(&format!("the column of input {number}"), input.column.as_ref());
        let stamp = stamp
            .as_ref()
            .map(|stamp| format!("{} bytes, modified at {} ns", stamp.bytes, stamp.modified));
        identity.set(&format!("input {number}"), stamp.as_deref().unwrap_or("a stream"));
    }
    identity
}
