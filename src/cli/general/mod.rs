//! The commands that are not about Sudoku.

mod args;
mod color;
mod cover;
mod input;
mod output;
mod run;

use std::io;

use anyhow::Result;
use clap::Subcommand;

#[derive(Subcommand)]
pub enum General {
    /// List or count the exact covers of a problem in Knuth's DLX format
    Cover(args::Cover),
    /// Draw or count the tilings of a board by the twelve pentominoes
    Pentomino(args::Pentomino),
    /// Draw or count the ways to place N queens that do not attack each other
    Queens(args::Queens),
    /// Color a graph in DIMACS format with the fewest colors
    Color(args::Color),
}

/// Whether the command did all that was asked.
pub fn execute(command: General) -> Result<bool> {
    let result = match command {
        General::Cover(args) => cover::cover(&args),
        General::Pentomino(args) => cover::pentomino(&args),
        General::Queens(args) => cover::queens(&args),
        General::Color(args) => color::run(&args),
    };
    match result {
        // Whoever reads the output has had enough, as `head` does.
        Err(error) if error.downcast_ref().is_some_and(is_closed_pipe) => Ok(true),
        result => result.map(|()| true),
    }
}

fn is_closed_pipe(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}
