//! A job's open outputs, each with its encoder, and how far the job has come in them.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::plan::Plan;
use crate::error::{Error, Failure, Refusal};
use crate::event::Event;
use crate::format::write::Encoder;
use crate::input::Input;
use crate::output::{Destination, Identity, Output, Progress, Resuming, SideFiles};
use crate::report::RECORDS;

pub(super) struct Outputs<'a> {
    /// One, or one for each part. A file leaves the list when it is finished.
    files: Vec<OpenOutput<'a>>,
    resuming: Resuming,
    pub(super) is_resumed: bool,
    pub(super) progress: Progress,
}

struct OpenOutput<'a> {
    destination: Destination<'a>,
    /// `None` until the columns are known.
    encoder: Option<Box<dyn Encoder>>,
}

impl<'a> Outputs<'a> {
    /// Opens all the outputs, or none.
    pub(super) fn open(
        plan: &Plan<'_>,
        output: Output<'a>,
        inputs: &[Input],
        identity: &Identity,
        resuming: Resuming,
    ) -> Result<Self, Failure> {
        let destinations = match (output, &plan.outline.parts) {
            (Output::Stream(_), Some(_)) => Err(Refusal::NoPattern)?,
            (Output::Stream(_), _) if resuming == Resuming::Wanted => {
                Err(Refusal::ResumeNeedsFile)?
            }
            (Output::Stream(stream), None) => vec![Destination::stream(stream)],
            (Output::File(path), parts) => {
                let paths =
                    parts.as_ref().map_or(Ok(vec![path.into()]), |parts| parts.fill_in(path))?;
                paths.iter().try_for_each(|path| check_apart(path, inputs))?;
                open_files(&paths, plan, identity, resuming)?
            }
        };
        let earlier = destinations[0].earlier_work().cloned();
        if let Some(earlier) = &earlier {
            plan.monitor.tell(Event::Resumed { records: earlier.tally.get(RECORDS) });
        } else if destinations.iter().any(Destination::discarded_earlier_work) {
            plan.monitor.tell(Event::Restarted);
        }
        let files =
            destinations.into_iter().map(|destination| OpenOutput { destination, encoder: None });
        let (is_resumed, progress) = (earlier.is_some(), earlier.unwrap_or_default());
        Ok(Self { files: files.collect(), resuming, is_resumed, progress })
    }

    /// Whether a later run could go on from a checkpoint of this one.
    pub(super) fn is_resumable(&self) -> bool {
        self.resuming != Resuming::Impossible
            && self.files.iter().all(|file| file.destination.is_file())
    }

    /// Takes and writes each output's text.
    pub(super) fn write(&mut self, plan: &Plan<'_>, texts: &mut [Vec<u8>]) -> Result<(), Failure> {
        let Some(printer) = plan.printer.get() else { return Ok(()) };
        for (file, text) in self.files.iter_mut().zip(texts) {
            if file.encoder.is_none() {
                file.encoder = Some(plan.encoder(&printer.header, Some(&file.destination))?);
                file.encode(|encoder, file| encoder.begin(file))?;
            }
            if !text.is_empty() {
                file.encode(|encoder, file| encoder.append(text, file))?;
                text.clear();
            }
        }
        // With no resuming, there is no reason to drop text that follows the last whole record.
        if self.resuming == Resuming::Impossible { Ok(self.mark()?) } else { Ok(()) }
    }

    /// Records that the text written so far matches `progress`, so that a run can resume here.
    pub(super) fn mark(&mut self) -> Result<(), Error> {
        self.files.iter_mut().try_for_each(|OpenOutput { destination, .. }| {
            destination.mark(&self.progress).map_err(|cause| destination.error(cause))
        })
    }

    /// Lets a later run go on from the last mark, even after this one has finished its files.
    pub(super) fn stay_resumable(&mut self) -> Result<(), Error> {
        self.files.iter_mut().try_for_each(|OpenOutput { destination, .. }| {
            destination.stay_resumable().map_err(|cause| destination.error(cause))
        })
    }

    pub(super) fn warnings(&self) -> impl Iterator<Item = String> {
        self.files.iter().filter_map(|file| file.encoder.as_ref()?.warning())
    }

    pub(super) fn finish(&mut self) -> Result<(), Error> {
        // Every file is completed before any is renamed to its final name.
        self.files.iter_mut().try_for_each(OpenOutput::end)?;
        while let Some(OpenOutput { destination, .. }) = self.files.last_mut() {
            destination.finish().map_err(|cause| destination.error(cause))?;
            self.files.pop();
        }
        Ok(())
    }

    /// Ends a job that did not finish, and tells which files keep its finished part.
    pub(super) fn suspend(self, plan: &Plan<'_>) {
        let is_resumable = self.resuming != Resuming::Impossible;
        for mut file in self.files {
            // No run will go on from it, so it is best left a whole file. A stream stays unfinished,
            // which tells its reader of the failure.
            if !is_resumable && file.destination.is_file() && file.end().is_ok() {
                let _ = file.destination.mark(&self.progress);
            }
            if let Some(partial) = &file.destination.suspend() {
                let records = self.progress.tally.get(RECORDS);
                plan.monitor.tell(Event::Suspended { records, partial, is_resumable });
            }
        }
    }
}

impl OpenOutput<'_> {
    fn encode(
        &mut self,
        step: impl FnOnce(&mut dyn Encoder, &mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Error> {
        let Self { destination, encoder: Some(encoder) } = self else { return Ok(()) };
        let result = step(&mut **encoder, destination).and_then(|()| destination.flush());
        result.map_err(|cause| destination.error(cause))
    }

    fn end(&mut self) -> Result<(), Error> {
        let result = self.encode(|encoder, file| encoder.end(file));
        let Some(encoder) = self.encoder.take() else { return result };
        result?;
        let corrected =
            self.destination.correct_beginning(|bytes| encoder.corrected_beginning(bytes));
        corrected.map_err(|cause| self.destination.error(cause))
    }
}

fn open_files(
    paths: &[PathBuf],
    plan: &Plan<'_>,
    identity: &Identity,
    resuming: Resuming,
) -> Result<Vec<Destination<'static>>, Failure> {
    let mut opened: Vec<Destination<'_>> = Vec::new();
    for path in paths {
        let destination = Destination::file(path, identity.clone(), resuming, &plan.chores)
            .inspect_err(|_| opened.drain(..).for_each(Destination::abandon))?;
        if destination.replaces_read_only {
            plan.monitor.tell(Event::ReplacingReadOnly { file: path });
        }
        opened.push(destination);
    }
    Ok(opened)
}

/// Fails if writing `path` would overwrite an input.
fn check_apart(path: &Path, inputs: &[Input]) -> Result<(), Error> {
    let SideFiles { partial, resume, draft } = SideFiles::of_output(path);
    let is_written =
        |input: &&Input| [path, &partial, &resume, &draft].iter().any(|file| input.is_file(file));
    inputs.iter().find(is_written).map_or(Ok(()), |input| {
        let output = path.display();
        let reason =
            format!("this input would be overwritten by the output {output}; choose another name");
        Err(input.error(None, reason))
    })
}
