//! The `solve` command.

use anyhow::Result;
use clap::{Args, ValueEnum};
use gridmill::batch::Job;
use gridmill::{Engine, Goal, Solver};

use crate::cli::command::{Command, Group};
use crate::cli::flags::{Kernel, Reading, Running};
use crate::cli::harness::Files;
use crate::cli::job;
use crate::terminal::say;

/// Solve puzzles, and prove whether each solution is the only one
#[derive(Args)]
pub struct Solve {
    /// Stop at the first solution, without proving uniqueness
    #[arg(long, conflicts_with = "require_unique")]
    first: bool,
    /// Exit with 1 unless every puzzle has exactly one solution
    #[arg(long)]
    require_unique: bool,
    /// The algorithm
    #[arg(long, value_enum, default_value_t)]
    engine: EngineName,
    /// Try candidates in a random order that depends on SEED; auto then means scalar
    #[arg(long, value_name = "SEED")]
    random_order: Option<u64>,
    #[command(flatten)]
    kernel: Kernel,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    running: Running,
}

impl Command for Solve {
    const GROUP: Group = Group::Solving;
    const EXAMPLES: &[&str] = &[
        "solve puzzles.txt -o solutions.csv",
        "solve kaggle.csv.gz --keep-columns --require-unique -o solved.jsonl",
    ];

    fn run(self) -> Result<bool> {
        let goal = if self.first { Goal::First } else { Goal::Uniqueness };
        let mut solver =
            Solver::new().engine(self.engine.into()).backend(self.kernel.backend).goal(goal);
        if let Some(seed) = self.random_order {
            solver = solver.random_order(seed);
        }
        let job = |inputs| Job::solve(solver, inputs);
        let summary = job::summary_of(job, &self.reading, &self.running, Files::default())?;
        let (records, others) = (summary.records(), summary.records() - summary.count("unique"));
        if self.require_unique && others > 0 {
            say(format_args!("gridmill: --require-unique: {others} of {records} not unique"));
            return Ok(false);
        }
        Ok(summary.count("invalid") == 0)
    }
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum EngineName {
    /// A puzzle in each lane of a vector
    #[default]
    Auto,
    /// One puzzle at a time
    Scalar,
    /// One puzzle at a time, with its tree on all threads
    Speculate,
    /// As an exact cover, by dancing links; 9x9 only
    Dlx,
    /// As a graph to color, by DSATUR with backtracking; 9x9 only
    Color,
}

impl From<EngineName> for Engine {
    fn from(name: EngineName) -> Self {
        match name {
            EngineName::Auto => Self::Auto,
            EngineName::Scalar => Self::Scalar,
            EngineName::Speculate => Self::Speculate,
            EngineName::Dlx => Self::Dlx,
            EngineName::Color => Self::Color,
        }
    }
}
