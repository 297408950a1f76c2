//! The commands and their flags.

use std::num::{NonZeroU64, NonZeroUsize};
use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use gridmill::batch::{Column, Format, Shard};
use gridmill::{Backend, Symmetry};

use super::engine::EngineName;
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
    /// Time sequential and parallel search against each other
    Compare(Compare),
    #[command(flatten)]
    General(General),
}

#[derive(Args)]
pub struct Solve {
    /// Stop at the first solution, without proving uniqueness
    #[arg(long, conflicts_with = "require_unique")]
    pub first: bool,
    /// Exit with 1 unless every puzzle has exactly one solution
    #[arg(long)]
    pub require_unique: bool,
    /// The algorithm
    #[arg(long, value_enum, default_value_t)]
    pub engine: EngineName,
    /// Try candidates in a random order that depends on SEED; auto then means scalar
    #[arg(long, value_name = "SEED")]
    pub random_order: Option<u64>,
    #[command(flatten)]
    pub kernel: Kernel,
    #[command(flatten)]
    pub reading: Reading,
    #[command(flatten)]
    pub running: Running,
}

#[derive(Args)]
pub struct Count {
    /// Stop at N solutions, and write N+
    #[arg(long, value_name = "N")]
    pub limit: Option<NonZeroU64>,
    /// Write the solutions themselves, as they are found
    #[arg(long)]
    pub list: bool,
    #[command(flatten)]
    pub kernel: Kernel,
    #[command(flatten)]
    pub reading: Reading,
    #[command(flatten)]
    pub running: Running,
}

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
    #[arg(long, value_name = "N")]
    pub limit: Option<NonZeroU64>,
    /// Timed runs of each strategy, after one to warm up
    #[arg(long, value_name = "N", default_value = "5")]
    pub repeats: NonZeroUsize,
    /// Take the first N records
    #[arg(long, value_name = "N", default_value = "2000")]
    pub sample: NonZeroUsize,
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

#[derive(Args)]
pub struct Generate {
    /// How many puzzles
    #[arg(short = 'n', long, value_name = "N")]
    pub count: u64,
    /// The seed that the puzzles stand for [default: a random one, which is printed]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
    /// Cut whole orbits of this symmetry until none can go
    #[arg(long, value_enum, value_name = "NAME", conflicts_with_all = ["quads", "pairs", "singles"])]
    pub symmetry: Option<SymmetryName>,
    /// Try Q times to cut a clue with its three mirror images
    #[arg(long, value_name = "Q")]
    pub quads: Option<u32>,
    /// Then try P times to cut a clue with one mirror image
    #[arg(long, value_name = "P")]
    pub pairs: Option<u32>,
    /// Then try S times to cut one clue
    #[arg(long, value_name = "S")]
    pub singles: Option<u32>,
    /// Keep only puzzles with A to B clues; either end may be left out
    #[arg(long, value_name = "A..B", value_parser = clue_range)]
    pub clues: Option<RangeInclusive<usize>>,
    /// Stop if one puzzle takes more attempts than this to meet --clues [default: 1000000]
    #[arg(long, value_name = "N")]
    pub max_attempts: Option<NonZeroU64>,
    /// Write full grids
    #[arg(long, conflicts_with_all = ["symmetry", "quads", "pairs", "singles", "clues"])]
    pub grids: bool,
    #[command(flatten)]
    pub kernel: Kernel,
    #[command(flatten)]
    pub running: Running,
}

fn clue_range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (fewest, most) = text.split_once("..").unwrap_or((text, text));
    let end = |text: &str, default: usize| if text.is_empty() { Ok(default) } else { text.parse() };
    match (end(fewest, 0), end(most, 81)) {
        (Ok(fewest), Ok(most)) => Ok(fewest..=most),
        _ => Err("expected a range such as 24..28, or one number"),
    }
}

#[derive(Args)]
pub struct Kernel {
    /// The instruction set: auto, avx512, avx2, sse4.2, neon or portable
    #[arg(long, value_name = "NAME", default_value = "auto")]
    pub backend: Backend,
}

#[derive(Args)]
pub struct Verify {
    /// Also check that no clue could be removed
    #[arg(long)]
    pub minimal: bool,
    #[command(flatten)]
    pub reading: Reading,
    #[command(flatten)]
    pub running: Running,
}

#[derive(Args)]
pub struct Convert {
    #[command(flatten)]
    pub reading: Reading,
    #[command(flatten)]
    pub running: Running,
}

/// The flags of every command that reads puzzles.
#[derive(Args)]
#[command(next_help_heading = "Input")]
pub struct Reading {
    /// Files in any format, or puzzles. None, or -, is standard input
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// The column that holds the puzzle: a name, or a number from 1
    #[arg(long, value_name = "NAME|N")]
    pub column: Option<Column>,
    /// Carry the input's other fields into CSV or JSONL output
    #[arg(long)]
    pub keep_columns: bool,
}

/// The flags of every command that runs a job.
#[derive(Args)]
pub struct Running {
    /// Write to FILE, whose extension picks the format and compression (out.csv.zst)
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    pub output: Option<PathBuf>,
    /// The output format [default: by extension, else lines]
    #[arg(long, value_enum, help_heading = "Output")]
    pub format: Option<FormatName>,
    /// Write CSV in which a spreadsheet keeps all 81 digits
    #[arg(long, help_heading = "Output")]
    pub spreadsheet: bool,
    /// Write the summary to FILE as JSON
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub stats: Option<PathBuf>,
    /// Show no progress bar and no summary
    #[arg(short, long, help_heading = "Output")]
    pub quiet: bool,
    /// The number of threads [default: all cores]
    #[arg(short = 'j', long, value_name = "N", value_parser = threads, help_heading = "Long jobs")]
    pub threads: Option<NonZeroUsize>,
    /// Go on from where an interrupted run with the same -o stopped
    #[arg(long, help_heading = "Long jobs")]
    pub resume: bool,
    /// Do part I of N; the parts joined in order equal the whole
    #[arg(long, value_name = "I/N", help_heading = "Long jobs")]
    pub shard: Option<Shard>,
}

fn threads(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse()
        .ok()
        .filter(|threads: &NonZeroUsize| threads.get() <= 4096)
        .ok_or("expected a number from 1 to 4096")
}

#[derive(Clone, Copy, ValueEnum)]
pub enum FormatName {
    Lines,
    Grid,
    Csv,
    Jsonl,
}

impl From<FormatName> for Format {
    fn from(name: FormatName) -> Self {
        match name {
            FormatName::Lines => Self::Lines,
            FormatName::Grid => Self::Grid,
            FormatName::Csv => Self::Csv,
            FormatName::Jsonl => Self::Jsonl,
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum SymmetryName {
    None,
    Rotate180,
    Rotate90,
    Mirror,
    Flip,
    Diagonal,
    Quad,
}

impl From<SymmetryName> for Symmetry {
    fn from(name: SymmetryName) -> Self {
        match name {
            SymmetryName::None => Self::None,
            SymmetryName::Rotate180 => Self::Rotate180,
            SymmetryName::Rotate90 => Self::Rotate90,
            SymmetryName::Mirror => Self::Mirror,
            SymmetryName::Flip => Self::Flip,
            SymmetryName::Diagonal => Self::Diagonal,
            SymmetryName::Quad => Self::Quad,
        }
    }
}
