//! What reaches a terminal: the progress bar, and no control character from a name.
#![cfg(all(feature = "cli", unix))]

use std::fs::File;
use std::io::Read;
use std::process::{Child, Stdio};

use crate::support::command::{Sandbox, signal};
use crate::support::puzzles::UNIQUE;
use nix::pty::{Winsize, openpty};

/// A command whose standard error is a pseudo-terminal.
struct OnTerminal {
    child: Child,
    terminal: File,
    shown: String,
}

impl OnTerminal {
    fn start(sandbox: &Sandbox, arguments: &str) -> Self {
        let size = Winsize { ws_row: 24, ws_col: 120, ws_xpixel: 0, ws_ypixel: 0 };
        let pty = openpty(&size, None).unwrap();
        let mut command = sandbox.command(arguments);
        command.env("TERM", "xterm").stdout(Stdio::null()).stderr(pty.slave);
        Self { child: command.spawn().unwrap(), terminal: pty.master.into(), shown: String::new() }
    }

    /// Reads until the terminal has shown `text`, or else until the command has ended.
    fn read_until(&mut self, text: &str) -> bool {
        let mut block = [0; 4096];
        while !self.shown.contains(text) {
            match self.terminal.read(&mut block) {
                Ok(count @ 1..) => self.shown += &String::from_utf8_lossy(&block[..count]),
                _ => return false,
            }
        }
        true
    }

    fn interrupt(mut self) -> String {
        signal(&self.child, "INT");
        assert!(self.read_until("interrupted"), "{}", self.shown);
        assert_eq!(self.child.wait().unwrap().code(), Some(130));
        self.shown
    }
}

const ERASE_LINE: &str = "\x1b[2K";

#[test]
fn a_long_job_shows_a_bar_and_clears_it_before_its_last_words() {
    let sandbox = Sandbox::new();
    let mut run = OnTerminal::start(&sandbox, "generate -n 1000000000 --seed 1 -o out.txt");
    assert!(run.read_until(" left"), "{}", run.shown);
    let shown = run.interrupt();
    let (bar, last_words) = shown.rsplit_once(ERASE_LINE).unwrap();
    assert!(bar.contains("  0% ") && bar.contains(" puzzles, "), "{bar}");
    assert!(
        last_words.contains("kept in out.txt.partial") && !last_words.contains('%'),
        "{last_words}"
    );
}

#[test]
fn a_search_shows_how_far_it_has_come() {
    let sandbox = Sandbox::with("in.txt", ".".repeat(81));
    for arguments in ["queens 30 --count", "count in.txt"] {
        let mut run = OnTerminal::start(&sandbox, arguments);
        assert!(run.read_until(" so far"), "{}", run.shown);
        assert!(run.interrupt().contains(ERASE_LINE));
    }
}

#[test]
fn a_quiet_job_shows_nothing() {
    let sandbox = Sandbox::new();
    let run = OnTerminal::start(&sandbox, "generate -n 1000000000 --seed 1 -q -o out.txt");
    let partial = sandbox.path("out.txt.partial");
    // Enough puzzles for a bar to have appeared.
    crate::support::command::wait_until(|| {
        partial.metadata().is_ok_and(|file| file.len() > 82 * 40_000)
    });
    assert!(!run.interrupt().contains(['%', '\x1b']));
}

#[test]
fn control_characters_in_names_and_input_are_spelt_out() {
    let name = "a\x1b]0;x\x07\u{9b}b";
    let sandbox = Sandbox::with(name, format!("{UNIQUE}\nbad"));
    let runs = [
        sandbox.run(&format!("solve {name}")),
        sandbox.run(&format!("verify -q {name}")),
        sandbox.run(&format!("solve {name}.gone")),
        sandbox.run(&format!("solve --format {name}")),
        sandbox.run(&format!("color {name}")),
        sandbox.feed("shell", format!("{name}\n")),
        sandbox.feed("shell", format!("load {name}.gone\n")),
        sandbox.feed("shell", format!("save {name}.txt\n")),
    ];
    for run in runs {
        let shown = format!("{}{}", run.stdout, run.stderr);
        assert!(!shown.contains(|c: char| c.is_control() && c != '\n'), "{shown:?}");
    }
    assert!(
        sandbox.run(&format!("solve {name}")).stderr.contains("a\\u{1b}]0;x\\u{7}\\u{9b}b:2: ")
    );
}
