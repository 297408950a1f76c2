//! What surrounds the work of every command: checks on its files, Ctrl-C, progress and the summary.

use std::fmt;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use gridmill::batch::{Error, Input};

use super::files::SideFile;
use super::flags::Reporting;
use super::interrupt;
use super::reporter::Reporter;

/// Everything that a command reads and writes.
#[derive(Default)]
pub struct Files<'a> {
    pub inputs: &'a [Input],
    /// The files that the library writes and checks.
    pub outputs: Vec<&'a Path>,
    /// The files that the command itself writes, other than that of `--stats`.
    pub side_files: Vec<SideFile<'a>>,
    /// Whether results go to standard output while the work goes on.
    pub streams: bool,
    /// Whether the results are dropped, because only the summary is wanted.
    pub discards: bool,
}

pub struct Harness<'a> {
    stats: SideFile<'a>,
    reporter: Mutex<Reporter>,
    started: Instant,
    pub interrupted: Arc<AtomicBool>,
}

impl<'a> Harness<'a> {
    /// Finds any fault in the flags before the work starts.
    pub fn begin(flags: &'a Reporting, files: Files<'a>) -> Result<Self> {
        let Files { inputs, mut outputs, side_files, streams, discards: _ } = files;
        let writes_files = outputs.iter().any(|path| path.is_file() || !path.exists());
        let stats =
            SideFile { flag: "--stats", path: flags.stats.as_deref(), extensions: &["json"] };
        for file in side_files.into_iter().chain([stats]) {
            file.check(inputs, &outputs)?;
            outputs.extend(file.path);
        }
        Ok(Self {
            stats,
            reporter: Mutex::new(Reporter::new(flags.quiet, streams)),
            started: Instant::now(),
            interrupted: interrupt::flag(writes_files)?,
        })
    }

    pub fn reporter(&self) -> MutexGuard<'_, Reporter> {
        self.reporter.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub fn is_interrupted(&self) -> bool {
        self.interrupted.load(Ordering::Relaxed)
    }

    pub fn check_interrupt(&self) -> Result<()> {
        ensure!(!self.is_interrupted(), Error::Interrupted);
        Ok(())
    }

    /// Tells the summary in words, unless told to be quiet, and as JSON if that was asked for.
    pub fn summarize(
        &self,
        words: Option<&dyn fmt::Display>,
        json: impl FnOnce() -> String,
    ) -> Result<()> {
        words.inspect(|words| self.reporter().note(format_args!("{words}")));
        self.stats.write(json)
    }
}
