//! What the caller wants of each record, and what it knows of the file.

use std::borrow::Cow;

use super::roles::{self, Chosen, Column};
use super::symbols::Symbols;
use crate::board::Shape;
use crate::format::{Reply, ReplyValue};

#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    /// The shape of every grid. It is decided when an input is opened.
    pub(crate) shape: Shape,
    pub(crate) column: Option<Column>,
    pub(crate) solution_column: Option<Column>,
    pub(crate) symbols: Option<Symbols>,
    pub(crate) solutions: bool,
    /// Refuse a file whose solutions cannot be paired with their puzzles.
    pub(crate) needs_solutions_paired: bool,
    pub(crate) answers: Option<Answers>,
    pub(crate) fields: bool,
    /// Whether the fields include the free text around a puzzle in a list, which is slow to find.
    pub(crate) labels: bool,
    /// Carry a column that is named for a model's replies, even if it passes for the solution.
    pub(crate) carries_replies: bool,
    pub(crate) pencilmarks: bool,
    /// Keep the lines of a list that has no header, unless they are as gridmill would write them.
    pub(crate) text: bool,
    /// Send no raw lines, so that the sink can number the records.
    pub(crate) records_only: bool,
    /// The text is only the start of an input, so it may end inside a grid.
    pub(crate) is_cut_off: bool,
}

/// Which chosen column holds a model's replies. They are passed on as they were written.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Answers {
    AsSolutions,
    AsPuzzles,
}

impl Options {
    pub(super) fn chosen(&self) -> Chosen<'_> {
        Chosen {
            puzzle: self.column.as_ref(),
            solution: self.solution_column.as_ref(),
            is_solution_optional: self.answers.is_some(),
        }
    }

    /// Whether the solution's column is carried as well. A model's answer may be more than its grid.
    #[inline]
    pub(super) fn carries_solution(&self, name: &str) -> bool {
        self.answers.is_some() || self.carries_replies && roles::is_reply_name(name)
    }

    pub(super) fn reply(&self, value: ReplyValue) -> Box<Reply> {
        Box::new(Reply { value, symbols: self.symbols.clone() })
    }

    /// The same, for a board that stands in no column.
    pub(super) fn without_columns(&self) -> Self {
        Self { column: None, solution_column: None, ..self.clone() }
    }

    /// `text` with its boards in the usual digits.
    #[inline]
    pub(super) fn respell<'a>(&self, text: &'a [u8]) -> Cow<'a, [u8]> {
        match &self.symbols {
            Some(symbols) => symbols.respell(text).into(),
            None => text.into(),
        }
    }
}
