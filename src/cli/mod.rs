//! From arguments to a job, and from its result to an exit status.

mod args;
mod compare;
mod corpus;
mod engine;
mod files;
mod general;
mod generate;
mod help;
mod interrupt;
mod job;
mod report;
mod seed;

use std::io;
use std::num::NonZeroU64;
use std::process::ExitCode;

use anyhow::Result;
use clap::FromArgMatches;
use gridmill::batch::{self, Job};
use gridmill::logic::Rating;
use gridmill::{GenerateError, Goal, Solver};

use args::{Cli, Command};
pub use files::named_input;
use job::read_and_run;
pub use report::say;
pub use seed::random_seed;

const CHECK_FAILED: u8 = 1;
const ERROR: u8 = 2;
const INTERRUPTED: u8 = 130;

pub fn main() -> ExitCode {
    let cli =
        Cli::from_arg_matches(&help::command().get_matches()).unwrap_or_else(|error| error.exit());
    let error = match execute(cli.command) {
        Ok(true) => return ExitCode::SUCCESS,
        Ok(false) => return CHECK_FAILED.into(),
        Err(error) => error,
    };
    let io_error = match error.downcast_ref() {
        Some(batch::Error::Output { cause, .. }) => Some(cause),
        _ => error.downcast_ref::<io::Error>(),
    };
    // Whoever reads the output has had enough, as `head` does.
    if io_error.is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    let status = match error.downcast_ref() {
        Some(batch::Error::Interrupted) => INTERRUPTED,
        Some(batch::Error::Generate(GenerateError::OutOfAttempts { .. })) => {
            say(format_args!(
                "gridmill: {error}. Widen the range, choose cuts that suit it, or raise --max-attempts"
            ));
            return CHECK_FAILED.into();
        }
        _ => ERROR,
    };
    say(format_args!("gridmill: {error:#}"));
    status.into()
}

/// Whether every record passed.
fn execute(command: Command) -> Result<bool> {
    match command {
        Command::Solve(args) => {
            let goal = if args.first { Goal::First } else { Goal::Uniqueness };
            let mut solver =
                Solver::new().engine(args.engine.into()).backend(args.kernel.backend).goal(goal);
            if let Some(seed) = args.random_order {
                solver = solver.random_order(seed);
            }
            let summary =
                read_and_run(|inputs| Job::solve(solver, inputs), args.reading, &args.running)?;
            let others = summary.records() - summary.count("unique");
            if args.require_unique && others > 0 {
                say(format_args!(
                    "gridmill: --require-unique: {others} of {} not unique",
                    summary.records()
                ));
                return Ok(false);
            }
            Ok(summary.count("invalid") == 0)
        }
        Command::Count(args) => {
            let limit = args.limit.unwrap_or(NonZeroU64::MAX);
            let job = |inputs| {
                if args.list {
                    Job::list(limit, inputs)
                } else {
                    Job::count(limit, args.kernel.backend, inputs)
                }
            };
            Ok(read_and_run(job, args.reading, &args.running)?.count("invalid") == 0)
        }
        Command::Rate(args) => {
            Ok(read_and_run(Job::rate, args.reading, &args.running)?.count("invalid") == 0)
        }
        Command::Explain(args) => {
            let job = |inputs| Job::explain(args.max_rating.unwrap_or(Rating::NESTED), inputs);
            Ok(read_and_run(job, args.reading, &args.running)?.count("invalid") == 0)
        }
        Command::Shell(args) => crate::shell::run(args.file, args.number.get()),
        Command::Completions { shell } => Ok(help::write_completions(shell).map(|()| true)?),
        Command::Compare(args) => compare::run(args),
        Command::Corpus(command) => corpus::execute(command),
        Command::General(command) => general::execute(command).map(|()| true),
        Command::Generate(args) => {
            files::check_outputs(&args.running, &[])?;
            let job = Job::generate(generate::generator(&args)?, args.count);
            job::run(job, &args.running).map(|_| true)
        }
        Command::Verify(args) => {
            let job = if args.minimal { Job::verify_minimal } else { Job::verify };
            let summary = read_and_run(job, args.reading, &args.running)?;
            Ok(summary.count("passed") == summary.records())
        }
        Command::Convert(args) => {
            Ok(read_and_run(Job::convert, args.reading, &args.running)?.count("invalid") == 0)
        }
    }
}
