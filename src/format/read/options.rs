//! What the caller wants of each record, and what it knows of the file.

use super::{Column, Symbols};
use crate::board::{Shape, Variant};

#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    /// The one size that puzzles may have, and the boxes that they have.
    pub(crate) size: Option<usize>,
    pub(crate) boxes: Option<Shape>,
    /// Rules that every puzzle has, beside any of its own.
    pub(crate) variant: Variant,
    /// Whether the user has said that words which name a variant give no rules.
    pub(crate) is_said_classic: bool,
    pub(crate) column: Option<Column>,
    pub(crate) solution_column: Option<Column>,
    pub(crate) symbols: Option<Symbols>,
    pub(crate) solutions: bool,
    /// Refuse a file that has a solution whose puzzle is unclear.
    pub(crate) needs_solutions_paired: bool,
    pub(crate) answers: Option<AnswerColumn>,
    /// Every record's position, if no column is chosen for those.
    pub(crate) position: String,
    pub(crate) fields: bool,
    /// Make no field of the ids that a JSON object has its records under, as version 0.1.0 made none.
    pub(crate) leaves_keys_out: bool,
    pub(crate) labels: Labels,
    pub(crate) pencilmarks: bool,
    /// Keep the lines of a list that has no header, unless they are as gridmill would write them.
    pub(crate) text: bool,
    /// Send only parsed records, so that the sink can number them.
    pub(crate) records_only: bool,
}

/// When the free text around a puzzle in a list becomes the fields `label` and `note`.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub(crate) enum Labels {
    #[default]
    Never,
    IfAny,
    Always,
}

/// Which chosen column holds a model's replies. They are passed on as they were written.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum AnswerColumn {
    AsSolutions,
    AsPuzzles,
    /// The column of the solutions holds players' positions instead.
    Positions,
}

impl Options {
    /// Whether the user has given this name as the puzzle's column.
    pub(super) fn has_chosen(&self, name: &[u8]) -> bool {
        self.column.as_ref().is_some_and(|column| column.is_named(name))
    }
}
