//! The `augment` command.

use std::num::NonZeroU64;

use anyhow::Result;
use clap::Args;
use gridmill::batch::Job;

use crate::cli::command::{Command, Group};
use crate::cli::flags::{Reading, Running, positive};
use crate::cli::job;

/// Write random equivalents of each puzzle, with its solution
#[derive(Args)]
pub struct Augment {
    /// How many equivalents of each puzzle
    #[arg(long, value_name = "K", value_parser = positive::<NonZeroU64>)]
    copies: NonZeroU64,
    /// The seed that the copies stand for [default: a random one, which is printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    running: Running,
}

impl Command for Augment {
    const GROUP: Group = Group::DataSets;
    const EXAMPLES: &[&str] = &["augment train.csv --copies 100 --seed 1 -o augmented.csv"];

    fn run(self) -> Result<bool> {
        let seed = self.running.seed(self.seed)?;
        job::run_on(|inputs| Job::augment(self.copies, seed, inputs), &self.reading, &self.running)
    }
}
