//! The harness, threads and output of a command that searches one exact cover or coloring problem.

use std::fmt;
use std::num::NonZeroUsize;
use std::path::Path;
use std::thread;

use anyhow::{Context, Result};
use gridmill::batch::Input;
use indicatif::HumanCount;
use rayon::{ThreadPool, ThreadPoolBuilder};
use serde_json::Value;

use super::files::{self, SideFile};
use super::flags::Searching;
use super::harness::{Files, Harness};
use super::text_output::TextOutput;

/// More threads than this for each core only get in each other's way.
const MOST_THREADS_FOR_A_CORE: usize = 8;

pub struct SearchRun<'a> {
    pub harness: Harness<'a>,
    pub pool: ThreadPool,
    output: Option<&'a Path>,
}

impl<'a> SearchRun<'a> {
    /// `streams` is whether the command writes as it searches.
    pub fn begin(flags: &'a Searching, inputs: &'a [Input], streams: bool) -> Result<Self> {
        let output = files::named(&flags.output);
        let side_files = vec![SideFile { flag: "-o", path: output, extensions: &["txt"] }];
        let files =
            Files { inputs, side_files, streams: streams && output.is_none(), ..Files::default() };
        let harness = Harness::begin(&flags.reporting, files)?;
        let most =
            MOST_THREADS_FOR_A_CORE * thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let threads = flags.threads.threads.map_or(0, |threads| threads.get().min(most));
        let pool = ThreadPoolBuilder::new().num_threads(threads).build();
        Ok(Self { harness, pool: pool.context("cannot start the threads")?, output })
    }

    pub fn open_output(&self) -> Result<TextOutput> {
        TextOutput::open(self.output)
    }

    /// Tells the result and the time, in words and as JSON.
    pub fn summarize(&self, result: fmt::Arguments<'_>, mut stats: Value) -> Result<()> {
        let seconds = self.harness.elapsed().as_secs_f64();
        stats["seconds"] = seconds.into();
        stats["threads"] = self.pool.current_num_threads().into();
        let words = format!("{result} in {seconds:.3} s");
        self.harness.summarize(Some(&words), || format!("{stats:#}\n"))
    }
}

/// A number and a noun that agrees with it.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", HumanCount(count), if count == 1 { "" } else { "s" })
}
