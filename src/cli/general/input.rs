//! The one input of a command, and messages about its lines.

use std::path::Path;

use anyhow::anyhow;
use gridmill::batch::Input;

use crate::cli::files;
use crate::cli::report::say;

/// Warnings past this many are not shown.
const MAX_WARNINGS: usize = 20;

/// A file, or standard input.
pub struct Source<'a>(Option<&'a Path>);

impl<'a> Source<'a> {
    pub fn new(argument: Option<&'a Path>) -> Self {
        Self(argument.filter(|path| !files::is_standard(path)))
    }

    pub fn input(&self) -> Input {
        self.0.map_or_else(Input::stdin, Input::file)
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
        self.0.map_or_else(|| "<stdin>".into(), |path| path.display().to_string())
    }
}
