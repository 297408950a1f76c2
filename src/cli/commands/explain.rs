//! The `explain` command.

use anyhow::Result;
use clap::Args;
use gridmill::batch::Job;
use gridmill::logic::Rating;

use crate::cli::command::{Command, Group};
use crate::cli::flags::{Reading, Running};
use crate::cli::job;

/// Solve 9x9 puzzles step by step, as people do, and say why
#[derive(Args)]
pub struct Explain {
    /// Use only steps rated R or less: 2.3 allows singles, 6.2 all but chains
    #[arg(long, value_name = "R")]
    max_rating: Option<Rating>,
    /// Use nested chains too, which the very hardest puzzles need
    #[arg(long)]
    nested: bool,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    running: Running,
}

impl Command for Explain {
    const GROUP: Group = Group::Making;
    const EXAMPLES: &[&str] =
        &["explain puzzle.txt --max-rating 4.0", "explain puzzles.txt -o traces.jsonl.zst"];

    fn run(self) -> Result<bool> {
        let explain = if self.nested { Job::explain_nested } else { Job::explain };
        let job = |inputs| explain(self.max_rating.unwrap_or(Rating::NESTED), inputs);
        job::run_on(job, &self.reading, &self.running)
    }
}
