//! Reading an input's puzzles one by one, outside any job.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::{Input, Sequence};
use crate::board::{Board, Grid, Shape};
use crate::error::Error;
use crate::format::read::{LineSyntax, Lines, Options, ReadError, Sink};
use crate::format::{FieldValue, Fields, Flaw, Record};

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
    /// of a size other than 9x9 is refused; [`read_grids`](Self::read_grids) takes it.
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

    /// Like [`read`](Self::read), for puzzles of any one size.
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

    /// Like [`read_with_fields`](Self::read_with_fields), for puzzles of any one size.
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
        visit: impl FnMut(Entry<B>) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let options = Options { solutions: true, fields, labels: fields, ..Options::default() };
        self.stamp()?;
        let never = Arc::default();
        let sequence = Sequence::new(std::slice::from_ref(self), &options, &never);
        match sequence.read_into(&mut Visitor { input: self, convert, visit }, &mut Vec::new()) {
            Err(Error::Interrupted) => Ok(()),
            result => result,
        }
    }
}

struct Visitor<'a, B, F> {
    input: &'a Input,
    /// `None` for a grid that does not fit the type.
    convert: fn(&Grid) -> Option<B>,
    visit: F,
}

impl<B, F: FnMut(Entry<B>) -> ControlFlow<()>> Sink for Visitor<'_, B, F> {
    fn appetite(&self) -> usize {
        1 << 10
    }

    fn expect(&mut self, shape: Shape) -> Result<(), ReadError> {
        let reason = || {
            format!("these puzzles are {0}x{0}, and this works for 9x9 puzzles only", shape.size())
        };
        (self.convert)(&Grid::empty(shape)).map(drop).ok_or_else(|| ReadError::whole(reason()))
    }

    fn records(&mut self, records: Vec<Record>) -> Result<(), ReadError> {
        let flow = records.into_iter().try_for_each(|record| {
            let why_not =
                || self.input.flaw_error(record.line, record.flaw().unwrap_or(&Flaw::Missing));
            let puzzle = record.grid().and_then(self.convert).ok_or_else(why_not);
            let solution =
                record.solution().and_then(|given| given.as_ref().ok()).and_then(self.convert);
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
