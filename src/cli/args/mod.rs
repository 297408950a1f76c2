//! The commands and their flags.

mod compare;
mod corpus;
mod generate;
mod job;
mod logic;
mod solve;

use clap::{Parser, Subcommand};

pub use compare::{Compare, GoalName};
pub use corpus::{Augment, Corpus, Dedup, Split, Stats};
pub use generate::Generate;
pub use job::{FormatName, Kernel, Reading, Running, threads};
pub use logic::{Explain, Rate, Shell};
pub use solve::{Convert, Count, Solve, Verify};

use super::general::General;

/// Solves, generates, checks and converts Sudoku puzzles by the million.
#[derive(Parser)]
#[command(
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  gridmill solve puzzles.txt -o solutions.csv
  gridmill generate -n 1000000 --seed 1 -o corpus.csv
  gridmill count puzzles.txt --limit 1000
  gridmill compare hard.txt --threads 1,2,4 --svg speedup.svg
  gridmill verify kaggle.csv.gz
  gridmill convert grids.txt --format jsonl
  gridmill dedup train.csv --against test.csv --keep-columns -o clean.csv
  gridmill split corpus.csv --parts train=90,test=10 -o '{part}.csv'

Exit status: 0 done; 1 done, but a record was invalid or failed a check; 2 usage or I/O error;
130 interrupted."
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Solve puzzles, and prove whether each solution is the only one
    Solve(Solve),
    /// Count or list the solutions of each puzzle
    Count(Count),
    /// Make puzzles that have exactly one solution; minimal ones by default
    Generate(Generate),
    /// Check a data set's solutions and uniqueness, and print the failures
    Verify(Verify),
    /// Rewrite puzzles in another format without solving them
    Convert(Convert),
    /// Rate puzzles on the Sudoku Explainer scale
    Rate(Rate),
    /// Solve puzzles step by step, as people do, and say why
    Explain(Explain),
    /// Play on an interactive board, or run a script on it
    Shell(Shell),
    #[command(flatten)]
    Corpus(Corpus),
    /// Time sequential and parallel search against each other
    Compare(Compare),
    #[command(flatten)]
    General(General),
}
