//! The flags of the commands that work on a corpus up to symmetry.

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;

use clap::{Arg, Args, Subcommand, ValueEnum};
use gridmill::batch::{Column, Equivalence, Parts};

use super::{Reading, Running, positive};

#[derive(Subcommand)]
pub enum Corpus {
    /// Write each puzzle's row-minlex form, which all its equivalents share
    Canon(Canon),
    /// Keep the first of each class of equivalent puzzles, or audit a test set for leaks
    Dedup(Dedup),
    /// Divide puzzles into parts, with equivalent ones always together
    Split(Split),
    /// Write random equivalents of each puzzle, with its solution
    Augment(Augment),
    /// Describe a corpus: statuses, clues, guesses, minimality, duplicates and ratings
    Stats(Stats),
}

#[derive(Args)]
pub struct Canon {
    #[command(flatten)]
    pub reading: Reading,
    #[command(flatten)]
    pub running: Running,
}

#[derive(Args)]
#[command(mut_args(hide(&["resume", "shard"])))]
pub struct Dedup {
    /// Also drop, and count, whatever is equivalent to a puzzle in FILE; may be repeated
    #[arg(long, value_name = "FILE")]
    pub against: Vec<PathBuf>,
    /// The column that holds the puzzle in the --against files
    #[arg(long, value_name = "NAME|N", requires = "against")]
    pub against_column: Option<Column>,
    #[command(flatten)]
    pub sameness: Sameness,
    #[command(flatten)]
    pub reading: Reading,
    #[command(flatten)]
    pub running: Running,
}

#[derive(Args)]
#[command(mut_args(hide(&["resume"])))]
#[command(mut_arg("output", |arg| arg.required(true).value_name("PATTERN").help(PATTERN_HELP)))]
pub struct Split {
    /// The parts and their weights, as in train=90,test=10
    #[arg(long, value_name = "NAME=WEIGHT,...")]
    pub parts: Parts,
    /// Another seed gives another split
    #[arg(long, value_name = "S", default_value_t = 0)]
    pub seed: u64,
    #[command(flatten)]
    pub sameness: Sameness,
    #[command(flatten)]
    pub reading: Reading,
    #[command(flatten)]
    pub running: Running,
}

const PATTERN_HELP: &str =
    "The files to write, with {part} for each part's name: data/{part}.csv.zst";

#[derive(Args)]
pub struct Augment {
    /// How many equivalents of each puzzle
    #[arg(long, value_name = "K", value_parser = positive::<NonZeroU64>)]
    pub copies: NonZeroU64,
    /// The seed that the copies stand for [default: a random one, which is printed]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub reading: Reading,
    #[command(flatten)]
    pub running: Running,
}

#[derive(Args)]
#[command(mut_args(hide(&["resume", "shard", "keep_columns", "columns", "spreadsheet"])))]
pub struct Stats {
    /// Also rate the unique puzzles, which takes far longer than the rest
    #[arg(long)]
    pub rate: bool,
    /// Rate a uniform sample of N puzzles only; implies --rate
    #[arg(long, value_name = "N", value_parser = positive::<NonZeroUsize>)]
    pub sample: Option<NonZeroUsize>,
    /// Write the report as JSON
    #[arg(long, conflicts_with = "format")]
    pub json: bool,
    /// Also write a self-contained page with charts to FILE
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
    #[command(flatten)]
    pub sameness: Sameness,
    #[command(flatten)]
    pub reading: Reading,
    #[command(flatten)]
    pub running: Running,
}

/// Leaves shared flags out of a command's help. The job still refuses them, with the reason.
fn hide(flags: &[&str]) -> impl FnMut(Arg) -> Arg {
    |arg| if flags.contains(&arg.get_id().as_str()) { arg.hide(true) } else { arg }
}

#[derive(Args)]
pub struct Sameness {
    /// When two puzzles count as the same
    #[arg(long, value_enum, default_value = "puzzle")]
    pub by: EquivalenceName,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum EquivalenceName {
    /// The same digits in the same cells
    Exact,
    /// The same canonical form
    Puzzle,
    /// Solutions with the same canonical form
    Solution,
}

impl From<Sameness> for Equivalence {
    fn from(sameness: Sameness) -> Self {
        match sameness.by {
            EquivalenceName::Exact => Self::Exact,
            EquivalenceName::Puzzle => Self::Puzzle,
            EquivalenceName::Solution => Self::Solution,
        }
    }
}
