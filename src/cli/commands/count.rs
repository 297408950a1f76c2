//! The `count` command.

use std::num::NonZeroU64;

use anyhow::Result;
use clap::Args;
use gridmill::Estimator;
use gridmill::batch::Job;

use crate::cli::command::{Command, Group};
use crate::cli::flags::{Kernel, Reading, Running, positive};
use crate::cli::job;

/// Count, estimate or list the solutions of each puzzle
#[derive(Args)]
pub struct Count {
    /// Stop at N solutions, and write N+
    #[arg(long, value_name = "N", value_parser = positive::<NonZeroU64>)]
    limit: Option<NonZeroU64>,
    /// Write the solutions themselves, as they are found
    #[arg(long)]
    list: bool,
    /// Estimate a count that is too large to enumerate, with a 95% interval
    #[arg(long, conflicts_with_all = ["limit", "list"])]
    estimate: bool,
    /// How close an estimate should be, as a share of it
    #[arg(long, value_name = "P", default_value_t = 0.05, value_parser = precision, requires = "estimate")]
    precision: f64,
    /// The seed of an estimate
    #[arg(long, value_name = "S", default_value_t = 1, requires = "estimate")]
    seed: u64,
    #[command(flatten)]
    kernel: Kernel,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    running: Running,
}

impl Command for Count {
    const GROUP: Group = Group::Solving;
    const EXAMPLES: &[&str] =
        &["count puzzles.txt --limit 1000", "count sparse.txt --estimate --precision 0.01"];

    fn run(self) -> Result<bool> {
        let limit = self.limit.unwrap_or(NonZeroU64::MAX);
        let estimator =
            Estimator::new().backend(self.kernel.backend).precision(self.precision).seed(self.seed);
        let job = |inputs| match self {
            Self { list: true, .. } => Job::list(limit, inputs),
            Self { estimate: true, .. } => Job::estimate(estimator, inputs),
            _ => Job::count(limit, self.kernel.backend, inputs),
        };
        job::run_on(job, &self.reading, &self.running)
    }
}

fn precision(text: &str) -> Result<f64, String> {
    let (least, most) = Estimator::PRECISIONS.into_inner();
    let share = text.parse().ok().filter(|share| Estimator::PRECISIONS.contains(share));
    share.ok_or_else(|| format!("expected a number from {least} to {most}, such as 0.01 for 1%"))
}
