//! The `hint` command.

use anyhow::Result;
use clap::Args;
use gridmill::batch::{Column, Job, Positions};

use crate::cli::command::{Command, Group};
use crate::cli::flags::{Reading, Running, hide, hide_book};
use crate::cli::job;

/// Name the first mistake in a game, or else give the easiest next step
///
/// A position has a character for each cell, as a puzzle has. With pencilmarks it has a word for each
/// cell: 5 is a digit, 137 are pencilmarks, and . is neither. With no position, the hint is the
/// puzzle's first step.
#[derive(Args)]
#[command(mut_args(hide(&["solution_column"])), mut_args(hide_book))]
pub struct Hint {
    /// What the player has written, as digits or as pencilmarks
    #[arg(long, value_name = "BOARD", allow_hyphen_values = true)]
    position: Option<String>,
    /// The column that holds the position beside each puzzle
    #[arg(long, value_name = "NAME|N", conflicts_with = "position")]
    position_column: Option<Column>,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    running: Running,
}

impl Command for Hint {
    const GROUP: Group = Group::Making;
    const EXAMPLES: &[&str] = &[
        "hint 31.22....21..32. --position 31422....21..32.",
        "hint games.jsonl --position-column board --format jsonl",
    ];

    fn run(self) -> Result<bool> {
        let text = || Positions::Text(self.position.clone().unwrap_or_default());
        let positions = self.position_column.clone().map_or_else(text, Positions::Column);
        job::run_on(|inputs| Job::hint(positions, inputs), &self.reading, &self.running)
    }
}
