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
pub use job::{FormatName, Kernel, Reading, Running, positive, threads};
pub use logic::{Explain, Rate, Shell};
pub use solve::{Convert, Count, Solve, Verify};

use super::general::General;

/// Solves, generates, rates and checks Sudoku puzzles by the million.
#[derive(Parser)]
#[command(version, max_term_width = 100)]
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
    /// Write the script that makes a shell complete gridmill's commands and flags
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}
