//! Where records go: parsed already, or as raw lines with the means to parse them.

use std::fmt::Debug;
use std::sync::Arc;

use super::error::ReadError;
use super::lines::Lines;
use crate::board::Shape;
use crate::format::{FieldTypes, Record};

/// Takes a file's records, in order. An error stops the reading.
pub(crate) trait Sink {
    /// How many lines or records to send at once. Fewer come when no more have arrived.
    fn appetite(&self) -> usize;

    /// Receives the types of the next input's fields, if its format has any.
    fn declare(&mut self, _: FieldTypes) {}

    /// Receives the shape of an input's grids, before its first record.
    fn expect(&mut self, _: Shape) -> Result<(), ReadError> {
        Ok(())
    }

    fn records(&mut self, records: Vec<Record>) -> Result<(), ReadError>;

    fn lines(&mut self, lines: Lines<'_>, syntax: &Arc<LineSyntax>) -> Result<(), ReadError>;
}

/// The parser of a dialect that has a record on each line.
pub(super) trait LineParser: Debug + Send + Sync {
    fn parse_lines(&self, lines: Lines<'_>, records: &mut Vec<Record>) -> u64;
}

/// How to read raw lines, on any thread.
#[derive(Debug)]
pub(crate) struct LineSyntax(pub(super) Box<dyn LineParser>);

impl LineSyntax {
    /// Appends the records of `lines`, and counts the comments and such that it passes over.
    pub(crate) fn parse(&self, lines: Lines<'_>, records: &mut Vec<Record>) -> u64 {
        self.0.parse_lines(lines, records)
    }
}
