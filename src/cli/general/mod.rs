//! The commands that are not about Sudoku.

use anyhow::Result;
use clap::Subcommand;

#[derive(Subcommand)]
pub enum General {}

/// Whether the command did all that was asked.
pub fn execute(command: General) -> Result<bool> {
    match command {}
}
