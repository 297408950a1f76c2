//! The `pentomino` command.

use anyhow::Result;
use clap::Args;
use gridmill::cover::{Pentominoes, Problem};

use crate::cli::command::{Command, Group};
use crate::cli::covers::{Covers, Extent};
use crate::cli::flags::Searching;
use crate::cli::search::SearchRun;

/// Draw or count the tilings of a board by the twelve pentominoes
#[derive(Args)]
pub struct Pentomino {
    /// 3x20, 4x15, 5x12 or 6x10, either way round; or 8x8, which has a 2x2 hole in the middle
    #[arg(value_name = "RxC", value_parser = board)]
    board: Pentominoes,
    /// Include each tiling's turned and flipped images
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    extent: Extent,
    #[command(flatten)]
    searching: Searching,
}

impl Command for Pentomino {
    const GROUP: Group = Group::Covers;
    const EXAMPLES: &[&str] = &["pentomino 3x20", "pentomino 6x10 --count"];

    fn run(self) -> Result<bool> {
        let search = SearchRun::begin(&self.searching, &[], !self.extent.count)?;
        let matrix = self.board.matrix()?;
        let copies = if self.all { self.board.symmetries() } else { 1 };
        let draw = |cover: &[usize]| {
            let tiling = self.board.solution(&matrix.chosen(cover));
            tiling.images().take(copies).map(|image| image.to_string()).collect()
        };
        Covers { matrix: &matrix, copies: copies as u64, draw: &draw, gap: "\n" }
            .report(&self.extent, &search)
            .map(|()| true)
    }
}

fn board(text: &str) -> Result<Pentominoes, &'static str> {
    text.split_once(['x', 'X', '×'])
        .and_then(|(rows, columns)| Pentominoes::new(rows.parse().ok()?, columns.parse().ok()?))
        .ok_or("expected 3x20, 4x15, 5x12 or 6x10, either way round, or 8x8")
}
