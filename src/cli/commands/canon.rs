//! The `canon` command.

use anyhow::Result;
use clap::Args;
use gridmill::batch::Job;

use crate::cli::command::{Command, Group};
use crate::cli::flags::{Reading, Running};
use crate::cli::job;

/// Write each puzzle's row-minlex form, which all its equivalents share: 4x4, 6x6 and 9x9
#[derive(Args)]
pub struct Canon {
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    running: Running,
}

impl Command for Canon {
    const GROUP: Group = Group::DataSets;
    const EXAMPLES: &[&str] = &["canon puzzles.txt"];

    fn run(self) -> Result<bool> {
        job::run_on(Job::canon, &self.reading, &self.running)
    }
}
