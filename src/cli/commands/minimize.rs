//! The `minimize` command.

use anyhow::Result;
use clap::Args;
use gridmill::batch::Job;
use gridmill::{Minimizer, Symmetry};

use crate::cli::command::{Command, Group};
use crate::cli::flags::{Kernel, Reading, Running, symmetries};
use crate::cli::harness::Files;
use crate::cli::{job, reach};

/// Remove clues until none can go without allowing a second solution
#[derive(Args)]
#[command(after_help = "\
A puzzle that does not have exactly one solution is written unchanged, with its status.
Columns: line, puzzle, solution, status, clues, removed, detail. Optional, through --columns: original.")]
pub struct Minimize {
    /// Decides the order in which clues are tried, and so which of them stay
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Remove a clue only together with its images, so that puzzles keep this symmetry
    #[arg(long, value_name = "NAME", value_parser = symmetries())]
    symmetry: Option<Symmetry>,
    #[command(flatten)]
    kernel: Kernel,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    running: Running,
}

impl Command for Minimize {
    const GROUP: Group = Group::Making;
    const EXAMPLES: &[&str] = &[
        "minimize puzzles.txt -o minimal.txt",
        "minimize book.csv --symmetry rotate180 --keep-columns -o leaner.csv",
    ];

    fn run(self) -> Result<bool> {
        let minimizer = Minimizer::new(self.seed)
            .symmetry(self.symmetry.unwrap_or_default())
            .backend(self.kernel.backend);
        let (job, files) = (|inputs| Job::minimize(minimizer, inputs), Files::default());
        let summary = job::advised_summary_of(
            job,
            &self.reading,
            &self.running,
            files,
            Some(&mut reach::warn_of_minimizing),
        )?;
        Ok(summary.count("invalid") == 0)
    }
}
