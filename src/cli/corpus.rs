//! The commands that work on a corpus up to symmetry.

use std::path::Path;

use anyhow::{Result, ensure};
use gridmill::batch::{Job, Summary};

use super::args::{Augment, Corpus, Dedup, FormatName, Split, Stats};
use super::job::read_and_run;
use super::{files, seed};

/// Whether every record was a puzzle.
pub fn execute(command: Corpus) -> Result<bool> {
    let summary = match command {
        Corpus::Canon(args) => read_and_run(Job::canon, args.reading, &args.running),
        Corpus::Dedup(args) => dedup(args),
        Corpus::Split(args) => split(args),
        Corpus::Augment(args) => augment(args),
        Corpus::Stats(args) => stats(args),
    }?;
    Ok(summary.count("invalid") + summary.count("against_invalid") == 0)
}

fn dedup(Dedup { against, against_column, sameness, reading, running }: Dedup) -> Result<Summary> {
    let readers = against.iter().chain(&reading.files).filter(|path| files::is_standard(path));
    ensure!(
        readers.count() + usize::from(reading.files.is_empty()) < 2,
        "standard input can be read only once"
    );
    let mut against = files::named_inputs(against);
    if let Some(column) = against_column {
        against = against.into_iter().map(|input| input.column(column.clone())).collect();
    }
    files::check_outputs(&running, &against)?;
    read_and_run(|inputs| Job::dedup(sameness.into(), against, inputs), reading, &running)
}

fn split(Split { parts, seed, sameness, reading, running }: Split) -> Result<Summary> {
    let outputs = parts.files(running.output.as_deref().unwrap_or(Path::new("")))?;
    if let Some(stats) = &running.stats {
        files::check_apart("--stats", stats, outputs.iter().map(AsRef::as_ref))?;
    }
    read_and_run(|inputs| Job::split(parts, sameness.into(), seed, inputs), reading, &running)
}

fn augment(Augment { copies, seed, reading, running }: Augment) -> Result<Summary> {
    let seed = seed::choose(seed, &running)?;
    read_and_run(|inputs| Job::augment(copies, seed, inputs), reading, &running)
}

fn stats(
    Stats { rate, sample, json, html, sameness, reading, mut running }: Stats,
) -> Result<Summary> {
    if json {
        running.format = Some(FormatName::Jsonl);
    }
    let extension = running.output.as_deref().and_then(Path::extension).unwrap_or_default();
    ensure!(
        !extension.eq_ignore_ascii_case("html"),
        "-o writes the report; for a page, use --html"
    );
    let inputs = files::inputs(reading.files.clone());
    if let Some(html) = &html {
        files::check_side_output("--html", html, &inputs)?;
        let report = running.output.as_deref().unwrap_or(Path::new("-"));
        ensure!(
            !files::is_standard(html) || !files::is_standard(report),
            "--html - would mix the page with the report; send that elsewhere with -o"
        );
        files::check_apart("--html", html, running.stats.as_deref().into_iter().chain([report]))?;
    }
    let job = |inputs| {
        if rate || sample.is_some() {
            Job::stats_rated(sameness.into(), sample, inputs)
        } else {
            Job::stats(sameness.into(), inputs)
        }
    };
    let summary = read_and_run(job, reading, &running)?;
    if let Some(html) = &html {
        files::write_side_output("--html", html, &summary.to_html())?;
    }
    Ok(summary)
}
