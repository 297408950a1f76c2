//! A job and its options.

use std::cell::Cell;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use super::checkpoint::Identity;
use super::input::Stamp;
use super::output::Destination;
use super::reading::{self, Extent, Plan, Source};
use super::run::Run;
use super::tally::Count;
use super::task::Task;
use super::{Column, Error, Event, Format, Input, Output, Shard, Summary};
use crate::format::read::Options;
use crate::format::write::Writer;
use crate::solve::{Engine, Goal, Solver};

/// One run of a command over its inputs. See the [module](super) for an example.
#[derive(Clone, Debug)]
#[must_use]
pub struct Job {
    task: Task,
    inputs: Vec<Input>,
    column: Option<Column>,
    keep_columns: bool,
    format: Option<Format>,
    spreadsheet: bool,
    threads: NonZeroUsize,
    shard: Shard,
    resume: bool,
    cancel: Arc<AtomicBool>,
}

impl Job {
    /// Solves each puzzle.
    pub fn solve(solver: Solver, inputs: impl IntoIterator<Item = Input>) -> Self {
        Self::new(Task::Solve(solver), inputs)
    }

    /// Writes each puzzle as it is.
    pub fn convert(inputs: impl IntoIterator<Item = Input>) -> Self {
        Self::new(Task::Convert, inputs)
    }

    /// Checks that each puzzle is unique and that the solution beside it is right.
    /// Writes the failures.
    pub fn verify(inputs: impl IntoIterator<Item = Input>) -> Self {
        Self::new(Task::Verify { minimal: false }, inputs)
    }

    /// Like [`verify`](Self::verify), and also checks that no clue could be removed.
    pub fn verify_minimal(inputs: impl IntoIterator<Item = Input>) -> Self {
        Self::new(Task::Verify { minimal: true }, inputs)
    }

    fn new(task: Task, inputs: impl IntoIterator<Item = Input>) -> Self {
        Self {
            task,
            inputs: inputs.into_iter().collect(),
            column: None,
            keep_columns: false,
            format: None,
            spreadsheet: false,
            threads: std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN),
            shard: Shard::WHOLE,
            resume: false,
            cancel: Arc::default(),
        }
    }

    /// Says which column of the inputs holds the puzzle.
    pub fn column(self, column: Column) -> Self {
        Self { column: Some(column), ..self }
    }

    /// Carries the inputs' other fields into CSV or JSON Lines output.
    pub fn keep_columns(self, keep_columns: bool) -> Self {
        Self { keep_columns, ..self }
    }

    /// Overrides the format that the output's name asks for.
    pub fn format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Writes CSV in which a spreadsheet keeps all 81 digits of each board.
    pub fn spreadsheet(self, spreadsheet: bool) -> Self {
        Self { spreadsheet, ..self }
    }

    /// The number of working threads: all cores by default. The output does not depend on it.
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { threads, ..self }
    }

    /// Does one part of the job. The inputs are read twice, so they cannot be streams.
    pub fn shard(self, shard: Shard) -> Self {
        Self { shard, ..self }
    }

    /// Goes on from the part that an earlier run of this job left beside the output file, if any.
    pub fn resume(self, resume: bool) -> Self {
        Self { resume, ..self }
    }

    /// Stops the job, with [`Error::Interrupted`], soon after `flag` is set.
    pub fn cancel_on(self, flag: Arc<AtomicBool>) -> Self {
        Self { cancel: flag, ..self }
    }

    /// Runs the job, and tells `observer` what happens, perhaps from another thread.
    pub fn run(
        &self,
        output: Output<'_>,
        mut observer: impl FnMut(Event<'_>) + Send,
    ) -> Result<Summary, Error> {
        let started = Instant::now();
        let writer = self.writer(&output)?;
        let options = self.read_options(writer.format);
        let stamps = self.inputs.iter().map(Input::stamp).collect::<Result<Vec<_>, _>>()?;
        let source = Source {
            inputs: &self.inputs,
            options: &options,
            cancel: &self.cancel,
            current: Cell::new(0),
            bytes_read: Cell::new(0),
        };
        let units = match self.inputs.iter().zip(&stamps).find(|(_, stamp)| stamp.is_none()) {
            _ if self.shard == Shard::WHOLE => 0..u64::MAX,
            Some((stream, _)) => {
                return Err(stream.error(None, "--shard cannot divide a stream, whose length is unknown until it ends; save it as a file"));
            }
            None => self.shard.range(source.count_units()?),
        };

        let destination = Destination::open(
            output,
            &self.inputs,
            self.identity(writer.format, &stamps),
            self.resume,
        )?;
        let earlier = destination.earlier_work();
        let resumed_records = earlier.map_or(0, |earlier| earlier.tally.get(Count::Records));
        let extent = Extent {
            units,
            resumed: earlier.map(|earlier| earlier.position),
            total_bytes: stamps.iter().map(|stamp| Some(stamp.as_ref()?.bytes)).sum(),
            has_header: self.shard.is_first() && earlier.is_none(),
        };
        let run = Run {
            destination,
            observer: &mut observer,
            threads: self.threads,
            cancel: &self.cancel,
        };
        let mut findings = Vec::new();
        let tally = run.drive(|feeder| {
            findings = reading::produce(&source, extent, Plan { task: self.task, writer }, feeder)?;
            Ok(())
        })?;

        let solver = self.task.solver();
        Ok(Summary {
            traits: self.task.traits(),
            tally,
            resumed_records,
            elapsed: started.elapsed(),
            threads: self.threads.get(),
            backend: if solver.engine == Engine::Scalar { "scalar" } else { solver.backend.name() },
            inputs: self.inputs.iter().map(|input| input.name.clone()).zip(findings).collect(),
            is_whole: self.shard == Shard::WHOLE,
        })
    }

    fn writer(&self, output: &Output<'_>) -> Result<Writer, Error> {
        let format = self.format.unwrap_or(match output {
            _ if self.spreadsheet => Format::Csv,
            Output::File(path) => Format::of_path(path),
            Output::Stream(_) => Format::default(),
        });
        if self.spreadsheet && format != Format::Csv {
            return Err(Error::Refused(format!("--spreadsheet writes CSV, not {}", format.name())));
        }
        if self.keep_columns && !format.has_columns() {
            return Err(Error::Refused(
                "--keep-columns needs an output with columns: add --format csv or --format jsonl"
                    .into(),
            ));
        }
        Ok(Writer {
            format,
            for_spreadsheet: self.spreadsheet,
            columns: self.task.traits().columns,
            carried: Vec::new(),
        })
    }

    fn read_options(&self, format: Format) -> Options {
        let (solutions, pencilmarks) = match self.task {
            Task::Solve(_) => (false, true),
            Task::Convert => (format.has_columns(), false),
            Task::Verify { .. } => (true, false),
        };
        Options { column: self.column.clone(), solutions, fields: self.keep_columns, pencilmarks }
    }

    fn identity(&self, format: Format, stamps: &[Option<Stamp>]) -> Identity {
        let solver = self.task.solver();
        let flag = |is_set: bool| is_set.then(|| "set".to_owned());
        let options = [
            ("the command", Some(self.task.traits().name.to_owned())),
            ("--format", Some(format.name().to_owned())),
            ("--first", flag(solver.goal == Goal::First)),
            ("--engine", (solver.engine == Engine::Scalar).then(|| "scalar".to_owned())),
            ("--minimal", flag(matches!(self.task, Task::Verify { minimal: true }))),
            ("--column", self.column.as_ref().map(Column::to_string)),
            ("--keep-columns", flag(self.keep_columns)),
            ("--spreadsheet", flag(self.spreadsheet)),
            ("--shard", (self.shard != Shard::WHOLE).then(|| self.shard.to_string())),
        ];
        let inputs = stamps.iter().zip(1..).map(|(stamp, number)| {
            let stamp = stamp
                .as_ref()
                .map(|stamp| format!("{} bytes, modified at {} ns", stamp.bytes, stamp.modified));
            (format!("input {number}"), stamp.unwrap_or_else(|| "a stream".into()))
        });
        options
            .into_iter()
            .filter_map(|(name, value)| Some((name.to_owned(), value?)))
            .chain(inputs)
            .collect()
    }
}
