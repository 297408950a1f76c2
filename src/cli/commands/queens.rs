//! The `queens` command.

use anyhow::Result;
use clap::Args;
use gridmill::cover::{self, Problem};

use crate::cli::command::{Command, Group};
use crate::cli::covers::{Covers, Extent};
use crate::cli::flags::Searching;
use crate::cli::search::SearchRun;

/// Draw or count the ways to place N queens that do not attack each other
#[derive(Args)]
pub struct Queens {
    /// The side of the board, and the number of queens
    #[arg(value_name = "N", value_parser = queens)]
    board: cover::Queens,
    #[command(flatten)]
    extent: Extent,
    #[command(flatten)]
    searching: Searching,
}

impl Command for Queens {
    const GROUP: Group = Group::Covers;
    const EXAMPLES: &[&str] = &["queens 12 --count"];

    fn run(self) -> Result<bool> {
        let search = SearchRun::begin(&self.searching, &[], !self.extent.count)?;
        let matrix = self.board.matrix()?;
        let draw = |cover: &[usize]| {
            let columns = self.board.solution(&matrix.chosen(cover));
            let row =
                |&queen: &usize| ".".repeat(queen) + "Q" + &".".repeat(columns.len() - 1 - queen);
            vec![columns.iter().map(row).collect::<Vec<_>>().join("\n")]
        };
        Covers { matrix: &matrix, copies: 1, draw: &draw, gap: "\n" }
            .report(&self.extent, &search)
            .map(|()| true)
    }
}

fn queens(text: &str) -> Result<cover::Queens, String> {
    (text.parse().ok().and_then(cover::Queens::new))
        .ok_or_else(|| format!("expected a number from 1 to {}", cover::Queens::MAX_SIZE))
}
