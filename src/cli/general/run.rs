//! What surrounds a search: its output, its threads, Ctrl-C, progress and the summary.

use std::fmt;
use std::io::{self, IsTerminal};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use gridmill::batch::{self, Input};
use indicatif::ProgressBar;
use rayon::{ThreadPool, ThreadPoolBuilder};
use serde_json::Value;

use super::args::Shared;
use super::input::Source;
use super::output::Output;
use crate::cli::report::say;
use crate::cli::{files, interrupt};

/// A search that is over sooner shows no progress.
const SPINNER_DELAY: Duration = Duration::from_millis(150);

pub struct Run<'a> {
    flags: &'a Shared,
    /// The file that `-o` names.
    file: Option<&'a Path>,
    pub pool: ThreadPool,
    started: Instant,
    interrupted: Arc<AtomicBool>,
    spinner: Option<ProgressBar>,
}

impl<'a> Run<'a> {
    /// Finds any fault in the flags before the search starts. `streams` is whether the command
    /// writes as it searches.
    pub fn begin(flags: &'a Shared, inputs: &[Input], streams: bool) -> Result<Self> {
        let [output, stats] = [&flags.output, &flags.stats]
            .map(|path| path.as_deref().filter(|path| !files::is_standard(path)));
        if let Some(output) = output {
            files::check_side_output("-o", output, inputs)?;
        }
        if let Some(stats) = stats {
            files::check_side_output("--stats", stats, inputs)?;
            files::check_apart("--stats", stats, output)?;
        }
        // Output on the same screen would tear the spinner, and shows the progress itself.
        let fills_screen = streams && output.is_none() && io::stdout().is_terminal();
        let shows_progress = !flags.quiet && io::stderr().is_terminal() && !fills_screen;

        let threads = flags.threads.map_or(0, usize::from);
        let pool = ThreadPoolBuilder::new().num_threads(threads).build();
        Ok(Self {
            flags,
            file: output,
            pool: pool.context("cannot start the threads")?,
            started: Instant::now(),
            // The longer grace, since there may be something to write after the signal.
            interrupted: interrupt::flag(true)?,
            spinner: shows_progress.then(ProgressBar::new_spinner),
        })
    }

    pub fn read(&self, source: &Source<'_>) -> Result<String> {
        let text = source.input().read_text();
        // The Ctrl-C may have ended whatever wrote the input, too.
        ensure!(!self.is_interrupted(), batch::Error::Interrupted);
        Ok(text?)
    }

    pub fn open_output(&self) -> Result<Output> {
        Output::open(self.file)
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub fn is_interrupted(&self) -> bool {
        self.interrupted.load(Ordering::Relaxed)
    }

    pub fn show_progress(&self, news: fmt::Arguments<'_>) {
        if let Some(spinner) = &self.spinner
            && self.elapsed() >= SPINNER_DELAY
        {
            spinner.set_message(news.to_string());
            spinner.inc(1);
        }
    }

    pub fn clear_progress(&self) {
        self.spinner.iter().for_each(ProgressBar::finish_and_clear);
    }

    /// Tells the result and the time, in words and as JSON.
    pub fn summarize(&self, result: fmt::Arguments<'_>, mut stats: Value) -> Result<()> {
        let seconds = self.elapsed().as_secs_f64();
        if !self.flags.quiet {
            say(format_args!("{result} in {seconds:.3} s"));
        }
        stats["seconds"] = seconds.into();
        stats["threads"] = self.pool.current_num_threads().into();
        let write =
            |path: &Path| files::write_side_output("--stats", path, &format!("{stats:#}\n"));
        self.flags.stats.as_deref().map_or(Ok(()), write)
    }
}

/// A number and a noun that agrees with it.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", indicatif::HumanCount(count), if count == 1 { "" } else { "s" })
}
