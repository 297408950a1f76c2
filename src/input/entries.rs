//! Reading an input's puzzles one by one, outside any job.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::{Input, Sequence};
use crate::board::{Board, Grid};
use crate::error::Error;
use crate::format::read::{Labels, Options};
use crate::format::{FieldValue, Fields, Flaw};

/// One record of an [`Input`], whose boards are [`Board`]s or [`Grid`]s.
#[derive(Debug)]
#[non_exhaustive]
pub struct Entry<B = Board> {
    /// The line that it starts on, from 1.
    pub line: u64,
    /// The puzzle, or where and why the record holds none.
    pub puzzle: Result<B, Error>,
    /// The solution that the file gives beside the puzzle, unchecked.
    pub solution: Option<B>,
    fields: Fields,
}

impl<B> Entry<B> {
    /// The names and values of its other fields, in order, if it comes from
    /// [`Input::read_with_fields`]. A name may repeat.
    pub fn fields(&self) -> impl ExactSizeIterator<Item = (&str, FieldValue<'_>)> {
        self.fields.iter().map(|field| (field.name, field.value))
    }
}

impl Input {
    /// Calls `visit` with each record in turn, on this thread, until it returns `Break`. An input
    /// that starts with another size than 9x9 is refused, and a later record of one is invalid.
    /// [`read_grids`](Self::read_grids) takes them.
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
        self.visit(false, Grid::to_board, visit)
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
        self.visit(true, Grid::to_board, visit)
    }

    /// Like [`read`](Self::read), for puzzles of any size.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    ///
    /// let input = gridmill::batch::Input::bytes("example", "quiz\n3102200002100320");
    /// input.read_grids(|entry| {
    ///     assert_eq!(entry.puzzle.unwrap().to_string(), "31.22....21..32.");
    ///     ControlFlow::Continue(())
    /// })?;
    /// # Ok::<(), gridmill::batch::Error>(())
    /// ```
    pub fn read_grids(
        &self,
        visit: impl FnMut(Entry<Grid>) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        self.visit(false, |grid| Some(grid.clone()), visit)
    }

    /// Like [`read_with_fields`](Self::read_with_fields), for puzzles of any size.
    pub fn read_grids_with_fields(
        &self,
        visit: impl FnMut(Entry<Grid>) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        self.visit(true, |grid| Some(grid.clone()), visit)
    }

    fn visit<B>(
        &self,
        fields: bool,
        convert: fn(&Grid) -> Option<B>,
        mut visit: impl FnMut(Entry<B>) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let labels = if fields { Labels::Always } else { Labels::Never };
        let options = Options { solutions: true, fields, labels, ..Options::default() };
        self.stamp()?;
        let (mut has_puzzle, mut refusal) = (false, None);
        Sequence::new(std::slice::from_ref(self), &options, &Arc::default()).each(|record| {
            let why_not = || match record.grid().map(|grid| grid.shape().size()) {
                Some(size) => self.error(
                    Some(record.line),
                    format!("this puzzle is {size}x{size}, and this works for 9x9 puzzles only"),
                ),
                None => self.flaw_error(record.line, record.flaw().unwrap_or(&Flaw::Missing)),
            };
            let puzzle = record.grid().and_then(convert).ok_or_else(why_not);
            if puzzle.is_err() && record.grid().is_some() && !has_puzzle {
                refusal = puzzle.err();
                return ControlFlow::Break(());
            }
            has_puzzle |= puzzle.is_ok();
            let solution =
                record.solution().and_then(|given| given.as_ref().ok()).and_then(convert);
            let fields = record.extras.map(|extras| extras.fields).unwrap_or_default();
            visit(Entry { line: record.line, puzzle, solution, fields })
        })?;
        refusal.map_or(Ok(()), Err)
    }
}
