//! Puzzles for unit tests. To generate them would have the tests compile every engine and technique again.

use super::Board;

/// Random minimal puzzles.
pub(crate) fn typical() -> impl Iterator<Item = Board> {
    boards(include_str!("../../datasets/typical.txt"))
}

pub(crate) fn easy() -> impl Iterator<Item = Board> {
    boards(include_str!("../../datasets/easy.txt"))
}

pub(crate) fn with_few_clues() -> impl Iterator<Item = Board> {
    boards(include_str!("../../datasets/few-clues.txt"))
}

fn boards(text: &str) -> impl Iterator<Item = Board> {
    text.lines().filter(|line| !line.starts_with('#')).map(|line| line.parse().unwrap())
}
