//! Standard error: the progress bar, bad records and the summary.

use std::fmt;
use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use gridmill::Estimate;
use gridmill::batch::{Error, Event};
use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressStyle};

use super::advice;
use crate::terminal::{printable, say, say_lines};

/// Bad records past this many are only counted.
pub const MAX_SHOWN: u64 = 20;

/// The length of the bar, in steps.
const STEPS: f64 = 1e6;

/// A job that is over sooner shows no bar.
const BAR_DELAY: Duration = Duration::from_millis(150);

/// If there is no bar, a slow search prints its first line of progress after this long.
const FIRST_NEWS: Duration = Duration::from_secs(2);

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
    /// How a hunt is faring.
    hunting: Option<String>,
    /// How the count of one puzzle is faring.
    counting: Option<String>,
    /// When the next line of progress is due, if there is no bar.
    news_due: Duration,
    /// For each file in which a failed job's output was kept: a message, and whether the job can
    /// resume.
    suspensions: Vec<(String, bool)>,
}

impl Reporter {
    pub fn new(quiet: bool, writes_stdout: bool) -> Self {
        // Results on the same terminal would garble the bar, and they show the progress anyway.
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
            hunting: None,
            counting: None,
            news_due: FIRST_NEWS,
            suspensions: Vec::new(),
        }
    }

    pub fn hear(&mut self, event: Event<'_>) {
        match event {
            Event::Progress { records, fraction, .. } => {
                (self.progress, self.counting) = ((records, fraction), None);
                self.show_progress();
            }
            Event::Yield { attempts, accepted, .. } => {
                self.harvest = self.harvest.max(Some((attempts, accepted)));
                self.progress.1.get_or_insert(0.0);
                self.show_progress();
                if accepted * 1000 < attempts {
                    self.give_news(&describe_yield((attempts, accepted)));
                }
            }
            Event::Hunting { attempts, best_clues, best_rating, .. } => {
                let clues = best_clues.map(|clues| format!(", best {clues} clues"));
                let rating = best_rating.map(|rating| format!(", best rating {rating}"));
                let harvest = describe_yield((attempts, self.progress.0));
                let best: String = clues.into_iter().chain(rating).collect();
                let news = format!("{harvest}{best}");
                self.give_news(&news);
                self.hunting = Some(news);
            }
            Event::Counting { input, line, solutions, estimate, seconds_left, .. } => {
                let news = describe_count(solutions, estimate, seconds_left);
                let news = format!("{}: {news}", printable(&format!("{input}:{line}")));
                self.counting = Some(news.clone());
                self.show_progress();
                self.give_news(&news);
            }
            Event::Invalid { input, line, reason, remedy, .. } => {
                self.invalid += 1;
                if self.invalid <= MAX_SHOWN {
                    let advice = advice::for_remedy(remedy);
                    self.above_bar(|| say(format_args!("{input}:{line}: {reason}{advice}")));
                }
            }
            Event::Resumed { records, .. } => {
                (self.resumed, self.progress.0) = (records, records);
                self.note(format_args!("resuming after {} records", HumanCount(records)));
            }
            Event::Restarted => self.note(format_args!(
                "starting again: without --resume, an earlier run's partial output is discarded"
            )),
            Event::Suspended { records, is_whole: false, .. } => {
                self.suspensions.push((format!("{} records are done", HumanCount(records)), true));
            }
            Event::Suspended { records, partial, is_resumable, .. } => {
                let kept = if is_resumable {
                    format!("{} finished records are", HumanCount(records))
                } else {
                    "the output so far is".into()
                };
                self.suspensions
                    .push((format!("{kept} kept in {}", partial.display()), is_resumable));
            }
            Event::ReplacingReadOnly { file, .. } => {
                say(format_args!("warning: {} is read-only, and will be replaced", file.display()))
            }
            _ => {}
        }
    }

    /// Shows the progress of a search that has no records to count, beside a spinner.
    pub fn show_news(&mut self, news: fmt::Arguments<'_>) {
        if self.wants_bar && self.started.elapsed() >= BAR_DELAY {
            let spinner = self.bar.get_or_insert_with(ProgressBar::new_spinner);
            spinner.set_message(news.to_string());
            spinner.inc(1);
        }
    }

    /// Clears the bar, and prints the messages that were saved for the end.
    pub fn close(&mut self, error: Option<&Error>) {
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
        if let Some(counting) = &self.counting {
            say(format_args!("{counting}"));
        }
        for (kept, is_resumable) in &self.suspensions {
            // A broken input has to be mended, and a changed input cannot be resumed.
            let can_resume =
                *is_resumable && !matches!(error, Some(Error::Input { .. } | Error::Refused(_)));
            say(format_args!(
                "{kept}{}",
                if can_resume { "; run the same command with --resume to go on" } else { "" }
            ));
        }
    }

    /// Prints a line of progress if there is no bar. The interval doubles each time, so that a log
    /// stays short.
    fn give_news(&mut self, news: &str) {
        if self.bar.is_none() && self.started.elapsed() >= self.news_due {
            self.news_due = 2 * self.started.elapsed();
            self.note(format_args!("{news}"));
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
        let news = self.counting.clone().or_else(|| self.hunting.clone());
        bar.set_message(news.unwrap_or_else(|| format!("{} puzzles, {pace}", HumanCount(records))));
        bar.set_position(position);
    }

    /// Says something that `--quiet` silences.
    pub fn note(&self, message: fmt::Arguments<'_>) {
        if !self.quiet {
            self.warn(message);
        }
    }

    /// Says something even under `--quiet`.
    pub fn warn(&self, message: fmt::Arguments<'_>) {
        self.above_bar(|| say_lines(message));
    }

    fn above_bar(&self, write: impl FnOnce()) {
        match &self.bar {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }
}

fn describe_yield((attempts, accepted): (u64, u64)) -> String {
    format!("yield {} in {} attempts", HumanCount(accepted), HumanCount(attempts))
}

fn describe_count(solutions: u64, estimate: Option<Estimate>, seconds_left: Option<f64>) -> String {
    const HOUR: f64 = 3600.0;
    const YEAR: f64 = 8766.0 * HOUR;
    let so_far = format!("{} solutions so far", HumanCount(solutions));
    let Some(estimate) = estimate else { return so_far };
    let Some(seconds) = seconds_left else { return format!("so far, the estimate is {estimate}") };
    let left = match seconds / YEAR {
        ..1000.0 => HumanDuration(Duration::from_secs_f64(seconds.ceil())).to_string(),
        _ => "over a thousand years".into(),
    };
    let is_bounded = estimate.is_precise() || estimate.figures()[2].is_finite();
    let doubt = if is_bounded || seconds > YEAR { "" } else { ", or far more" };
    let advice = if seconds > HOUR { "; use --estimate" } else { "" };
    format!("{so_far}, of about {estimate}; {left} left{doubt}{advice}")
}
