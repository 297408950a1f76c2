//! The flags that say where results go, and how a job is run.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use clap::builder::TypedValueParser;
use gridmill::Backend;
use gridmill::batch::{self, Columns, Format, Job, Shard};

use super::printing::Printing;
use super::values::{named, threads};
use crate::cli::files;
use crate::seed::random_seed;
use crate::terminal::say;

#[derive(Args)]
pub struct Kernel {
    /// The instruction set: auto, avx512, avx2, sse4.2, neon or portable
    #[arg(long, value_name = "NAME", default_value = "auto")]
    pub backend: Backend,
}

/// The flags of every command that works for a while.
#[derive(Args)]
pub struct Reporting {
    /// Write the summary to FILE as JSON
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub stats: Option<PathBuf>,
    /// Show no progress and no summary
    #[arg(short, long, help_heading = "Output")]
    pub quiet: bool,
}

#[derive(Args)]
pub struct Threads {
    /// The number of threads [default: all cores]
    #[arg(short = 'j', long, value_name = "N", value_parser = threads, help_heading = "Long jobs")]
    pub threads: Option<NonZeroUsize>,
}

/// The flags of every command that runs a job.
#[derive(Args)]
pub struct Running {
    /// Write to FILE, whose extension picks the format and compression (out.csv.zst)
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    pub output: Option<PathBuf>,
    /// The output format [default: by extension, else lines]
    #[arg(long, value_parser = formats(), help_heading = "Output")]
    pub format: Option<Format>,
    /// Write these columns only: each is NAME, NAME=COLUMN to rename, or NAME:=TEXT for a constant
    #[arg(long, value_name = "LIST", help_heading = "Output")]
    pub columns: Option<Columns>,
    /// Write CSV in which a spreadsheet keeps all the digits of a board
    #[arg(long, help_heading = "Output")]
    spreadsheet: bool,
    /// Write carried text unchanged, even if a spreadsheet would run it as a formula
    #[arg(long, help_heading = "Output")]
    verbatim: bool,
    #[command(flatten)]
    pub reporting: Reporting,
    #[command(flatten)]
    printing: Printing,
    #[command(flatten)]
    threads: Threads,
    /// Go on from where an interrupted run with the same -o stopped
    #[arg(long, help_heading = "Long jobs")]
    resume: bool,
    /// Do part I of N; the parts joined in order equal the whole
    #[arg(long, value_name = "I/N", help_heading = "Long jobs")]
    shard: Option<Shard>,
}

fn formats() -> impl TypedValueParser<Value = Format> {
    named(Format::all().map(Format::name))
}

impl Running {
    pub fn apply_to(&self, mut job: Job) -> Job {
        if let Some(format) = self.format {
            job = job.format(format);
        }
        if let Some(columns) = &self.columns {
            job = job.columns(columns.clone());
        }
        job = self.printing.apply_to(job);
        if let Some(threads) = self.threads.threads {
            job = job.threads(threads);
        }
        if let Some(shard) = self.shard {
            job = job.shard(shard);
        }
        job.spreadsheet(self.spreadsheet).verbatim(self.verbatim).resume(self.resume)
    }

    /// The given seed, that of the run being resumed, or a new one. Unless it was given, it is
    /// printed even when quiet, since without it the puzzles could never be made again.
    pub fn seed(&self, given: Option<u64>) -> Result<u64> {
        if let Some(seed) = given {
            return Ok(seed);
        }
        ensure!(
            self.shard.is_none(),
            "--shard needs --seed, so that the parts belong to one corpus"
        );
        let resumed = files::named(&self.output).filter(|_| self.resume);
        let seed = resumed.and_then(batch::seed_to_resume).unwrap_or_else(random_seed);
        say(format_args!("seed {seed}"));
        Ok(seed)
    }
}
