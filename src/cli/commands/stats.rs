//! The `stats` command.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;
use gridmill::batch::{Equivalence, Format, Job};

use crate::cli::command::{Command, Group};
use crate::cli::files::{self, SideFile};
use crate::cli::flags::{Reading, Running, Sameness, hide, hide_book, positive};
use crate::cli::harness::Files;
use crate::cli::job;

/// Describe a corpus: statuses, clues, guesses, minimality, duplicates, families and ratings
#[derive(Args)]
#[command(mut_args(hide(&["resume", "shard", "keep_columns", "columns", "spreadsheet", "verbatim"])))]
#[command(mut_args(hide_book))]
pub struct Stats {
    /// Also rate the unique puzzles, which takes far longer than the rest
    #[arg(long)]
    rate: bool,
    /// Rate a uniform sample of N puzzles only; implies --rate
    #[arg(long, value_name = "N", value_parser = positive::<NonZeroUsize>)]
    sample: Option<NonZeroUsize>,
    /// Write the report as JSON
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// Also write a self-contained page with charts to FILE
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    sameness: Sameness,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    running: Running,
}

impl Command for Stats {
    const GROUP: Group = Group::DataSets;
    const EXAMPLES: &[&str] = &["stats corpus.csv --rate --sample 10000 --html report.html"];

    fn run(self) -> Result<bool> {
        let Self { rate, sample, json, html, sameness, reading, mut running } = self;
        if json {
            running.format = Some(Format::Jsonl);
        }
        let report = files::named(&running.output);
        let extension = report.and_then(Path::extension).unwrap_or_default();
        ensure!(
            !extension.eq_ignore_ascii_case("html"),
            "-o writes the report; for a page, use --html"
        );
        ensure!(
            report.is_some() || !html.as_deref().is_some_and(files::is_standard),
            "--html - would mix the page with the report; send that elsewhere with -o"
        );
        let page = SideFile { flag: "--html", path: html.as_deref(), extensions: &["html", "htm"] };
        let by = sameness.or(Equivalence::Puzzle);
        let job = |inputs| match rate || sample.is_some() {
            true => Job::stats_rated(by, sample, inputs),
            false => Job::stats(by, inputs),
        };
        let others = Files { side_files: vec![page], ..Files::default() };
        let summary = job::summary_of(job, &reading, &running, others)?;
        page.write(|| summary.to_html())?;
        Ok(summary.count("invalid") == 0)
    }
}
