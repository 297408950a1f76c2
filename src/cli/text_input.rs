//! The one input of a command that reads no puzzles, and messages about its lines.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use gridmill::batch::Input;

use super::files;
use super::flags::Decoding;
use super::harness::Harness;
use crate::terminal::say;

/// Warnings past this many are not shown.
const MAX_WARNINGS: usize = 20;

/// A file, or standard input.
pub struct TextInput<'a> {
    path: Option<&'a Path>,
    decoding: &'a Decoding,
}

impl<'a> TextInput<'a> {
    pub fn new(argument: &'a Option<PathBuf>, decoding: &'a Decoding) -> Self {
        Self { path: files::named(argument), decoding }
    }

    pub fn input(&self) -> Input {
        self.decoding.apply(self.path.map_or_else(Input::stdin, Input::file))
    }

    pub fn read(&self, harness: &Harness<'_>) -> Result<String> {
        let text = self.input().read_text();
        // A Ctrl-C may also have ended the program that wrote the input, which would cut the text
        // short.
        harness.check_interrupt()?;
        Ok(text?)
    }

    pub fn error(&self, line: usize, reason: &str) -> anyhow::Error {
        anyhow!("{}:{line}: {reason}", self.name())
    }

    /// Shows the warnings of a reader.
    pub fn warner(&self) -> impl FnMut(usize, &str) {
        let mut count = 0;
        move |line, warning| {
            count += 1;
            if count <= MAX_WARNINGS {
                say(format_args!("warning: {}:{line}: {warning}", self.name()));
            } else if count == MAX_WARNINGS + 1 {
                say(format_args!("warning: {}: more warnings are not shown", self.name()));
            }
        }
    }

    fn name(&self) -> String {
        self.path.map_or_else(|| "<stdin>".into(), |path| path.display().to_string())
    }
}
