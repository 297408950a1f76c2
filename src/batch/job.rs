//! A job and its options.

use std::num::{NonZeroU64, NonZeroUsize};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::settings::Settings;
use super::task::{Augmenting, Counting, Rates, Splitting, Surveying, Task};
use super::{
    Column, Columns, Equivalence, Error, Event, Format, Input, Output, Parts, Shard, Summary,
    generating, reading,
};
use crate::generate::Generator;
use crate::logic::Rating;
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

impl Job {
    /// Solves each puzzle.
    pub fn solve(solver: Solver, inputs: impl IntoIterator<Item = Input>) -> Self {
        Self::reading(Task::Solve(solver), inputs)
    }

    /// Counts each puzzle's solutions, up to `limit`. [`NonZeroU64::MAX`] is as good as none.
    pub fn count(
        limit: NonZeroU64,
        backend: Backend,
        inputs: impl IntoIterator<Item = Input>,
    ) -> Self {
        let counting =
            Counting { solver: Solver::new().backend(backend), limit: limit.get(), lists: false };
        Self::reading(Task::Count(counting), inputs)
    }

    /// Writes each puzzle's solutions, up to `limit`, as they are found. It cannot be resumed.
    pub fn list(limit: NonZeroU64, inputs: impl IntoIterator<Item = Input>) -> Self {
        let counting = Counting {
            solver: Solver::new().engine(Engine::Scalar),
            limit: limit.get(),
            lists: true,
        };
        Self::reading(Task::Count(counting), inputs)
    }

    /// Writes each puzzle as it is.
    pub fn convert(inputs: impl IntoIterator<Item = Input>) -> Self {
        Self::reading(Task::Convert, inputs)
    }

    /// Checks that each puzzle is unique and that the solution beside it is right.
    /// Writes the failures.
    pub fn verify(inputs: impl IntoIterator<Item = Input>) -> Self {
        Self::reading(Task::Verify { minimal: false }, inputs)
    }

    /// Like [`verify`](Self::verify), and also checks that no clue could be removed.
    pub fn verify_minimal(inputs: impl IntoIterator<Item = Input>) -> Self {
        Self::reading(Task::Verify { minimal: true }, inputs)
    }

    /// Gives each puzzle its [rating](crate::Board::rate), or its status if it is not unique.
    pub fn rate(inputs: impl IntoIterator<Item = Input>) -> Self {
        Self::reading(Task::Rate, inputs)
    }

    /// Writes each puzzle's [steps](crate::Board::explain) that are rated `max_rating` or less.
    pub fn explain(max_rating: Rating, inputs: impl IntoIterator<Item = Input>) -> Self {
        Self::reading(Task::Explain(max_rating), inputs)
    }

    /// Writes each puzzle's [canonical form](crate::Board::canonical).
    pub fn canon(inputs: impl IntoIterator<Item = Input>) -> Self {
        Self::reading(Task::Canon, inputs)
    }

    /// Writes the first puzzle of each class, unless a puzzle of `against` is in that class too.
    ///
    /// It holds every class in memory, and can be neither resumed nor sharded.
    /// [`column`](Self::column) does not apply to `against`; [`Input::column`] does.
    ///
    /// ```
    /// use gridmill::batch::{Equivalence, Input, Job, Output};
    ///
    /// let train = format!("{:.<81} first\n{:.>81} second\n{:.<81}\n", "12", "98", "5");
    /// let test = Input::bytes("test", format!("{:.^81}", "7"));
    /// let mut kept = Vec::new();
    /// let summary = Job::dedup(Equivalence::Puzzle, [test], [Input::bytes("train", train)])
    ///     .run(Output::Stream(&mut kept), |_| {})?;
    /// assert!(kept.ends_with(b" first\n"));
    /// assert_eq!((summary.count("duplicate"), summary.count("leaked")), (1, 1));
    /// # Ok::<(), gridmill::batch::Error>(())
    /// ```
    pub fn dedup(
        by: Equivalence,
        against: impl IntoIterator<Item = Input>,
        inputs: impl IntoIterator<Item = Input>,
    ) -> Self {
        let references = against.into_iter().map(Input::into_reference);
        Self::reading(Task::Dedup(by), references.chain(inputs))
    }

    /// Writes each puzzle to one of `parts`, which depends on nothing but its class and `seed`, in
    /// every release. The output must be a file name that is a [pattern](Parts::files).
    /// It cannot be resumed.
    ///
    /// ```
    /// use gridmill::batch::{Equivalence, Input, Job, Output};
    ///
    /// let folder = tempfile::tempdir()?;
    /// let input = Input::file("datasets/typical.txt");
    /// Job::split("train=90,test=10".parse()?, Equivalence::Puzzle, 0, [input])
    ///     .run(Output::File(&folder.path().join("{part}.csv")), |_| {})?;
    /// assert!(folder.path().join("test.csv").exists());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn split(
        parts: Parts,
        by: Equivalence,
        seed: u64,
        inputs: impl IntoIterator<Item = Input>,
    ) -> Self {
        Self::reading(Task::Split(Splitting { parts, by, seed }), inputs)
    }

    /// Writes random equivalents of each puzzle and of its solution, by
    /// [`Transform::seeded`](crate::Transform::seeded). Records are numbered through all inputs,
    /// invalid ones included.
    ///
    /// ```
    /// use gridmill::batch::{Input, Job, Output};
    /// use gridmill::{Generator, Transform};
    ///
    /// let puzzle = Generator::new(1).puzzles(0..1)?[0].puzzle;
    /// let mut copies = Vec::new();
    /// Job::augment(3.try_into()?, 7, [Input::bytes("example", puzzle.to_string())])
    ///     .run(Output::Stream(&mut copies), |_| {})?;
    /// let last = Transform::seeded(7, 0, 2).apply(&puzzle);
    /// assert!(copies.ends_with(format!("{last}\n").as_bytes()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn augment(copies: NonZeroU64, seed: u64, inputs: impl IntoIterator<Item = Input>) -> Self {
        Self::reading(Task::Augment(Augmenting { copies: copies.get(), seed }), inputs)
    }

    /// Writes a description of the puzzles: histograms as text, one JSON object, or a CSV of counts.
    /// Like [`dedup`](Self::dedup), it remembers each class.
    ///
    /// ```
    /// use gridmill::batch::{Equivalence, Input, Job, Output};
    ///
    /// let summary = Job::stats(Equivalence::Puzzle, [Input::file("datasets/typical.txt")])
    ///     .run(Output::Stream(&mut std::io::stdout()), |_| {})?;
    /// assert_eq!(summary.count("minimal"), summary.records());
    /// assert!(summary.to_html().contains("<svg"));
    /// # Ok::<(), gridmill::batch::Error>(())
    /// ```
    pub fn stats(by: Equivalence, inputs: impl IntoIterator<Item = Input>) -> Self {
        Self::reading(Task::Stats(Surveying { by, rates: Rates::None }), inputs)
    }

    /// Like [`stats`](Self::stats), and also [rates](crate::Board::rate) the unique puzzles: all, or
    /// a uniform sample of them that is the same on every run.
    pub fn stats_rated(
        by: Equivalence,
        sample: Option<NonZeroUsize>,
        inputs: impl IntoIterator<Item = Input>,
    ) -> Self {
        let rates = sample.map_or(Rates::All, Rates::Sample);
        Self::reading(Task::Stats(Surveying { by, rates }), inputs)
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

    fn reading(task: Task, inputs: impl IntoIterator<Item = Input>) -> Self {
        Self::new(Kind::Read(task, inputs.into_iter().collect()))
    }

    fn new(kind: Kind) -> Self {
        Self { kind, settings: Settings::default() }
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

    /// Writes these columns alone, from among the job's own and the inputs' fields. A stream is
    /// then CSV by default.
    pub fn columns(mut self, columns: Columns) -> Self {
        self.settings.columns = Some(columns);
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
                reading::run(task.clone(), inputs, &self.settings, output, &mut observer)
            }
            Kind::Generate(generator, count) => {
                generating::run(generator, *count, &self.settings, output, &mut observer)
            }
        }
    }
}
