//! What a file turned out to be.

use crate::board::Shape;

/// What is known about a file. It is filled in as the file is read.
#[derive(Clone, Debug, Default)]
pub(crate) struct Findings {
    /// The syntax, and where the puzzles are, as the summary says it.
    pub(crate) format: String,
    /// That of its first puzzles.
    pub(crate) shape: Shape,
    /// Compression and encoding, outermost first.
    pub(crate) wrappers: Vec<&'static str>,
    /// Titles, headers and comments, and solutions that stood by themselves, apart from those in the
    /// chunks that the sink gets.
    pub(crate) passed_over: u64,
    pub(crate) solutions_passed_over: u64,
    /// The name of the first JSON value that is in no record.
    pub(crate) left_out: Option<String>,
    /// The number that stood alone on the first line.
    pub(crate) stated_count: Option<u64>,
    pub(crate) row: RowContents,
}

/// What the first records hold beside their puzzles.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub(crate) struct RowContents {
    pub(crate) has_solution: bool,
    pub(crate) has_other_columns: bool,
    /// Whether each is a line that makes sense without a header.
    pub(crate) is_plain_line: bool,
}
