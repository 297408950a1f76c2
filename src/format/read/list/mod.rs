//! Formats with a puzzle on each line: plain lists and tables.

mod columns;
mod detect;
mod layout;
mod line;
mod loose;
mod table;

pub(super) use detect::{Detection, Layouts, detect, is_row_like, is_row_under, names_its_puzzles};
pub(super) use layout::Layout;
pub(super) use line::is_comment;
