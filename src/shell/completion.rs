//! What the Tab key offers.

use gridmill::logic::Difficulty;
use gridmill::{Grid, Shape};
use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::highlight::Highlighter;
use rustyline::hint::Hinter;
use rustyline::validate::Validator;
use rustyline::{Context, Helper};

use super::command::MANUAL;
use super::presets::PRESETS;

#[derive(Default)]
pub struct Completion {
    files: FilenameCompleter,
    /// That of the board.
    pub shape: Shape,
}

impl Completer for Completion {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        let start = line[..cursor].rfind(' ').map_or(0, |space| space + 1);
        let earlier = line[..start].to_lowercase();
        let words: Vec<String> = match earlier.split_whitespace().collect::<Vec<_>>()[..] {
            [] => MANUAL.iter().map(|entry| entry.0.to_owned()).collect(),
            ["load" | "save", ..] => return self.files.complete_path(line, cursor),
            ["preset"] => PRESETS.iter().map(|preset| preset.name.to_owned()).collect(),
            ["new"] => Difficulty::ALL.iter().map(ToString::to_string).collect(),
            ["hint"] => vec!["technique".into(), "region".into()],
            ["set" | "clear" | "mark" | "unmark" | "candidates"] => {
                Grid::empty(self.shape).locations().map(|cell| cell.to_string()).collect()
            }
            _ => Vec::new(),
        };
        let typed = line[start..cursor].to_lowercase();
        let fitting = words.into_iter().filter(|word| word.starts_with(&typed));
        Ok((
            start,
            fitting.map(|word| Pair { replacement: format!("{word} "), display: word }).collect(),
        ))
    }
}

impl Hinter for Completion {
    type Hint = String;
}

impl Highlighter for Completion {}
impl Validator for Completion {}
impl Helper for Completion {}
