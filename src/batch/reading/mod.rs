//! Jobs that read puzzles.
//!
//! An input is counted in units: the lines of a list, or the records of another format. A shard is
//! a range of units, and a resumed job passes over the units that are done.

mod batch;
mod source;
mod window;

use std::num::NonZeroUsize;
use std::sync::atomic::AtomicBool;

use super::checkpoint::Identity;
use super::input::Stamp;
use super::job::Settings;
use super::run::Observer;
use super::task::{Counting, Task};
use super::{Column, Error, Format, Input, Output, Shard, Summary};
use crate::format::Record;
use crate::format::read::Options;
use crate::solve::{Engine, Goal, Solver};
use batch::Plan;
use source::Source;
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
    let lists = matches!(task, Task::Count(Counting { lists: true, .. }));
    if lists && settings.resume {
        return Err(Error::Refused(
            "--list cannot be resumed: one puzzle's list may have no end".into(),
        ));
    }
    let stamps = inputs.iter().map(Input::stamp).collect::<Result<Vec<_>, _>>()?;
    let options = read_options(task, settings, writer.format);
    let source = Source::new(inputs, &options, &settings.cancel);
    let units = match inputs.iter().zip(&stamps).find(|(_, stamp)| stamp.is_none()) {
        _ if settings.shard == Shard::WHOLE => 0..u64::MAX,
        Some((stream, _)) => {
            let reason = "--shard cannot divide a stream, whose length is unknown until it ends; save it as a file";
            return Err(stream.error(None, reason));
        }
        None => settings.shard.range(source.count_units()?),
    };

    let mut run = settings.open(
        task.traits(),
        writer.format,
        identity(task, &stamps),
        inputs,
        output,
        observer,
    )?;
    run.destination.is_resumable = !lists;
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
    let tally = run.drive(|feeder| {
        let findings = window::produce(&source, extent, Plan { task, writer }, feeder)?;
        summary.inputs = inputs.iter().map(|input| input.name.clone()).zip(findings).collect();
        Ok(())
    })?;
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
            let records = Source::new(std::slice::from_ref(input), &options, cancel)
                .take(most - all.len())?;
            all.extend(records.into_iter().map(|record| (input, record)));
        }
    }
    Ok(all)
}

fn read_options(task: Task, settings: &Settings, format: Format) -> Options {
    let (solutions, pencilmarks) = match task {
        Task::Solve(_) | Task::Count(_) => (false, true),
        Task::Convert => (format.has_columns(), false),
        Task::Verify { .. } => (true, false),
    };
    Options {
        column: settings.column.clone(),
        solutions,
        needs_solutions_paired: matches!(task, Task::Verify { .. }),
        fields: settings.keep_columns,
        pencilmarks,
    }
}

fn identity(task: Task, stamps: &[Option<Stamp>]) -> Identity {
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
    for (stamp, number) in stamps.iter().zip(1..) {
        let stamp = stamp
            .as_ref()
            .map(|stamp| format!("{} bytes, modified at {} ns", stamp.bytes, stamp.modified));
        identity.set(&format!("input {number}"), stamp.as_deref().unwrap_or("a stream"));
    }
    identity
}
