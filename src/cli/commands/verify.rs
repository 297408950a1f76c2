//! The `verify` command.

use anyhow::Result;
use clap::Args;
use gridmill::batch::Job;

use crate::cli::command::{Command, Group};
use crate::cli::flags::{Reading, Running};
use crate::cli::harness::Files;
use crate::cli::job;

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
        Ok(summary.count("passed") == summary.records())
    }
}
