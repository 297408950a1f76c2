//! The `count` command.

use std::num::NonZeroU64;

use anyhow::Result;
use clap::Args;
use gridmill::batch::Job;

use crate::cli::command::{Command, Group};
use crate::cli::flags::{Kernel, Reading, Running, positive};
use crate::cli::job;

/// Count or list the solutions of each puzzle
#[derive(Args)]
pub struct Count {
    /// Stop at N solutions, and write N+
    #[arg(long, value_name = "N", value_parser = positive::<NonZeroU64>)]
    limit: Option<NonZeroU64>,
    /// Write the solutions themselves, as they are found
    #[arg(long)]
    list: bool,
    #[command(flatten)]
    kernel: Kernel,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    running: Running,
}

impl Command for Count {
    const GROUP: Group = Group::Solving;
    const EXAMPLES: &[&str] = &["count puzzles.txt --limit 1000"];

    fn run(self) -> Result<bool> {
        let limit = self.limit.unwrap_or(NonZeroU64::MAX);
        let job = |inputs| match self.list {
            true => Job::list(limit, inputs),
            false => Job::count(limit, self.kernel.backend, inputs),
        };
        job::run_on(job, &self.reading, &self.running)
    }
}
