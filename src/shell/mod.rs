//! The interactive board: reads commands from a terminal or a script, and prints the replies.

mod cells;
mod command;
mod completion;
mod draw;
mod game;
mod note;
mod presets;
mod session;
mod storage;

use std::env;
use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, ensure};
use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config, Editor};
use signal_hook::consts::SIGINT;

use crate::terminal::{say, say_lines};
use command::Command;
use completion::Completion;
use session::Session;

/// No command is longer. A script that is something else should not fill the memory.
const LONGEST_LINE: u64 = 1 << 16;

/// Starts with puzzle `number` of `file`, if there is one. The result is whether a script ran
/// without a mistake.
pub fn run(file: Option<String>, number: usize) -> Result<bool> {
    let has_color = io::stdout().is_terminal()
        && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && env::var_os("TERM").is_none_or(|terminal| terminal != "dumb");
    let interrupted = Arc::new(AtomicBool::new(false));
    let mut session = Session::new(has_color, Arc::clone(&interrupted));
    if let Some(file) = file {
        print(&session.execute(Command::Load { file, number })?)?;
    }
    if io::stdin().is_terminal() {
        // Ctrl-C stops a long command, not the game.
        signal_hook::flag::register(SIGINT, Arc::clone(&interrupted))?;
        converse(&mut session, &interrupted).map(|()| true)
    } else {
        follow_script(&mut session)
    }
}

fn converse(session: &mut Session, interrupted: &AtomicBool) -> Result<()> {
    let config =
        Config::builder().auto_add_history(true).completion_type(CompletionType::List).build();
    let mut editor = Editor::<Completion, DefaultHistory>::with_config(config)?;
    editor.set_helper(Some(Completion::default()));
    print("Type new for a puzzle, help for the commands, or quit to leave.")?;
    loop {
        editor.helper_mut().into_iter().for_each(|helper| helper.shape = session.shape());
        let line = match editor.readline("gridmill> ") {
            Ok(line) => line,
            Err(ReadlineError::Eof) => return Ok(()),
            Err(ReadlineError::Interrupted) => continue,
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                say(format_args!("That was not UTF-8 text."));
                continue;
            }
            Err(error) => return Err(error).context("cannot read the terminal"),
        };
        interrupted.store(false, Ordering::Relaxed);
        // A paste can bring several lines at once.
        for line in line.lines() {
            match obey(session, line) {
                Ok(Some(reply)) => print(&reply)?,
                Ok(None) => return Ok(()),
                Err(mistake) => say_lines(format_args!("{mistake:#}")),
            }
        }
    }
}

fn follow_script(session: &mut Session) -> Result<bool> {
    let (mut script, mut is_flawless) = (io::stdin().lock(), true);
    for number in 1.. {
        let mut line = Vec::new();
        let length = (&mut script).take(LONGEST_LINE).read_until(b'\n', &mut line);
        let length = length.context("cannot read the script")? as u64;
        ensure!(length < LONGEST_LINE, "<stdin>:{number}: this line is too long for a command");
        match obey(session, String::from_utf8_lossy(&line).trim_start_matches('\u{feff}')) {
            Ok(Some(reply)) if length > 0 => print(&reply)?,
            Ok(_) => break,
            Err(mistake) => {
                say_lines(format_args!("<stdin>:{number}: {mistake:#}"));
                is_flawless = false;
            }
        }
    }
    Ok(is_flawless)
}

/// The reply to a line, or `None` if it says to quit.
fn obey(session: &mut Session, line: &str) -> Result<Option<String>> {
    match Command::parse(line, session.shape().size())? {
        None => Ok(Some(String::new())),
        Some(Command::Quit) => Ok(None),
        Some(command) => session.execute(command).map(Some),
    }
}

fn print(reply: &str) -> io::Result<()> {
    if reply.is_empty() { Ok(()) } else { writeln!(io::stdout(), "{reply}") }
}
