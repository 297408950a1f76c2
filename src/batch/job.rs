//! A job and its options.

use std::num::{NonZeroU64, NonZeroUsize};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::checkpoint::Identity;
use super::output::Destination;
use super::run::{Monitor, Observer, Run};
use super::task::{Counting, Task, Traits};
use super::{Column, Error, Event, Format, Input, Output, Shard, Summary, generating, reading};
use crate::format::write::Writer;
use crate::generate::Generator;
use crate::solve::{Backend, Engine, Solver};

/// One run of a command. See the [module](super) for an example.
#[derive(Clone, Debug)]
#[must_use]
pub struct Job {
    kind: Kind,
    settings: Settings,
}

#[derive(Clone, Debug)]
enum Kind {
    Read(Task, Vec<Input>),
    Generate(Generator, u64),
}

#[derive(Clone, Debug)]
pub(super) struct Settings {
    pub(super) column: Option<Column>,
    pub(super) keep_columns: bool,
    format: Option<Format>,
    spreadsheet: bool,
    pub(super) threads: NonZeroUsize,
    pub(super) shard: Shard,
    pub(super) resume: bool,
    pub(super) cancel: Arc<AtomicBool>,
}

impl Job {
    /// Solves each puzzle.
    pub fn solve(solver: Solver, inputs: impl IntoIterator<Item = Input>) -> Self {
        Self::new(Kind::Read(Task::Solve(solver), inputs.into_iter().collect()))
    }

    /// Counts each puzzle's solutions, up to `limit`. [`NonZeroU64::MAX`] is as good as none.
    pub fn count(
        limit: NonZeroU64,
        backend: Backend,
        inputs: impl IntoIterator<Item = Input>,
    ) -> Self {
        let counting =
            Counting { solver: Solver::new().backend(backend), limit: limit.get(), lists: false };
        Self::new(Kind::Read(Task::Count(counting), inputs.into_iter().collect()))
    }

    /// Writes each puzzle's solutions, up to `limit`, as they are found. It cannot be resumed.
    pub fn list(limit: NonZeroU64, inputs: impl IntoIterator<Item = Input>) -> Self {
        let counting = Counting {
            solver: Solver::new().engine(Engine::Scalar),
            limit: limit.get(),
            lists: true,
        };
        Self::new(Kind::Read(Task::Count(counting), inputs.into_iter().collect()))
    }

    /// Writes each puzzle as it is.
    pub fn convert(inputs: impl IntoIterator<Item = Input>) -> Self {
        Self::new(Kind::Read(Task::Convert, inputs.into_iter().collect()))
    }

    /// Checks that each puzzle is unique and that the solution beside it is right.
    /// Writes the failures.
    pub fn verify(inputs: impl IntoIterator<Item = Input>) -> Self {
        Self::new(Kind::Read(Task::Verify { minimal: false }, inputs.into_iter().collect()))
    }

    /// Like [`verify`](Self::verify), and also checks that no clue could be removed.
    pub fn verify_minimal(inputs: impl IntoIterator<Item = Input>) -> Self {
        Self::new(Kind::Read(Task::Verify { minimal: true }, inputs.into_iter().collect()))
    }

    /// Writes the generator's puzzles with the indices `0..count`.
    ///
    /// ```
    /// use gridmill::Generator;
    /// use gridmill::batch::{Job, Output};
    ///
    /// let mut text = Vec::new();
    /// Job::generate(Generator::new(1), 10).run(Output::Stream(&mut text), |_| {})?;
    /// assert_eq!(text.len(), 10 * 82);
    /// # Ok::<(), gridmill::batch::Error>(())
    /// ```
    pub fn generate(generator: Generator, count: u64) -> Self {
        Self::new(Kind::Generate(generator, count))
    }

    fn new(kind: Kind) -> Self {
        let settings = Settings {
            column: None,
            keep_columns: false,
            format: None,
            spreadsheet: false,
            threads: std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN),
            shard: Shard::WHOLE,
            resume: false,
            cancel: Arc::default(),
        };
        Self { kind, settings }
    }

    /// Says which column of the inputs holds the puzzle.
    pub fn column(mut self, column: Column) -> Self {
        self.settings.column = Some(column);
        self
    }

    /// Carries the inputs' other fields into CSV or JSON Lines output.
    pub fn keep_columns(mut self, keep_columns: bool) -> Self {
        self.settings.keep_columns = keep_columns;
        self
    }

    /// Overrides the format that the output's name asks for.
    pub fn format(mut self, format: Format) -> Self {
        self.settings.format = Some(format);
        self
    }

    /// Writes CSV in which a spreadsheet keeps all 81 digits of each board.
    pub fn spreadsheet(mut self, spreadsheet: bool) -> Self {
        self.settings.spreadsheet = spreadsheet;
        self
    }

    /// The number of working threads: all cores by default. The output does not depend on it.
    pub fn threads(mut self, threads: NonZeroUsize) -> Self {
        self.settings.threads = threads;
        self
    }

    /// Does one part of the job. Inputs are then read twice, so they cannot be streams.
    pub fn shard(mut self, shard: Shard) -> Self {
        self.settings.shard = shard;
        self
    }

    /// Goes on from the part that an earlier run of this job left beside the output file, if any.
    pub fn resume(mut self, resume: bool) -> Self {
        self.settings.resume = resume;
        self
    }

    /// Stops the job, with [`Error::Interrupted`], soon after `flag` is set.
    pub fn cancel_on(mut self, flag: Arc<AtomicBool>) -> Self {
        self.settings.cancel = flag;
        self
    }

    /// Runs the job, and tells `observer` what happens, perhaps from another thread.
    pub fn run(
        &self,
        output: Output<'_>,
        mut observer: impl FnMut(Event<'_>) + Send,
    ) -> Result<Summary, Error> {
        match &self.kind {
            Kind::Read(task, inputs) => {
                reading::run(*task, inputs, &self.settings, output, &mut observer)
            }
            Kind::Generate(generator, count) => {
                generating::run(generator, *count, &self.settings, output, &mut observer)
            }
        }
    }
}

impl Settings {
    pub(super) fn writer(&self, traits: &Traits, output: &Output<'_>) -> Result<Writer, Error> {
        if let (None, Output::File(path)) = (self.format, output)
            && let Some(extension) = Format::unsupported_in(path)
        {
            return Err(Error::Refused(format!(
                "gridmill does not write .{extension} files; it writes .txt, .grid, .csv and .jsonl, with .gz or .zst"
            )));
        }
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
            columns: traits.columns,
            carried: Vec::new(),
        })
    }

    /// Opens the output for the job that `identity` and these settings describe.
    pub(super) fn open<'a, 'b>(
        &'a self,
        traits: &Traits,
        format: Format,
        mut identity: Identity,
        inputs: &[Input],
        output: Output<'b>,
        observer: &'a mut Observer<'a>,
    ) -> Result<Run<'a, 'b>, Error> {
        identity.set("the command", traits.name);
        identity.set("--format", format.name());
        identity.option("--column", self.column.as_ref());
        identity.flag("--keep-columns", self.keep_columns);
        identity.flag("--spreadsheet", self.spreadsheet);
        identity.option("--shard", (self.shard != Shard::WHOLE).then_some(self.shard));
        let destination = Destination::open(output, inputs, identity, self.resume)?;
        Ok(Run {
            destination,
            monitor: Monitor::new(observer, &self.cancel, self.threads),
            threads: self.threads,
        })
    }
}
