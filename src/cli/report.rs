//! Standard error: the progress bar, bad records and the summary.

use std::fmt;
use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use gridmill::batch::{Error, Event, Summary};
use indicatif::{HumanCount, ProgressBar, ProgressStyle};

/// Bad records past this many are only counted.
const MAX_SHOWN: u64 = 20;

/// The length of the bar, in steps.
const STEPS: f64 = 1e6;

/// A job that is over sooner shows no bar.
const BAR_DELAY: Duration = Duration::from_millis(150);

/// Where there is no bar, a low yield is told this often.
const YIELD_INTERVAL: Duration = Duration::from_secs(2);

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn say(message: fmt::Arguments<'_>) {
    let _ = writeln!(io::stderr(), "{message}");
}

pub struct Reporter {
    quiet: bool,
    wants_bar: bool,
    bar: Option<ProgressBar>,
    started: Instant,
    resumed: u64,
    invalid: u64,
    progress: (u64, Option<f64>),
    /// Attempts at puzzles, and how many were accepted.
    harvest: Option<(u64, u64)>,
    /// When the yield is next told, where there is no bar.
    yield_due: Duration,
    suspension: Option<String>,
}

impl Reporter {
    pub fn new(quiet: bool, writes_stdout: bool) -> Self {
        // Output on the same screen would tear the bar, and shows the progress itself.
        let wants_bar =
            !quiet && io::stderr().is_terminal() && !(writes_stdout && io::stdout().is_terminal());
        Self {
            quiet,
            wants_bar,
            bar: None,
            started: Instant::now(),
            resumed: 0,
            invalid: 0,
            progress: (0, None),
            harvest: None,
            yield_due: YIELD_INTERVAL,
            suspension: None,
        }
    }

    pub fn hear(&mut self, event: Event<'_>) {
        match event {
            Event::Progress { records, fraction, .. } => {
                self.progress = (records, fraction);
                self.show_progress();
            }
            Event::Yield { attempts, accepted, .. } => {
                self.harvest = self.harvest.max(Some((attempts, accepted)));
                self.progress.1.get_or_insert(0.0);
                self.show_progress();
                let is_rare = accepted * 1000 < attempts;
                if is_rare && self.bar.is_none() && self.started.elapsed() >= self.yield_due {
                    // Ever less often, so that the log of a long job stays short.
                    self.yield_due = 2 * self.started.elapsed();
                    self.note(format_args!("{}", describe_yield((attempts, accepted))));
                }
            }
            Event::Invalid { input, line, reason, .. } => {
                self.invalid += 1;
                if self.invalid <= MAX_SHOWN {
                    self.say(format_args!("{input}:{line}: {reason}"));
                }
            }
            Event::Resumed { records, .. } => {
                (self.resumed, self.progress.0) = (records, records);
                self.note(format_args!("resuming after {} records", HumanCount(records)));
            }
            Event::Restarted => self.note(format_args!(
                "starting again: without --resume, an earlier run's partial output is discarded"
            )),
            Event::Suspended { records, partial, .. } => {
                self.suspension = Some(format!(
                    "{} finished records are kept in {}",
                    HumanCount(records),
                    partial.display()
                ));
            }
            _ => {}
        }
    }

    pub fn finish(mut self, result: &Result<Summary, Error>) {
        if let Some(bar) = self.bar.take() {
            bar.finish_and_clear();
        }
        if self.invalid > MAX_SHOWN {
            say(format_args!(
                "and {} more invalid records ({} in all)",
                self.invalid - MAX_SHOWN,
                self.invalid
            ));
        }
        if let Some(suspension) = &self.suspension {
            // A broken input has to be mended, and a changed input cannot be resumed.
            let can_resume = !matches!(result, Err(Error::Input { .. } | Error::Refused(_)));
            say(format_args!(
                "{suspension}{}",
                if can_resume { "; run the same command with --resume to go on" } else { "" }
            ));
        }
        if let Ok(summary) = result {
            summary.warnings().iter().for_each(|warning| say(format_args!("warning: {warning}")));
            self.note(format_args!("{summary}"));
        }
    }

    fn show_progress(&mut self) {
        let (elapsed, (records, fraction)) = (self.started.elapsed(), self.progress);
        if !self.wants_bar || elapsed < BAR_DELAY {
            return;
        }
        let position = (fraction.unwrap_or(0.0) * STEPS) as u64;
        let bar = self.bar.get_or_insert_with(|| {
            let template = if fraction.is_some() {
                "{bar:20} {percent:>3}% {msg}, {eta} left"
            } else {
                "{spinner} {msg}"
            };
            let style = ProgressStyle::with_template(template).expect("both templates are valid");
            let bar = ProgressBar::new(STEPS as u64).with_style(style).with_position(position);
            // The time left is judged from here on, not from what a resumed job had done.
            bar.reset_eta();
            bar
        });
        let rate = (records - self.resumed) as f64 / elapsed.as_secs_f64();
        let pace =
            self.harvest.map_or_else(|| format!("{}/s", HumanCount(rate as u64)), describe_yield);
        bar.set_message(format!("{} puzzles, {pace}", HumanCount(records)));
        bar.set_position(position);
    }

    fn note(&self, message: fmt::Arguments<'_>) {
        if !self.quiet {
            self.say(message);
        }
    }

    fn say(&self, message: fmt::Arguments<'_>) {
        match &self.bar {
            Some(bar) => bar.suspend(|| say(message)),
            None => say(message),
        }
    }
}

fn describe_yield((attempts, accepted): (u64, u64)) -> String {
    format!("yield {} in {} attempts", HumanCount(accepted), HumanCount(attempts))
}
