//! Runs a job as the shared flags say.

use std::io;

use anyhow::Result;
use gridmill::batch::{Input, Job, Output, Summary};

use super::args::{Reading, Running};
use super::report::Reporter;
use super::{files, interrupt};

pub fn read_and_run(
    job: impl FnOnce(Vec<Input>) -> Job,
    reading: Reading,
    running: &Running,
) -> Result<Summary> {
    let inputs = files::inputs(reading.files);
    files::check_outputs(running, &inputs)?;
    let mut job = job(inputs).keep_columns(reading.keep_columns);
    if let Some(column) = reading.column {
        job = job.column(column);
    }
    run(job, running)
}

pub fn run(mut job: Job, running: &Running) -> Result<Summary> {
    if let Some(format) = running.format {
        job = job.format(format.into());
    }
    if let Some(columns) = &running.columns {
        job = job.columns(columns.clone());
    }
    if let Some(threads) = running.threads {
        job = job.threads(threads);
    }
    if let Some(shard) = running.shard {
        job = job.shard(shard);
    }
    let file = files::output_file(running);
    let job = job
        .spreadsheet(running.spreadsheet)
        .resume(running.resume)
        .cancel_on(interrupt::flag(file.is_some())?);

    let mut stdout = io::stdout();
    let mut reporter = Reporter::new(running.quiet, file.is_none());
    let result = job
        .run(file.map_or(Output::Stream(&mut stdout), Output::File), |event| reporter.hear(event));
    reporter.finish(&result);
    let summary = result?;
    if let Some(path) = &running.stats {
        files::write_side_output("--stats", path, &summary.to_json())?;
    }
    Ok(summary)
}
