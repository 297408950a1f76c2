//! What the table of formats needs to know of a reader.

use super::bytes::Content;
use super::chunk::Table;
use super::error::ReadError;
use super::options::Options;
use crate::format::FieldTypes;

/// How a format is read.
#[derive(Clone, Copy)]
pub(in crate::format) enum Kind {
    Lines,
    Grid,
    Csv,
    JsonLines,
    Json,
    Xml,
    Binary(for<'a> fn(Content<'a>, &Options) -> Result<OpenTable<'a>, ReadError>),
}

/// What the summary calls a binary file, the types of its columns, and its rows.
pub(in crate::format) type OpenTable<'a> = (&'static str, FieldTypes, Box<dyn Table + 'a>);
