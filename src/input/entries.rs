//! Reading an input's puzzles one by one, outside any job.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::{Input, Sequence};
use crate::board::Board;
use crate::error::Error;
use crate::format::read::{LineSyntax, Lines, Options, ReadError, Sink};
use crate::format::{FieldValue, Fields, Flaw, Record};

/// One record of an [`Input`].
#[derive(Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The line that it starts on, from 1.
    pub line: u64,
    /// The puzzle, or where and why the record holds none.
    pub puzzle: Result<Board, Error>,
    /// The solution that the file gives beside the puzzle, unchecked.
    pub solution: Option<Board>,
    fields: Fields,
}

impl Entry {
    /// The names and values of its other fields, in order, if it comes from
    /// [`Input::read_with_fields`]. A name may repeat.
    pub fn fields(&self) -> impl ExactSizeIterator<Item = (&str, FieldValue<'_>)> {
        self.fields.iter().map(|field| (field.name, field.value))
    }
}

impl Input {
    /// Shows `visit` each record in turn, on this thread, until it breaks.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    ///
    /// let mut clues = Vec::new();
    /// gridmill::batch::Input::file("datasets/symmetric.csv").read(|entry| {
    ///     clues.extend(entry.puzzle.map(|puzzle| puzzle.clue_count()));
    ///     ControlFlow::Continue(())
    /// })?;
    /// assert_eq!(clues.len(), 100);
    /// # Ok::<(), gridmill::batch::Error>(())
    /// ```
    pub fn read(&self, visit: impl FnMut(Entry) -> ControlFlow<()>) -> Result<(), Error> {
        self.visit(Options { solutions: true, ..Options::default() }, visit)
    }

    /// Like [`read`](Self::read), and each entry has its [`fields`](Entry::fields).
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use gridmill::batch::{FieldValue, Input};
    ///
    /// let csv = format!("id,puzzle\na7,{}", ".".repeat(81));
    /// Input::bytes("example", csv).read_with_fields(|entry| {
    ///     assert!(entry.fields().eq([("id", FieldValue::Text("a7"))]));
    ///     ControlFlow::Continue(())
    /// })?;
    /// # Ok::<(), gridmill::batch::Error>(())
    /// ```
    pub fn read_with_fields(
        &self,
        visit: impl FnMut(Entry) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        self.visit(Options { solutions: true, fields: true, ..Options::default() }, visit)
    }

    fn visit(
        &self,
        options: Options,
        visit: impl FnMut(Entry) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        self.stamp()?;
        let never = Arc::default();
        let sequence = Sequence::new(std::slice::from_ref(self), &options, &never);
        match sequence.read_into(&mut Visitor { input: self, visit }, &mut Vec::new()) {
            Err(Error::Interrupted) => Ok(()),
            result => result,
        }
    }
}

struct Visitor<'a, F> {
    input: &'a Input,
    visit: F,
}

impl<F: FnMut(Entry) -> ControlFlow<()>> Sink for Visitor<'_, F> {
    fn appetite(&self) -> usize {
        1 << 10
    }

    fn records(&mut self, records: Vec<Record>) -> Result<(), ReadError> {
        let flow = records.into_iter().try_for_each(|record| {
            let why_not =
                || self.input.flaw_error(record.line, record.flaw().unwrap_or(&Flaw::Missing));
            let puzzle = record.board().copied().ok_or_else(why_not);
            let solution = record.solution().and_then(|given| given.as_ref().ok()).copied();
            let fields = record.extras.map(|extras| extras.fields).unwrap_or_default();
            (self.visit)(Entry { line: record.line, puzzle, solution, fields })
        });
        flow.continue_value().ok_or(ReadError::Stopped)
    }

    fn lines(&mut self, lines: Lines<'_>, syntax: &Arc<LineSyntax>) -> Result<(), ReadError> {
        let mut records = Vec::new();
        syntax.parse(lines, &mut records);
        self.records(records)
    }
}
