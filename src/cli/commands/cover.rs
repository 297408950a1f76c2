//! The `cover` command.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use gridmill::cover::Matrix;

use crate::cli::command::{Command, Group};
use crate::cli::covers::{Covers, Extent};
use crate::cli::flags::{Decoding, Searching};
use crate::cli::search::SearchRun;
use crate::cli::text_input::TextInput;

/// List or count the exact covers of a problem in Knuth's DLX format
#[derive(Args)]
#[command(after_help = "\
Each solution is a line of option numbers, counted from 1. The input looks like this:

  | A comment. Then the primary items, a bar and the secondary items; then an option a line.
  wash dry | day
  wash day:mon
  dry day:mon")]
pub struct Cover {
    /// A problem in DLX format. None, or -, is standard input
    #[arg(value_name = "FILE")]
    file: Option<PathBuf>,
    #[command(flatten)]
    decoding: Decoding,
    /// Write each chosen option's items, with a blank line between solutions
    #[arg(long, conflicts_with = "count")]
    items: bool,
    #[command(flatten)]
    extent: Extent,
    #[command(flatten)]
    searching: Searching,
}

impl Command for Cover {
    const GROUP: Group = Group::Covers;
    const EXAMPLES: &[&str] = &["cover problem.dlx --count"];

    fn run(self) -> Result<bool> {
        let source = TextInput::new(&self.file, &self.decoding);
        let inputs = [source.input()];
        let search = SearchRun::begin(&self.searching, &inputs, !self.extent.count)?;
        let matrix = Matrix::from_dlx(&source.read(&search.harness)?, source.warner())
            .map_err(|error| source.error(error.line, &error.reason))?;
        let draw = |cover: &[usize]| {
            let mut text = String::new();
            for &option in cover {
                text += itoa::Buffer::new().format(option + 1);
                if self.items {
                    text.extend([": ", &matrix.choices()[option], "\n"]);
                } else {
                    text += " ";
                }
            }
            text.pop();
            vec![text]
        };
        let gap = if self.items { "\n" } else { "" };
        Covers { matrix: &matrix, copies: 1, draw: &draw, gap }
            .report(&self.extent, &search)
            .map(|()| true)
    }
}
