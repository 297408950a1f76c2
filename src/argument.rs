//! What an argument stands for: a file, standard input, or a puzzle.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use gridmill::batch::Input;
use gridmill::{Board, Grid, GridError, Shape};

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
    text.parse::<Board>().is_ok() || is_like_variant(text)
        || (cells >= 40 && cells * 10 >= text.len() * 9)
        || (text.len() >= 81 && !is_like_path(text) && text.starts_with(['[', '{']) && cells >= 40)
        // A small grid with a cell too few or too many.
        || (cells >= 12 && cells == text.len() && text.contains(".."))
        || (text.len() >= 16 && (!is_like_path(text) || is_one_word(text)) && has_record(text))
}

/// One that is damaged too, if its form is plain.
fn is_like_variant(text: &str) -> bool {
    let has_signs = text.contains([':', '{'])
        && text.len() > 16
        && !Path::new(text).parent().is_some_and(Path::is_dir);
    has_signs
        && match text.parse::<Grid>() {
            Ok(grid) => grid.has_rules() || text.contains("://"),
            Err(error) => {
                matches!(error, GridError::Rules { .. })
                    && (text.starts_with('{')
                        || text.contains("puzzles.com")
                        || text.contains("sudokupad")
                        || !text.contains(['/', '\\']))
            }
        }
}

/// Letters, digits and blanks, as many as some grid has cells, perhaps after its boxes.
fn is_one_word(text: &str) -> bool {
    let text = text.split_once(':').map_or(text, |(_, cells)| cells);
    Shape::SIZES.iter().any(|size| size * size == text.len())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c))
}

/// A file may be named after its puzzle, or lie in a folder that is.
fn is_like_path(text: &str) -> bool {
    let extension = Path::new(text).extension().and_then(|extension| extension.to_str());
    let has_extension = extension.is_some_and(|extension| {
        extension.len() <= 10
            && extension.chars().all(char::is_alphanumeric)
            && extension.contains(char::is_alphabetic)
    });
    let is_plain = text.chars().all(|c| c.is_alphanumeric() || "._-/\\~".contains(c));
    if text.contains("://") { !has_record(text) } else { has_extension || is_plain }
}

/// Whether a file with this text would start with a puzzle.
fn has_record(text: &str) -> bool {
    let mut is_puzzle = false;
    let result = Input::bytes("", text).read(|entry| {
        is_puzzle = entry.puzzle.is_ok();
        ControlFlow::Break(())
    });
    result.is_ok() && is_puzzle
}
