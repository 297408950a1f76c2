//! The flags of `compare`.

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use gridmill::batch::Column;

use crate::cli::args::positive;

use super::threads;

#[derive(Args)]
pub struct Compare {
    /// Files in any format, or puzzles. None, or -, is standard input
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// The column that holds the puzzle: a name, or a number from 1
    #[arg(long, value_name = "NAME|N")]
    pub column: Option<Column>,
    /// The thread counts to try
    #[arg(short = 'j', long, value_name = "N,...", value_parser = threads, value_delimiter = ',')]
    #[arg(default_value = "1,2,4")]
    pub threads: Vec<NonZeroUsize>,
    /// How far each search goes
    #[arg(long, value_enum, default_value = "unique")]
    pub goal: GoalName,
    /// The same as --goal first
    #[arg(long, conflicts_with_all = ["goal", "limit"])]
    pub first: bool,
    /// Count up to N solutions, whatever the goal
    #[arg(long, value_name = "N", value_parser = positive::<NonZeroU64>)]
    pub limit: Option<NonZeroU64>,
    /// Timed runs of each strategy, after one to warm up
    #[arg(long, value_name = "N", default_value = "5", value_parser = positive::<NonZeroUsize>)]
    pub repeats: NonZeroUsize,
    /// Take the first N records
    #[arg(long, value_name = "N", default_value = "2000", value_parser = positive::<NonZeroUsize>)]
    pub head: NonZeroUsize,
    /// The seed of the randomized search
    #[arg(long, value_name = "S", default_value_t = 1)]
    pub seed: u64,
    /// Write a row for each puzzle and strategy to FILE
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    /// Plot speedup against tree size in FILE
    #[arg(long, value_name = "FILE")]
    pub svg: Option<PathBuf>,
    /// Show no progress bar
    #[arg(short, long)]
    pub quiet: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum GoalName {
    First,
    Unique,
    Count,
}
