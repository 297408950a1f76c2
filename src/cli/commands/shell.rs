//! The `shell` command.

use std::num::NonZeroUsize;

use anyhow::Result;
use clap::Args;

use crate::cli::command::{Command, Group};
use crate::cli::flags::positive;

/// Play on an interactive board, or run a script on it
#[derive(Args)]
pub struct Shell {
    /// A file in any format, or a puzzle, to start with
    file: Option<String>,
    /// Which of the file's puzzles, from 1
    #[arg(value_name = "N", default_value = "1", value_parser = positive::<NonZeroUsize>)]
    number: NonZeroUsize,
}

impl Command for Shell {
    const GROUP: Group = Group::Making;
    const EXAMPLES: &[&str] = &["shell", "shell puzzles.txt 3"];

    fn run(self) -> Result<bool> {
        crate::shell::run(self.file, self.number.get())
    }
}
