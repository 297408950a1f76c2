//! The `split` command.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use gridmill::batch::{Equivalence, Job, Parts};

use crate::cli::command::{Command, Group};
use crate::cli::flags::{Reading, Running, Sameness, hide};
use crate::cli::harness::Files;
use crate::cli::job;

const PATTERN_HELP: &str =
    "The files to write, with {part} for each part's name: data/{part}.csv.zst";

/// Divide puzzles into parts, with related ones always together
#[derive(Args)]
#[command(mut_args(hide(&["resume"])))]
#[command(mut_arg("output", |arg| arg.required(true).value_name("PATTERN").help(PATTERN_HELP)))]
pub struct Split {
    /// The parts and their weights, as in train=90,test=10
    #[arg(long, value_name = "NAME=WEIGHT,...")]
    parts: Parts,
    /// Another seed gives another split
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Keep the records with one value in this column together too
    #[arg(long, value_name = "COLUMN")]
    group: Option<String>,
    #[command(flatten)]
    sameness: Sameness,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    running: Running,
}

impl Command for Split {
    const GROUP: Group = Group::DataSets;
    const EXAMPLES: &[&str] = &["split corpus.csv --parts train=90,test=10 -o {part}.csv"];

    fn run(self) -> Result<bool> {
        let outputs =
            self.parts.files(&self.running.output.clone().unwrap_or_default()).context("-o")?;
        let others =
            Files { outputs: outputs.iter().map(PathBuf::as_path).collect(), ..Files::default() };
        let by = self.sameness.or(Equivalence::Family);
        let job = |inputs| match &self.group {
            Some(group) => Job::split_groups(self.parts.clone(), group, by, self.seed, inputs),
            None => Job::split(self.parts.clone(), by, self.seed, inputs),
        };
        Ok(job::summary_of(job, &self.reading, &self.running, others)?.count("invalid") == 0)
    }
}
