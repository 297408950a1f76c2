//! A job and its options. Each kind's constructor stands with its task, in `tasks`.

use std::fmt;
use std::num::NonZeroUsize;
use std::panic::RefUnwindSafe;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, OnceLock};

use super::monitor::Monitor;
use super::plan::RunPlan;
use super::run;
use super::settings::Settings;
use super::shard::Shard;
use super::task::{Supply, Task};
use crate::chores::Chores;
use crate::error::Error;
use crate::event::Event;
use crate::format::read::Options;
use crate::format::table::Format;
use crate::format::write::{Columns, Font, Length, Paper, Words};
use crate::input::Input;
use crate::locks::lock;
use crate::output::{FORMAT, Output, unfinished_job};
use crate::report::Summary;
use crate::threads;

/// One run of a command. See the [module](super) for an example.
#[derive(Clone)]
#[must_use]
pub struct Job {
    new_task: Arc<dyn Fn() -> Box<dyn Task> + Send + Sync + RefUnwindSafe>,
    inputs: Vec<Input>,
    settings: Settings,
}

impl Job {
    pub(super) fn new<T: Task + 'static>(
        inputs: impl IntoIterator<Item = Input>,
        new_task: impl Fn() -> T + Send + Sync + RefUnwindSafe + 'static,
    ) -> Self {
        Self {
            new_task: Arc::new(move || Box::new(new_task())),
            inputs: inputs.into_iter().collect(),
            settings: Settings::default(),
        }
    }

    /// Carries the inputs' other fields into an output that has columns. A job that passes records on,
    /// as `convert`, `dedup`, `split`, `sample` and `augment` do, carries them in any case.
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

    /// Writes CSV in which a spreadsheet keeps all the digits of each board.
    pub fn spreadsheet(mut self, spreadsheet: bool) -> Self {
        self.settings.style.spreadsheet = spreadsheet;
        self
    }

    /// Writes carried text unchanged. By default, text that a spreadsheet would run as a formula
    /// gets `'` before it in CSV.
    pub fn verbatim(mut self, verbatim: bool) -> Self {
        self.settings.style.verbatim = verbatim;
        self
    }

    /// The title of a [PDF](Format::Pdf): "Sudoku" by default. The job is refused if the
    /// [font](Self::font) lacks one of its characters.
    ///
    /// ```
    /// use gridmill::Generator;
    /// use gridmill::batch::{Format, Job, Output, Paper};
    ///
    /// let mut pdf = Vec::new();
    /// Job::generate(Generator::new(1), 12)
    ///     .format(Format::Pdf)
    ///     .title("Sunday puzzles")
    ///     .paper(Paper::Letter)
    ///     .gutter("0.75in".parse()?)
    ///     .words("answers=Solutions".parse()?)
    ///     .per_page(6)
    ///     .run(Output::Stream(&mut pdf), |_| {})?;
    /// assert!(pdf.starts_with(b"%PDF"));
    /// # Ok::<(), gridmill::batch::Error>(())
    /// ```
    pub fn title(mut self, title: impl Into<String>) -> Self {
        self.settings.book.title = Some(title.into());
        self
    }

    /// The text below the title of a PDF.
    pub fn subtitle(mut self, subtitle: impl Into<String>) -> Self {
        self.settings.book.subtitle = Some(subtitle.into());
        self
    }

    /// The size of the pages of a PDF: A4 by default.
    pub fn paper(mut self, paper: Paper) -> Self {
        self.settings.book.paper = Some(paper);
        self
    }

    /// The inner margin of the pages of a PDF. By default it grows with their number.
    pub fn gutter(mut self, gutter: Length) -> Self {
        self.settings.book.gutter = Some(gutter);
        self
    }

    /// The font of a PDF. By default, and for any character that `font` lacks, it is Noto Sans with
    /// its Latin, Greek and Cyrillic letters.
    pub fn font(mut self, font: Font) -> Self {
        self.settings.book.font = Some(font);
        self
    }

    /// Sets all the text of a PDF at 16 points or more, in place of 7.
    pub fn large_print(mut self, large_print: bool) -> Self {
        self.settings.book.is_large_print = large_print;
        self
    }

    /// Leaves the answers out of a PDF.
    pub fn no_answers(mut self, no_answers: bool) -> Self {
        self.settings.book.omits_answers = no_answers;
        self
    }

    /// Translates fixed words of a PDF. Each call adds to those before it.
    pub fn words(mut self, words: Words) -> Self {
        self.settings.book.words.0.extend(words.0);
        self
    }

    /// The puzzles on each page of a PDF: 1, 2, 4 or 6. Any other number is refused. A section gets
    /// fewer, with a warning, if its text would be too small. The default is 4, or fewer if the cells
    /// would be too small to write in.
    pub fn per_page(mut self, puzzles: u8) -> Self {
        self.settings.book.per_page = Some(puzzles);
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
        observer: impl FnMut(Event<'_>) + Send,
    ) -> Result<Summary, Error> {
        let observer = Mutex::new(observer);
        let observer = &|event: Event<'_>| lock(&observer)(event);
        let (task, settings) = ((self.new_task)(), &self.settings);
        task.validate()?;
        let mut outline = task.outline();
        let mut format = settings.format(&outline, &output)?;
        let mut is_from_first_release = false;
        // A file goes on as it began, although version 0.1.0 had other defaults.
        if let (Output::File(path), true) = (&output, settings.resume)
            && let Some(begun) = unfinished_job(path).filter(|it| it.progress.has_work())
        {
            if format == Format::JsonArray && begun.job.get(FORMAT) == Some(Format::Jsonl.name()) {
                format = Format::Jsonl;
            }
            is_from_first_release = begun.is_from_first_release;
            if let Supply::Inputs(needs) = &mut outline.supply {
                needs.passes_fields &= !is_from_first_release;
            }
            for column in &begun.newer_columns {
                outline.schema = outline.schema.showing(column, false);
            }
        }
        let options = match outline.supply {
            Supply::Inputs(needs) => Options {
                leaves_keys_out: is_from_first_release,
                ..settings.read_options(needs, format)
            },
            Supply::Blanks(_) | Supply::Search { .. } => Options::default(),
        };
        let threads = threads::usable(settings.threads);
        let plan = RunPlan {
            task: &*task,
            outline,
            settings,
            format,
            monitor: Monitor::new(observer, &settings.cancel, threads),
            chores: Chores::new(threads),
            genre: OnceLock::new(),
            is_from_first_release,
            printer: OnceLock::new(),
        };
        run::run(&plan, &self.inputs, &options, output)
    }
}

impl fmt::Debug for Job {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Job")
            .field("command", &(self.new_task)().outline().command)
            .field("inputs", &self.inputs)
            .field("settings", &self.settings)
            .finish()
    }
}
