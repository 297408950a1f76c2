//! What an argument stands for: a file, standard input, or a puzzle.

use std::path::PathBuf;

use gridmill::Board;
use gridmill::batch::Input;

/// What the argument with this number, from 1, stands for.
pub fn named_input(argument: PathBuf, number: usize) -> Input {
    match argument.to_str() {
        Some("-") => Input::stdin(),
        Some(text) if is_meant_as_puzzle(text) && !argument.exists() => {
            Input::bytes(format!("<argument {number}>"), text)
        }
        _ => Input::file(argument),
    }
}

/// Also true of a damaged puzzle, whose flaw is more use to hear of than a missing file.
fn is_meant_as_puzzle(text: &str) -> bool {
    let cells = text.chars().filter(|c| c.is_ascii_digit() || *c == '.').count();
    text.parse::<Board>().is_ok() || (cells >= 40 && cells * 10 >= text.len() * 9)
}
