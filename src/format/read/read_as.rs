//! What the table of formats needs to know of a reader.

use super::bytes::Content;
use super::error::ReadError;
use super::options::Options;
use super::stored::BinaryTable;
use crate::format::FieldTypes;

/// How a format is read.
#[derive(Clone, Copy)]
pub(crate) enum ReadAs {
    Lines,
    Grid,
    Csv,
    JsonLines,
    Json,
    Xml,
    Binary(for<'a> fn(Content<'a>, &Options) -> Result<OpenTable<'a>, ReadError>),
}

/// What the summary calls a binary file, the types of its columns, and its rows.
pub(crate) type OpenTable<'a> = (&'static str, FieldTypes, Box<dyn BinaryTable + 'a>);
