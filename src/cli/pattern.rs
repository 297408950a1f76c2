//! The value of `--pattern`: a file, standard input, or the pattern itself.

use std::ops::ControlFlow;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use gridmill::batch::Input;
use gridmill::{ParsePatternError, Pattern};

use super::files;

/// The input that `argument` names, unless it is the pattern itself.
pub fn file(argument: &Path) -> Option<Input> {
    if files::is_standard(argument) {
        Some(Input::stdin())
    } else {
        argument.exists().then(|| Input::file(argument))
    }
}

/// Fails if the command's `output` is the pattern's file.
pub fn read(argument: &Path, output: Option<&Path>) -> Result<Pattern> {
    let file = file(argument);
    let is_output = file.as_ref().zip(output).is_some_and(|(file, output)| file.is_file(output));
    ensure!(!is_output, "-o would overwrite the file of --pattern");
    let pattern = match file {
        Some(file) => parse(&file.read_text()?).with_context(|| argument.display().to_string()),
        None => parse(&argument.to_string_lossy())
            .map_err(|error| anyhow!("{argument:?} is neither a file nor a pattern: {error}")),
    };
    pattern.context("--pattern")
}

/// Text that is no pattern may yet be a file with one puzzle, such as a table.
fn parse(text: &str) -> Result<Pattern, ParsePatternError> {
    text.parse().or_else(|error| {
        let mut puzzles = Vec::new();
        let result = Input::bytes("pattern", text).read(|entry| {
            puzzles.push(entry.puzzle.ok());
            ControlFlow::Continue(())
        });
        match (result, &puzzles[..]) {
            (Ok(()), [Some(puzzle)]) if puzzle.cells().contains(&0) => Ok(puzzle.into()),
            _ => Err(error),
        }
    })
}
