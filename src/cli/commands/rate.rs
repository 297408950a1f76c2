//! The `rate` command.

use anyhow::Result;
use clap::Args;
use gridmill::batch::Job;

use crate::cli::command::{Command, Group};
use crate::cli::flags::{Reading, Running};
use crate::cli::job;

/// Rate puzzles on the Sudoku Explainer scale
#[derive(Args)]
pub struct Rate {
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    running: Running,
}

impl Command for Rate {
    const GROUP: Group = Group::Making;
    const EXAMPLES: &[&str] = &["rate puzzles.txt -o rated.csv"];

    fn run(self) -> Result<bool> {
        job::run_on(Job::rate, &self.reading, &self.running)
    }
}
