//! JSON: a record on each line, or documents of any size.

mod document;
mod recognize;
mod records;
mod series;
mod stream;

pub(crate) use document::DOCUMENT;
pub(super) use records::JsonLines;
pub(crate) use records::LINES;
