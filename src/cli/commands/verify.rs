//! The `verify` command.

use std::ops::ControlFlow;

use anyhow::Result;
use clap::Args;
use gridmill::Grid;
use gridmill::batch::{FieldValue, Job};

use crate::cli::command::{Command, Group};
use crate::cli::flags::{Reading, Running};
use crate::cli::harness::Files;
use crate::cli::job;
use crate::terminal::say;

const PREDICTION_WORDS: [&str; 5] = ["pred", "response", "reply", "completion", "output"];

/// Check a data set's solutions and uniqueness, and print the failures
#[derive(Args)]
pub struct Verify {
    /// Also check that no clue could be removed
    #[arg(long)]
    minimal: bool,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    running: Running,
}

impl Command for Verify {
    const GROUP: Group = Group::Solving;
    const EXAMPLES: &[&str] = &["verify --minimal corpus.csv"];

    fn run(self) -> Result<bool> {
        let job = if self.minimal { Job::verify_minimal } else { Job::verify };
        let summary = job::summary_of(job, &self.reading, &self.running, Files::default())?;
        if let Some(name) = self.column_of_predictions() {
            say(format_args!(
                "warning: the column {name:?} was not checked; to grade a model's answers, use: \
                 gridmill score FILE --prediction-column {name}"
            ));
        }
        Ok(summary.count("passed") == summary.records())
    }
}

impl Verify {
    /// A further column of the first record that has a model's answer in it, by its name or its
    /// content. Only a regular file can be read again to see.
    fn column_of_predictions(&self) -> Option<String> {
        let sources = &self.reading.sources;
        sources.files.first().filter(|path| path.is_file())?;
        let input = sources.inputs().ok()?.into_iter().next()?;
        let mut found = None;
        let read = input.read_with_fields(|entry| {
            let is_full = |text: &str| text.parse::<Grid>().is_ok_and(|grid| grid.is_solved());
            let mut fields = entry.fields().filter(|&(name, value)| {
                PREDICTION_WORDS.iter().any(|word| name.to_lowercase().contains(word))
                    || matches!(value, FieldValue::Text(text) if is_full(text))
            });
            found = fields.next().map(|(name, _)| name.to_owned());
            ControlFlow::Break(())
        });
        read.ok().and(found)
    }
}
