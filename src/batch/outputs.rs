//! A job's open outputs, each with its encoder, and how far the job has come in them.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::plan::RunPlan;
use super::work::Product;
use crate::error::{Error, Refusal};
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
    stage: Stage,
    has_rows: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Writing,
    Ended,
    /// The encoder has lost rows, perhaps in a temporary file.
    Failed,
}

impl<'a> Outputs<'a> {
    /// Opens all the outputs, or none.
    pub(super) fn open(
        plan: &RunPlan<'_>,
        output: Output<'a>,
        inputs: &[Input],
        identity: &Identity,
        resuming: Resuming,
    ) -> Result<Self, Error> {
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
        let files = destinations.into_iter().map(|destination| OpenOutput {
            destination,
            encoder: None,
            stage: Stage::Writing,
            has_rows: false,
        });
        let (is_resumed, progress) = (earlier.is_some(), earlier.unwrap_or_default());
        Ok(Self { files: files.collect(), resuming, is_resumed, progress })
    }

    /// Whether a later run could go on from a checkpoint of this one.
    pub(super) fn is_resumable(&self) -> bool {
        self.resuming != Resuming::Impossible
            && self.files.iter().all(|file| file.destination.is_file())
    }

    /// What earlier runs have written to the only output.
    pub(super) fn read_back(&mut self, plan: &RunPlan<'_>) -> Result<Input, Error> {
        self.write(plan, &mut Product { texts: vec![Vec::new()], ..Product::default() })?;
        let OpenOutput { destination, encoder, .. } = &mut self.files[0];
        let beginning = |bytes| encoder.as_ref()?.corrected_beginning(bytes);
        let bytes = destination.read_back(beginning, plan.format.writer().closing);
        Ok(Input::bytes("the output", bytes.map_err(|cause| destination.error(cause))?))
    }

    /// Takes and writes each output's text.
    pub(super) fn write(&mut self, plan: &RunPlan<'_>, product: &mut Product) -> Result<(), Error> {
        product.unwritable.take().map_or(Ok(()), Err)?;
        let mut summed = product.first_summed.take();
        let Some(printer) = plan.printer.get() else { return Ok(()) };
        for (file, text) in self.files.iter_mut().zip(&mut product.texts) {
            if file.encoder.is_none() {
                file.encoder = Some(plan.encoder(&printer.header, Some(&file.destination))?);
                file.encode(|encoder, file| encoder.begin(file))?;
            }
            let summed = summed.take();
            if !text.is_empty() {
                file.destination.expect(summed);
                let appended = file.encode(|encoder, file| encoder.append(text, file));
                file.destination.expect(None);
                appended?;
                text.clear();
                file.has_rows = true;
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
    pub(super) fn suspend(self, plan: &RunPlan<'_>) {
        let is_resumable = self.resuming != Resuming::Impossible;
        let writer = plan.format.writer();
        for mut file in self.files {
            // Such a format cannot be cut, so it is whole only once its encoder has ended it.
            // A stream stays unfinished, which tells its reader of the failure.
            let needs_end = writer.why_not_resumable.is_some() && file.destination.is_file();
            if !is_resumable && !file.has_rows
                || needs_end
                    && (file.end().is_err() || file.destination.mark(&self.progress).is_err())
            {
                file.destination.abandon();
                continue;
            }
            let beginning = |bytes| file.encoder?.corrected_beginning(bytes);
            if let Some(kept) = file.destination.suspend(beginning, writer.closing) {
                let (records, partial) = (self.progress.tally.get(RECORDS), &kept.partial);
                let is_whole = kept.is_whole;
                plan.monitor.tell(Event::Suspended { records, partial, is_resumable, is_whole });
            }
        }
    }
}

impl OpenOutput<'_> {
    fn encode(
        &mut self,
        step: impl FnOnce(&mut dyn Encoder, &mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Error> {
        let Self { destination, encoder: Some(encoder), stage, .. } = self else { return Ok(()) };
        let result = match stage {
            Stage::Failed => Err(io::Error::other("an earlier write failed")),
            _ => step(&mut **encoder, destination).and_then(|()| destination.flush()),
        };
        result.map_err(|cause| {
            *stage = Stage::Failed;
            cause.downcast().map_or_else(|cause| destination.error(cause), Error::Refused)
        })
    }

    fn end(&mut self) -> Result<(), Error> {
        if self.stage == Stage::Ended {
            return Ok(());
        }
        self.encode(|encoder, file| encoder.end(file))?;
        self.stage = Stage::Ended;
        let beginning = |bytes| self.encoder.as_ref()?.corrected_beginning(bytes);
        self.destination.correct_beginning(beginning).map_err(|it| self.destination.error(it))
    }
}

fn open_files(
    paths: &[PathBuf],
    plan: &RunPlan<'_>,
    identity: &Identity,
    resuming: Resuming,
) -> Result<Vec<Destination<'static>>, Error> {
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
