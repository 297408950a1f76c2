//! The `dedup` command.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use gridmill::batch::{Column, Equivalence, Input, Job};

use crate::argument::named_input;
use crate::cli::command::{Command, Group};
use crate::cli::flags::{Reading, Running, Sameness, hide};
use crate::cli::harness::Files;
use crate::cli::job;

/// Keep the first of each class of equivalent puzzles, or audit a test set for leaks
#[derive(Args)]
#[command(mut_args(hide(&["resume", "shard"])))]
pub struct Dedup {
    /// Also drop, and count, whatever is related to a puzzle in FILE; may be repeated
    #[arg(long, value_name = "FILE")]
    against: Vec<PathBuf>,
    /// The column that holds the puzzle in the --against files
    #[arg(long, value_name = "NAME|N", requires = "against")]
    against_column: Option<Column>,
    #[command(flatten)]
    sameness: Sameness,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    running: Running,
}

impl Command for Dedup {
    const GROUP: Group = Group::DataSets;
    const EXAMPLES: &[&str] = &["dedup train.csv --against test.csv -o clean.csv"];

    fn run(self) -> Result<bool> {
        self.reading.sources.check_one_reader(&self.against)?;
        let reference = |(file, number)| {
            let input = named_input(file, number);
            self.against_column.iter().cloned().fold(input, Input::column)
        };
        let against: Vec<Input> = self.against.iter().cloned().zip(1..).map(reference).collect();
        let usual = if against.is_empty() { Equivalence::Puzzle } else { Equivalence::Family };
        let job = |inputs| Job::dedup(self.sameness.or(usual), against.clone(), inputs);
        let others = Files { inputs: &against, ..Files::default() };
        let summary = job::summary_of(job, &self.reading, &self.running, others)?;
        Ok(summary.count("invalid") + summary.count("against_invalid") == 0)
    }
}
