//! What an input format provides: a way to recognize it, and a sniffer that finds its dialect.

use std::sync::Arc;
use std::{fmt, io};

use super::emit::Emitter;
use super::error::ReadError;
use super::findings::Findings;
use super::lines::{LineReader, Taken};
use super::options::Options;
use super::sink::{LineParser, LineSyntax};
use crate::format::{Flaw, Record};

/// An input format.
pub(crate) struct Reader {
    /// Whether a text that is not empty is in this format. It looks ahead, and takes nothing.
    pub(super) recognizes: fn(&mut LineReader<'_>, &Options) -> io::Result<bool>,
    /// Finds the dialect. It takes the text no further than the first puzzle, and emits the
    /// records that it has taken.
    pub(super) sniff: fn(&mut Text<'_>) -> Sniffed,
}

pub(super) type Sniffed = Result<Box<dyn Dialect>, ReadError>;

/// One way of writing a format, such as CSV with semicolons and the puzzle in the second column.
/// It prints as the summary names it.
pub(super) trait Dialect: fmt::Display {
    /// Reads the rest of the text.
    fn read(self: Box<Self>, text: &mut Text<'_>) -> Result<(), ReadError>;
}

/// A text that is being read, and where its records go.
pub(super) struct Text<'a> {
    pub(super) lines: LineReader<'a>,
    pub(super) options: &'a Options,
    pub(super) emitter: Emitter<'a>,
    pub(super) findings: &'a mut Findings,
}

impl Text<'_> {
    /// Sends the remaining lines as they are, so that the workers do the parsing.
    pub(super) fn pass_lines(&mut self, parser: Box<dyn LineParser>) -> Result<(), ReadError> {
        self.emitter.flush()?;
        let (sink, syntax) = (&mut *self.emitter.sink, Arc::new(LineSyntax(parser)));
        loop {
            match self.lines.take(sink.appetite())? {
                Taken::Lines(lines) if self.options.records_only => {
                    let mut records = Vec::new();
                    self.findings.passed_over += syntax.parse(lines, &mut records);
                    sink.records(records)?;
                }
                Taken::Lines(lines) => sink.lines(lines, &syntax)?,
                Taken::Overlong { line, .. } => {
                    sink.records(vec![Record::bare(line, Flaw::TooLong.into())])?
                }
                Taken::End => return Ok(()),
            }
        }
    }
}
