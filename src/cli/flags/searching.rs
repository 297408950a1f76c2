//! The flags of the commands that search one problem, which is no Sudoku.

use std::path::PathBuf;

use clap::Args;

use super::running::{Reporting, Threads};

#[derive(Args)]
pub struct Searching {
    /// Write to FILE, compressed if it ends in .gz or .zst
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    pub reporting: Reporting,
    #[command(flatten)]
    pub threads: Threads,
}
