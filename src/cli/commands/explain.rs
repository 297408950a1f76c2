//! The `explain` command.

use anyhow::Result;
use clap::Args;
use gridmill::batch::{Explaining, Job};
use gridmill::logic::Rating;

use crate::cli::command::{Command, Group};
use crate::cli::flags::{Reading, Running};
use crate::cli::job;

/// Solve puzzles step by step, as people do, and say why
#[derive(Args)]
pub struct Explain {
    /// Use only steps rated R or less: 2.3 allows singles, 6.2 all but chains
    #[arg(long, value_name = "R")]
    max_rating: Option<Rating>,
    /// Use nested chains too, which the very hardest puzzles need
    #[arg(long)]
    nested: bool,
    /// Tell only the steps beyond singles in full, and each run of singles in one line
    #[arg(long)]
    key_steps: bool,
    /// Trace a plain search instead: singles, guesses, contradictions and backtracks, up to 100,000 steps
    #[arg(long, conflicts_with_all = ["max_rating", "nested"])]
    search: bool,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    running: Running,
}

impl Command for Explain {
    const GROUP: Group = Group::Making;
    const EXAMPLES: &[&str] = &[
        "explain puzzle.txt --max-rating 4.0",
        "explain puzzles.txt -o traces.jsonl.zst",
        "explain puzzles.txt --columns puzzle,explanation,boards -o traces.jsonl",
        "explain puzzles.txt --search --columns puzzle,explanation -o searches.jsonl",
    ];

    fn run(self) -> Result<bool> {
        let explaining =
            Explaining::default().nested(self.nested).key_steps(self.key_steps).search(self.search);
        let explaining = self.max_rating.into_iter().fold(explaining, Explaining::max_rating);
        let job = |inputs| Job::explain_with(explaining, inputs);
        job::run_on(job, &self.reading, &self.running)
    }
}
