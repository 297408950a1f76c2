//! What a binary input format provides: its rows, as JSON Lines.
//!
//! The rules for finding a puzzle among a record's fields, its flaws and its carried values are then
//! those of JSON, and the workers do the parsing. A record's line is its row, from 1.

use std::io::{self, Read};

use super::bytes::Content;
use super::error::ReadError;
use super::options::Options;
use crate::format::parquet::FieldTypes;

/// About so much text is made at once.
pub(in crate::format) const RENDERED_BYTES: usize = 1 << 17;

pub(crate) struct BinaryReader {
    pub(in crate::format) open:
        for<'a> fn(Content<'a>, &Options) -> Result<Rendered<'a>, ReadError>,
}

pub(in crate::format) trait Rows {
    /// Appends whole lines until there are [`RENDERED_BYTES`], or none after the last row.
    fn append_more(&mut self, text: &mut Vec<u8>) -> io::Result<()>;
}

/// An open file, which reads as its lines.
pub(in crate::format) struct Rendered<'a> {
    /// What the summary calls it.
    pub(super) name: &'static str,
    pub(super) types: FieldTypes,
    rows: Box<dyn Rows + 'a>,
    text: Vec<u8>,
    taken: usize,
}

impl<'a> Rendered<'a> {
    pub(in crate::format) fn json_lines(
        name: &'static str,
        rows: impl Rows + 'a,
        types: FieldTypes,
    ) -> Self {
        Self { name, types, rows: Box::new(rows), text: Vec::new(), taken: 0 }
    }
}

impl Read for Rendered<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.taken == self.text.len() {
            self.text.clear();
            self.taken = 0;
            self.rows.append_more(&mut self.text).inspect_err(|_| self.text.clear())?;
        }
        let count = (&self.text[self.taken..]).read(buffer)?;
        self.taken += count;
        Ok(count)
    }
}
