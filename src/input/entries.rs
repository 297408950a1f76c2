//! Reading an input's puzzles one by one, outside any job.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::{Input, Sequence};
use crate::board::Grid;
use crate::error::Error;
use crate::format::read::{Labels, Options};
use crate::format::{FieldValue, Fields, Flaw};

/// One record of an [`Input`].
#[derive(Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The line that it starts on, from 1.
    pub line: u64,
    /// The puzzle, or where and why the record holds none.
    pub puzzle: Result<Grid, Error>,
    /// The solution that the file gives beside the puzzle, unchecked.
    pub solution: Option<Grid>,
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
    /// Calls `visit` with each record in turn, on this thread, until it returns `Break`. The puzzles
    /// may have any size. [`Grid::to_board`] gives those of 9x9 as boards.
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
        self.visit(false, visit)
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
        self.visit(true, visit)
    }

    fn visit(
        &self,
        fields: bool,
        mut visit: impl FnMut(Entry) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let labels = if fields { Labels::Always } else { Labels::Never };
        let options = Options { solutions: true, fields, labels, ..Options::default() };
        self.stamp()?;
        Sequence::new(std::slice::from_ref(self), &options, &Arc::default()).each(|record| {
            let flaw = record.flaw().unwrap_or(&Flaw::Missing);
            let why_not = || Error::in_input(&self.name, Some(record.line), flaw, flaw.remedy());
            let puzzle = record.grid().cloned().ok_or_else(why_not);
            let solution = record.solution().and_then(|given| given.as_ref().ok()).cloned();
            let fields = record.extras.map(|extras| extras.fields).unwrap_or_default();
            visit(Entry { line: record.line, puzzle, solution, fields })
        })
    }
}
