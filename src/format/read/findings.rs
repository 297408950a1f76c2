//! What a file turned out to be.

use super::symbols::Symbols;
use crate::board::Shape;

/// What is known about a file. It is filled in as the file is read.
#[derive(Clone, Debug, Default)]
pub(crate) struct Findings {
    /// The dialect, as it prints.
    pub(crate) format: String,
    pub(crate) shape: Shape,
    /// The digits, if they are not the usual ones and the caller did not name them.
    pub(crate) symbols: Option<Symbols>,
    /// A shape of box that the first grids fit, if some of them clash in the shape that is used.
    pub(crate) fitting_shape: Option<Shape>,
    /// Compression and encoding, outermost first.
    pub(crate) wrappers: Vec<&'static str>,
    /// Titles, headers and comments, apart from those among the raw lines that the sink gets.
    pub(crate) passed_over: u64,
    /// The number that stood alone on the first line.
    pub(crate) stated_count: Option<u64>,
    /// Whether solutions or other values stood apart from their puzzles, and were passed over.
    pub(crate) has_lists_apart: bool,
    /// Known for lists and tables only.
    pub(crate) row: RowContents,
}

/// What each line of a list or table holds beside its puzzle.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub(crate) struct RowContents {
    pub(crate) has_solution: bool,
    pub(crate) has_other_columns: bool,
    /// Whether a header names the columns, so that a line makes no sense without it.
    pub(crate) is_named: bool,
}
