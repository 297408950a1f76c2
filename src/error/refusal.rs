//! Why a job is not run as it was asked for.

use std::path::PathBuf;

use super::remedy::Remedy;

/// Why a job is not run as it was asked for.
///
/// The text names no flag, so that each program can add advice in its own terms.
#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// A file's name promises something that it would not hold.
    #[error("gridmill does not write .{extension} files here; it writes {written}")]
    #[non_exhaustive]
    Extension {
        /// The extension, without its dot.
        extension: String,
        /// The extensions that would do, for people to read.
        written: String,
    },
    /// Output for a spreadsheet was asked for in a format that is not CSV.
    #[error("output for a spreadsheet is CSV, not {format}")]
    #[non_exhaustive]
    SpreadsheetFormat {
        /// The name of the format.
        format: &'static str,
    },
    /// The format cannot hold what this kind of job writes.
    #[error("{command} cannot be written as {format}: {reason}")]
    #[non_exhaustive]
    UnfitFormat {
        /// The kind of job.
        command: &'static str,
        /// The name of the format.
        format: &'static str,
        /// Why not, for people to read.
        reason: String,
    },
    /// A book cannot be printed with these choices.
    #[error("cannot print the book: {reason}")]
    #[non_exhaustive]
    Unprintable {
        /// Why not, for people to read.
        reason: String,
        /// The setting that would let it be printed, if there is one.
        remedy: Option<Remedy>,
    },
    /// Columns were chosen or carried in a job that writes a report.
    #[error("{command} writes no records, so it has no columns to shape")]
    #[non_exhaustive]
    NoRecords {
        /// The kind of job.
        command: &'static str,
    },
    /// Columns were chosen or carried in a format that has none.
    #[error("{format} output has no columns to choose or carry")]
    #[non_exhaustive]
    NoColumns {
        /// The name of the format.
        format: &'static str,
    },
    /// A chosen column is neither the job's nor a field of the first record.
    #[error(
        "there is no {name:?} among {}; to rename one, write NAME=COLUMN, and for a constant, NAME:=TEXT",
        listed(offered)
    )]
    #[non_exhaustive]
    UnknownColumn {
        /// The name that was asked for.
        name: String,
        /// The names that there are.
        offered: Vec<String>,
    },
    /// A split needs a file name with a place for each part's name.
    #[error(
        "split writes a file for each part, so its output needs a name with {{part}} in it, such as {{part}}.csv"
    )]
    NoPattern,
    /// This kind of job, or its format, cannot be resumed.
    #[error("{what} cannot be resumed: {reason}")]
    #[non_exhaustive]
    NotResumable {
        /// The kind of job, or the format.
        what: String,
        /// Why not, for people to read.
        reason: &'static str,
    },
    /// This kind of job cannot be divided into shards.
    #[error("{command} cannot be sharded: {reason}")]
    #[non_exhaustive]
    NotShardable {
        /// The kind of job.
        command: &'static str,
        /// Why not, for people to read.
        reason: &'static str,
    },
    /// Only a job that writes a regular file can be resumed.
    #[error("only a job that writes a regular file can be resumed")]
    ResumeNeedsFile,
    /// The job to resume had another setting.
    #[error(
        "{}: cannot resume: the setting {setting:?} has changed (then: {then}; now: {now})",
        output.display()
    )]
    #[non_exhaustive]
    SettingChanged {
        /// The output file.
        output: PathBuf,
        /// One word for an option, such as `seed`, or else a phrase, such as `the cuts`.
        setting: String,
        /// Its value in the earlier run.
        then: String,
        /// Its value in this run.
        now: String,
    },
    /// What an earlier run read or left is not as it was, so the job can only start again.
    #[error("cannot resume: {reason}")]
    #[non_exhaustive]
    Stale {
        /// What is amiss, for people to read.
        reason: String,
    },
    /// A file that the job has to write is not its to replace.
    #[error("{}: {reason}", file.display())]
    #[non_exhaustive]
    Occupied {
        /// The file.
        file: PathBuf,
        /// Why not, for people to read.
        reason: &'static str,
    },
    /// Some part of the job does not work on puzzles of this size.
    #[error("{what} works on {} puzzles only, and these are {size}x{size}", sizes_listed(sizes))]
    #[non_exhaustive]
    Size {
        /// That part: a kind of job, an engine or a column.
        what: String,
        /// The sizes that it works on.
        sizes: &'static [usize],
        /// The size of the puzzles.
        size: usize,
        /// The setting that would let the job run, if there is one.
        remedy: Option<Remedy>,
    },
    /// Some part of the job holds for classic Sudoku alone.
    #[error("{what} relies on the rules of classic Sudoku, and would be wrong for a variant")]
    #[non_exhaustive]
    Variant {
        /// That part: a kind of job, an engine or a column.
        what: String,
    },
    /// The distinct puzzles do not fit in memory.
    #[error(
        "there is no room for more than {puzzles} distinct puzzles; \
         divide the input with split, and work on each part"
    )]
    #[non_exhaustive]
    NoRoom {
        /// How many did fit.
        puzzles: usize,
    },
    /// Anything else, such as a setting that cannot be parsed.
    #[error("{reason}")]
    #[non_exhaustive]
    Unworkable {
        /// Why, for people to read.
        reason: String,
    },
}

fn sizes_listed(sizes: &[usize]) -> String {
    let sizes: Vec<String> = sizes.iter().map(|size| format!("{size}x{size}")).collect();
    match sizes.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => sizes.concat(),
    }
}

/// The first few names, since a table may have thousands.
fn listed(names: &[String]) -> String {
    const MOST: usize = 40;
    let shown: Vec<String> = names.iter().take(MOST).map(|name| format!("{name:?}")).collect();
    shown.join(", ") + if names.len() > MOST { " and more" } else { "" }
}
