//! The `hunt` command.

use std::num::NonZeroU64;
use std::ops::{ControlFlow, RangeInclusive};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::{ArgGroup, Args};
use gridmill::batch::{Input, Job};
use gridmill::logic::Rating;
use gridmill::{Board, Hunter, Pattern, Solver, Status};

use crate::cli::command::{Command, Group};
use crate::cli::flags::{InputFlags, Kernel, Running, clue_range, duration, hide, rating_range};
use crate::cli::harness::Files;
use crate::cli::reporter::MAX_SHOWN;
use crate::cli::{advice, files, job, pattern};
use crate::terminal::say;

const GOAL: &str = "What to look for (at least one)";

const FILES_HELP: &str = "Puzzles to start from, in any format; - is standard input \
    [default: random ones]";
const SHARD_HELP: &str = "Do part I of N: its share of the puzzles, from walks of its own";

/// Search for very hard puzzles, or those with very few clues
#[derive(Args)]
#[command(group(ArgGroup::new("goal").required(true).multiple(true)))]
#[command(mut_arg("files", |arg| arg.help(FILES_HELP)), mut_arg("shard", |arg| arg.help(SHARD_HELP)))]
#[command(mut_args(hide(&["size", "boxes", "solution_column"])))]
#[command(after_help = "\
A walk goes from a puzzle to those that differ from it in a clue or two, towards the goal. Each
find has one solution, is minimal unless --pattern is given, and is equivalent to no starting
puzzle. Finds are unrelated, unless --per-walk asks for relatives. The column walk then marks them
for split.

The same seed and flags give the same puzzles on any machine, but a later release may search
differently.

Columns: index, puzzle, solution, clues, rating, walk, start.")]
pub struct Hunt {
    /// How many puzzles
    #[arg(short = 'n', long = "number", value_name = "N")]
    count: u64,
    /// Decides the walks [default: a random one, which is printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Take up to K puzzles from a walk, or all. They are close relatives
    #[arg(long, value_name = "K|all", value_parser = finds, default_value = "1")]
    per_walk: NonZeroU64,
    /// Rate through nested chains, as a --rating that reaches 9.5 does by itself
    #[arg(long)]
    nested: bool,

    /// From A to B clues, or exactly A, as in 17 or ..19
    #[arg(long, value_name = "A..B", value_parser = clue_range, group = "goal", help_heading = GOAL)]
    clues: Option<RangeInclusive<usize>>,
    /// A rating from A to B, as in 10.5..
    #[arg(long, value_name = "A..B", value_parser = rating_range, group = "goal", help_heading = GOAL)]
    rating: Option<RangeInclusive<Rating>>,
    /// Clues on a shape: 81 cells in rows or on one line, where . 0 and - are empty and any other mark is a clue
    #[arg(long, value_name = "FILE|TEXT", allow_hyphen_values = true)]
    #[arg(group = "goal", help_heading = GOAL)]
    pattern: Option<PathBuf>,

    #[command(flatten)]
    starts: InputFlags,
    #[command(flatten)]
    running: Running,
    /// Stop after this long, as in 90, 10m or 1h: keep what was found, and exit with 1
    #[arg(long, value_name = "SECONDS", value_parser = duration, help_heading = "Long jobs")]
    time_limit: Option<Duration>,
    #[command(flatten, next_help_heading = "Long jobs")]
    kernel: Kernel,
}

impl Command for Hunt {
    const GROUP: Group = Group::Making;
    const EXAMPLES: &[&str] = &[
        "hunt -n 20 --clues 17",
        "hunt -n 1000 --rating 9.5.. --per-walk 250 --seed 1 -o hard.csv",
        "hunt hard.csv -n 10 --rating 10.8.. --time-limit 600 -o harder.csv",
    ];

    fn run(self) -> Result<bool> {
        let (argument, output) = (self.pattern.as_deref(), files::named(&self.running.output));
        let pattern = argument.map(|argument| pattern::read(argument, output)).transpose()?;
        let mut inputs = self.start_files()?;
        let is_output = |input: &Input| output.is_some_and(|output| input.is_file(output));
        ensure!(!inputs.iter().any(is_output), "-o would overwrite a file of starting puzzles");
        let (starts, left_out) = read_starts(&inputs, pattern)?;
        inputs.extend(argument.and_then(pattern::file));

        let hunter = Hunter::new(self.running.seed(self.seed)?).starting_from(starts);
        let hunter = hunter.nested(self.nested).backend(self.kernel.backend);
        let closed = |clues: RangeInclusive<usize>| *clues.start()..=*clues.end().min(&81);
        let hunter = self.clues.map(closed).into_iter().fold(hunter, Hunter::clues);
        let hunter = self.rating.into_iter().fold(hunter, Hunter::ratings);
        let hunter = pattern.into_iter().fold(hunter, Hunter::pattern);
        let hunter = hunter.per_walk(self.per_walk);
        let job = Job::hunt(hunter, self.count, self.time_limit);
        let files = Files { inputs: &inputs, ..Files::default() };
        let summary = job::run_advised(job, &self.running, files, None)?;
        Ok(summary.count("missing") == 0 && left_out == 0)
    }
}

impl Hunt {
    /// Unlike other commands, it reads standard input only if told to.
    fn start_files(&self) -> Result<Vec<Input>> {
        let InputFlags { files, sizing, .. } = &self.starts;
        ensure!(
            sizing.shape()?.is_none_or(|shape| shape.size() == 9),
            "hunts are for classic 9x9 only"
        );
        if files.is_empty() { Ok(Vec::new()) } else { self.starts.inputs() }
    }
}

fn finds(text: &str) -> Result<NonZeroU64, &'static str> {
    let all = (text == "all").then_some(NonZeroU64::MAX);
    all.or(text.parse().ok()).ok_or("expected a whole number, 1 or more, or all")
}

/// The puzzles that a walk can start from, and how many other records there are. It tells of those.
fn read_starts(inputs: &[Input], pattern: Option<Pattern>) -> Result<(Vec<Board>, u64)> {
    let (mut starts, mut left_out) = (Vec::new(), 0);
    let mut leave_out = |why: String| {
        left_out += 1;
        if left_out <= MAX_SHOWN {
            say(format_args!("{why}"));
        }
    };
    for input in inputs {
        let (mut lines, mut puzzles) = (Vec::new(), Vec::new());
        input.read(|entry| {
            match entry.puzzle.map(|grid| grid.to_board()) {
                Ok(None) => leave_out(format!(
                    "{}:{}: hunts are for classic 9x9 only",
                    input.name(),
                    entry.line
                )),
                Ok(Some(puzzle)) => {
                    lines.push(entry.line);
                    puzzles.push(puzzle);
                }
                Err(error) => leave_out(format!("{error}{}", advice::after(&error))),
            }
            ControlFlow::Continue(())
        })?;
        let outcomes = Solver::new().solve_iter(puzzles.iter().copied());
        for ((line, &puzzle), outcome) in lines.into_iter().zip(&puzzles).zip(outcomes) {
            let fault = match outcome.status {
                Status::Unique if pattern.is_none_or(|pattern| pattern == puzzle.into()) => {
                    starts.push(puzzle);
                    continue;
                }
                Status::Unique => "is not on the pattern",
                Status::Unsolvable => "has no solution",
                _ => "has several solutions",
            };
            leave_out(format!("{}:{line}: the puzzle {fault}", input.name()));
        }
    }
    ensure!(inputs.is_empty() || !starts.is_empty(), "there is no puzzle to start from");
    if left_out > 0 {
        say(format_args!("warning: starting from {} puzzles; {left_out} left out", starts.len()));
    }
    Ok((starts, left_out))
}
