//! Runs a job of the library as the shared flags say.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use gridmill::batch::{Error, Event, Format, Input, Job, Output, Summary};

use super::advice;
use super::files;
use super::flags::{Reading, Running};
use super::harness::{Files, Harness};
use crate::terminal::say;

const PATIENCE: Duration = Duration::from_secs(6);

/// Is called with a job's events, and with none once the job has run for `PATIENCE`. It may return a
/// warning for the user.
type Advise<'a> = &'a mut (dyn FnMut(Option<&Event<'_>>) -> Option<String> + Send);

/// Runs a job on the inputs, and says whether every record was a puzzle.
pub fn run_on(
    job: impl FnOnce(Vec<Input>) -> Job,
    reading: &Reading,
    running: &Running,
) -> Result<bool> {
    Ok(summary_of(job, reading, running, Files::default())?.count("invalid") == 0)
}

/// `others` are the files that the command has beside those of the shared flags.
pub fn summary_of(
    job: impl FnOnce(Vec<Input>) -> Job,
    reading: &Reading,
    running: &Running,
    others: Files<'_>,
) -> Result<Summary> {
    advised_summary_of(job, reading, running, others, None)
}

/// The same, for a command that may have advice.
pub fn advised_summary_of(
    job: impl FnOnce(Vec<Input>) -> Job,
    reading: &Reading,
    running: &Running,
    others: Files<'_>,
    advise: Option<Advise<'_>>,
) -> Result<Summary> {
    let inputs = reading.sources.inputs()?;
    let job = job(inputs.clone()).keep_columns(reading.keep_columns);
    run_advised(
        job,
        running,
        Files { inputs: &[&inputs, others.inputs].concat(), ..others },
        advise,
    )
}

/// The same, for a job that has its inputs already or needs none.
pub fn run_advised(
    job: Job,
    running: &Running,
    mut files: Files<'_>,
    advise: Option<Advise<'_>>,
) -> Result<Summary> {
    let file = files::named(&running.output);
    // With `>>` onto an input, the job would read its own output for ever.
    ensure!(
        file.is_some() || !files.inputs.iter().any(|input| input.is_file(Path::new("/dev/stdout"))),
        "standard output is one of the inputs; choose another file"
    );
    let is_binary = running.format.is_some_and(Format::is_binary);
    ensure!(
        !(is_binary && file.is_none() && io::stdout().is_terminal()),
        "this format is not text, and would garble the terminal; name a file with -o"
    );
    let discards = files.discards;
    files.streams = file.is_none() && !discards;
    let outputs = files.outputs.iter().copied().chain(file).collect();
    let harness = Harness::begin(&running.reporting, Files { outputs, ..files })?;
    let job = running.apply_to(job).cancel_on(harness.interrupted.clone());

    let columns_flag = if running.columns.is_some() { "--columns" } else { "--keep-columns" };
    let (mut stdout, mut nowhere) = (io::stdout(), io::sink());
    let stream = if discards { Output::Stream(&mut nowhere) } else { Output::Stream(&mut stdout) };
    let advise = advise.map(Mutex::new);
    let consult = |event: Option<&Event<'_>>| {
        let Some(advise) = &advise else { return };
        let warning = advise.lock().unwrap_or_else(PoisonError::into_inner)(event);
        warning.inspect(|warning| harness.reporter().warn(format_args!("{warning}")));
    };
    let result = thread::scope(|scope| {
        let (_running, ended) = mpsc::channel::<()>();
        // One attempt at a large puzzle can take minutes, in which the job has no event.
        if advise.is_some() {
            let _ = thread::Builder::new().spawn_scoped(scope, move || {
                if ended.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
                    consult(None);
                }
            });
        }
        job.run(file.map_or(stream, Output::File), |event| {
            consult(Some(&event));
            harness.reporter().hear(event);
        })
    });
    harness.reporter().close(result.as_ref().err());
    let summary = result.map_err(|error| match error {
        Error::Refused(refusal) => anyhow!(advice::for_refusal(&refusal, columns_flag)),
        error => error.into(),
    })?;
    for (warning, remedy) in summary.warnings() {
        say(format_args!("warning: {warning}{}", advice::for_remedy(remedy)));
    }
    harness.summarize(Some(&summary), || summary.to_json())?;
    Ok(summary)
}
