//! From arguments to a command, and from its result to an exit status.

mod advice;
mod command;
mod command_line;
mod commands;
mod covers;
mod files;
mod flags;
mod harness;
mod help;
mod interrupt;
mod job;
mod panics;
mod pattern;
mod rare;
mod reach;
mod reporter;
mod search;
mod text_input;
mod text_output;

use std::io;
use std::process::ExitCode;

use anyhow::Result;
use gridmill::GenerateError;
use gridmill::batch::Error;

use crate::terminal::{say, say_lines};
use advice::Advised;
use commands::COMMANDS;
use interrupt::INTERRUPTED;

const CHECK_FAILED: u8 = 1;
const ERROR: u8 = 2;

pub fn main() -> ExitCode {
    interrupt::outlive_size_limit();
    let (error, more) = match panics::tell_if_fatal(execute) {
        Ok(true) => return ExitCode::SUCCESS,
        Ok(false) => return CHECK_FAILED.into(),
        Err(error) => match error.downcast() {
            Ok(Advised { error, advice }) => (error, Some(advice)),
            Err(error) => (error, None),
        },
    };
    let io_error = match error.downcast_ref() {
        Some(Error::Output { cause, .. }) => Some(cause),
        _ => error.downcast_ref::<io::Error>(),
    };
    // The reader closed the pipe, as `head` does once it has enough. That is not an error.
    if io_error.is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    let library_error = error.downcast_ref::<Error>();
    say(format_args!("gridmill: {error:#}{}", library_error.map_or(String::new(), advice::after)));
    more.inspect(|advice| say_lines(format_args!("{advice}")));
    ExitCode::from(match library_error {
        Some(Error::Interrupted) => INTERRUPTED,
        Some(Error::Generate(GenerateError::OutOfAttempts { .. })) => CHECK_FAILED,
        _ => ERROR,
    })
}

/// Runs the command that the arguments name, and returns whether every record passed.
fn execute() -> Result<bool> {
    // To describe the flags of every command takes a sixth of a tiny job.
    let first = std::env::args_os().nth(1).unwrap_or_default();
    let named = COMMANDS.iter().find(|entry| first == entry.name);
    let mut parser = help::parser(named.map_or(COMMANDS, std::slice::from_ref));
    let matches = parser.try_get_matches_from_mut(std::env::args_os());
    let matches = matches.unwrap_or_else(|error| exit_with_usage(&error));
    let (name, flags) = matches.subcommand().expect("the parser requires a command");
    match COMMANDS.iter().find(|entry| entry.name == name) {
        Some(entry) => (entry.run)(flags),
        None => Ok(help::write_completions(flags, &mut parser).map(|()| true)?),
    }
}

fn exit_with_usage(error: &clap::Error) -> ! {
    // The message may quote an argument, and clap would send its control characters to the
    // terminal.
    let has_control = |text: std::ffi::OsString| text.to_string_lossy().contains(char::is_control);
    if error.use_stderr() && std::env::args_os().any(has_control) {
        say_lines(format_args!("{}", error.to_string().trim_end()));
        std::process::exit(ERROR.into());
    }
    error.exit()
}
