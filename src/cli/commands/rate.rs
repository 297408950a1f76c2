//! The `rate` command.

use anyhow::Result;
use clap::Args;
use gridmill::batch::Job;

use crate::cli::command::{Command, Group};
use crate::cli::flags::{Reading, Running};
use crate::cli::job;

/// Rate puzzles on the Sudoku Explainer scale
///
/// --columns can also choose pearl (the hardest step up to the first placement), diamond (the first
/// step), nested (whether nested chains are needed), depth (of trial and error), backdoor (the
/// fewest extra clues that let singles solve it) and automorphisms. The last three are for classic 9x9.
#[derive(Args)]
pub struct Rate {
    /// Rate through nested chains, so that no puzzle is 9.5+; those can take a second each
    #[arg(long)]
    nested: bool,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    running: Running,
}

impl Command for Rate {
    const GROUP: Group = Group::Making;
    const EXAMPLES: &[&str] = &[
        "rate puzzles.txt -o rated.csv",
        "rate puzzles.txt --nested --columns puzzle,rating,pearl,diamond,depth",
    ];

    fn run(self) -> Result<bool> {
        let job = if self.nested { Job::rate_nested } else { Job::rate };
        job::run_on(job, &self.reading, &self.running)
    }
}
