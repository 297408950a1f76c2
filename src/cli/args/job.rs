//! The flags that commands share.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::str::FromStr;

use clap::{Args, ValueEnum};
use gridmill::Backend;
use gridmill::batch::{Column, Columns, Format, Shard};

#[derive(Args)]
pub struct Kernel {
    /// The instruction set: auto, avx512, avx2, sse4.2, neon or portable
    #[arg(long, value_name = "NAME", default_value = "auto")]
    pub backend: Backend,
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
    /// Write these columns only: each is NAME, NAME=COLUMN to rename, or NAME:=TEXT for a constant
    #[arg(long, value_name = "LIST", help_heading = "Output")]
    pub columns: Option<Columns>,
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

pub fn threads(text: &str) -> Result<NonZeroUsize, &'static str> {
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
    #[value(alias = "json")]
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

/// Parses one of the `NonZero` types.
pub fn positive<T: FromStr>(text: &str) -> Result<T, &'static str> {
    text.parse().map_err(|_| "expected a whole number, 1 or more")
}
