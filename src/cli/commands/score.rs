//! The `score` command.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::{ArgGroup, Args};
use gridmill::batch::{Column, Input, Job, Predictions};

use crate::argument::named_input;
use crate::cli::command::{Command, Group};
use crate::cli::flags::{Reading, Running, hide, hide_book};
use crate::cli::harness::Files;
use crate::cli::{files, job};
use crate::terminal::say_lines;

const ROWS_HELP: &str =
    "Also write a row for each answer to FILE, whose extension picks the format";

/// Grade a model's answers: exact accuracy, accuracy on the blank cells, and kinds of mistake
#[derive(Args)]
#[command(mut_args(hide(&["resume", "shard", "solution_column"])), mut_args(hide_book))]
#[command(mut_arg("output", |arg| arg.help(ROWS_HELP)))]
#[command(group(ArgGroup::new("answers").required(true).multiple(true)))]
pub struct Score {
    /// The column that holds the answers: each a grid, a reply in words, or a list of replies
    #[arg(long, value_name = "NAME|N", group = "answers")]
    prediction_column: Option<Column>,
    /// A second file that holds the answers, in the order of the puzzles
    #[arg(long, value_name = "FILE", group = "answers")]
    predictions: Option<PathBuf>,
    /// Also give the figures for each value in this column, or each number of clues with --group clues
    #[arg(long, value_name = "COLUMN")]
    group: Option<String>,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    running: Running,
}

impl Command for Score {
    const GROUP: Group = Group::DataSets;
    const EXAMPLES: &[&str] = &[
        "score results.jsonl --prediction-column reply --group band --stats scores.json",
        "score test.parquet --predictions answers.npy -o graded.csv",
    ];

    fn run(self) -> Result<bool> {
        let Self { prediction_column, predictions, group, reading, running } = self;
        reading.sources.check_one_reader(predictions.as_slice())?;
        let apart = predictions.map(|file| reading.sources.spelt_alike(named_input(file, 1)));
        let predictions = match (&apart, prediction_column) {
            (Some(input), column) => {
                Predictions::Input(column.into_iter().fold(input.clone(), Input::column))
            }
            (None, column) => Predictions::Column(column.context("say where the answers are")?),
        };
        let file = files::named(&running.output);
        ensure!(
            !apart.iter().zip(file).any(|(input, file)| input.is_file(file)),
            "-o would overwrite the predictions"
        );
        let wants_rows = running.output.is_some()
            || running.format.is_some()
            || running.columns.is_some()
            || reading.keep_columns;
        let others = Files { inputs: apart.as_slice(), discards: !wants_rows, ..Files::default() };
        let job = |inputs| Job::score(predictions, group.as_deref(), inputs);
        let summary = job::summary_of(job, &reading, &running, others)?;

        let table = summary.table().unwrap_or_default();
        let is_stdout_taken = wants_rows && file.is_none()
            || running.reporting.stats.as_deref().is_some_and(files::is_standard);
        if !is_stdout_taken {
            io::stdout().write_all(table.as_bytes())?;
        } else if !running.reporting.quiet {
            say_lines(format_args!("{}", table.trim_end()));
        }
        Ok(summary.count("invalid") + summary.count("unsolvable") == 0)
    }
}
