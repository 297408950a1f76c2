//! The `compare` command.

use std::io::{self, Write};
use std::num::{NonZeroU32, NonZeroU64, NonZeroUsize};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};
use gridmill::batch::Comparison;

use crate::cli::command::{Command, Group};
use crate::cli::files::SideFile;
use crate::cli::flags::{InputFlags, Reporting, positive, threads};
use crate::cli::harness::{Files, Harness};
use crate::terminal::say;

/// Time sequential and parallel search against each other
#[derive(Args)]
pub struct Compare {
    /// The thread counts to try
    #[arg(short = 'j', long, value_name = "N,...", value_parser = threads, value_delimiter = ',')]
    #[arg(default_value = "1,2,4")]
    threads: Vec<NonZeroUsize>,
    /// Also predict the speedup on so many threads, by a simulation
    #[arg(long, value_name = "N,...", value_parser = positive::<NonZeroUsize>, value_delimiter = ',')]
    simulate: Vec<NonZeroUsize>,
    /// Let a simulated steal take as long as N nodes [default: as measured]
    #[arg(long, value_name = "N", value_parser = positive::<NonZeroU32>, requires = "simulate")]
    steal_cost: Option<NonZeroU32>,
    /// How far each search goes
    #[arg(long, value_enum, default_value = "unique")]
    goal: GoalName,
    /// The same as --goal first
    #[arg(long, conflicts_with_all = ["goal", "limit"])]
    first: bool,
    /// Count up to N solutions, whatever the goal
    #[arg(long, value_name = "N", value_parser = positive::<NonZeroU64>)]
    limit: Option<NonZeroU64>,
    /// Timed runs of each strategy, after one to warm up
    #[arg(long, value_name = "N", default_value = "5", value_parser = positive::<NonZeroUsize>)]
    repeats: NonZeroUsize,
    /// Take the first N records
    #[arg(long, value_name = "N", default_value = "2000", value_parser = positive::<NonZeroUsize>)]
    head: NonZeroUsize,
    /// The seed of the randomized search, and of the order of the runs
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Write a row for each puzzle and strategy to FILE
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Plot the speedups in FILE
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    sources: InputFlags,
    #[command(flatten)]
    reporting: Reporting,
}

impl Command for Compare {
    const GROUP: Group = Group::Solving;
    const EXAMPLES: &[&str] = &[
        "compare hard.txt --threads 1,2,4 --svg speedup.svg",
        "compare killers.txt --threads 2 --simulate 8,64",
    ];

    fn run(self) -> Result<bool> {
        ensure!(self.csv.is_none() || self.csv != self.svg, "--csv and --svg name the same file");
        let csv = SideFile { flag: "--csv", path: self.csv.as_deref(), extensions: &["csv"] };
        let svg = SideFile { flag: "--svg", path: self.svg.as_deref(), extensions: &["svg"] };
        let inputs = self.sources.inputs()?;
        let files = Files { inputs: &inputs, side_files: vec![csv, svg], ..Files::default() };
        let harness = Harness::begin(&self.reporting, files)?;
        let comparison = Comparison::new(inputs.clone())
            .limit(self.limit())
            .threads(self.threads.clone())
            .simulate(self.simulate.clone())
            .repeats(self.repeats)
            .head(self.head)
            .seed(self.seed)
            .cancel_on(harness.interrupted.clone());
        let comparison =
            self.steal_cost.into_iter().map(u32::from).fold(comparison, Comparison::steal_cost);

        let result = comparison.run(|event| harness.reporter().hear(event));
        harness.reporter().close(result.as_ref().err());
        let report = result?;
        report.warnings().iter().for_each(|warning| say(format_args!("warning: {warning}")));
        csv.write(|| report.to_csv())?;
        svg.write(|| report.to_svg())?;
        harness.summarize(None, || report.to_json())?;
        match writeln!(io::stdout(), "{report}") {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(error).context("cannot write the output")
            }
            _ => Ok(report.invalid() == 0),
        }
    }
}

impl Compare {
    /// The solutions at which each search ends.
    fn limit(&self) -> NonZeroU64 {
        match (self.goal, self.limit) {
            (_, Some(limit)) => limit,
            (GoalName::First, _) => NonZeroU64::MIN,
            _ if self.first => NonZeroU64::MIN,
            (GoalName::Unique, _) => NonZeroU64::MIN.saturating_add(1),
            (GoalName::Count, _) => NonZeroU64::MAX,
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum GoalName {
    First,
    Unique,
    Count,
}
