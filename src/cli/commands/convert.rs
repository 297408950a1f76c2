//! The `convert` command.

use anyhow::Result;
use clap::Args;
use gridmill::batch::Job;

use crate::cli::command::{Command, Group};
use crate::cli::flags::{Reading, Running};
use crate::cli::job;

/// Rewrite puzzles in another format without solving them
#[derive(Args)]
pub struct Convert {
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    running: Running,
}

impl Command for Convert {
    const GROUP: Group = Group::DataSets;
    const EXAMPLES: &[&str] = &["convert grids.txt --format jsonl"];

    fn run(self) -> Result<bool> {
        job::run_on(Job::convert, &self.reading, &self.running)
    }
}
