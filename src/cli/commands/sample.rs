//! The `sample` command.

use std::num::NonZeroU64;

use anyhow::Result;
use clap::Args;
use gridmill::batch::Job;

use crate::cli::command::{Command, Group};
use crate::cli::flags::{Reading, Running, hide, positive};
use crate::cli::job;

/// Draw records at random, so many from each group, and shuffle them
#[derive(Args)]
#[command(mut_args(hide(&["resume", "shard"])))]
pub struct Sample {
    /// How many records, from each group if there are groups [default: all]
    #[arg(short = 'n', long = "number", value_name = "N", value_parser = positive::<NonZeroU64>)]
    count: Option<NonZeroU64>,
    /// The seed that the sample stands for [default: a random one, which is printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Draw N records for each value in this column, or for each number of clues with --group clues
    #[arg(long, value_name = "COLUMN")]
    group: Option<String>,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    running: Running,
}

impl Command for Sample {
    const GROUP: Group = Group::DataSets;
    const EXAMPLES: &[&str] = &[
        "sample corpus.txt -n 100 --seed 1",
        "sample rated.csv -n 50 --group technique --seed 1 -o balanced.csv",
    ];

    fn run(self) -> Result<bool> {
        let seed = self.running.seed(self.seed)?;
        let job = |inputs| Job::sample(self.count, seed, self.group.as_deref(), inputs);
        job::run_on(job, &self.reading, &self.running)
    }
}
