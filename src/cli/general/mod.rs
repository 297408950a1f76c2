//! The commands that are not about Sudoku.

mod args;
mod color;
mod cover;
mod input;
mod output;
mod run;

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

pub fn execute(command: General) -> Result<()> {
    match command {
        General::Cover(args) => cover::cover(&args),
        General::Pentomino(args) => cover::pentomino(&args),
        General::Queens(args) => cover::queens(&args),
        General::Color(args) => color::run(&args),
    }
}
