//! What a binary input format provides: its rows, as JSON values.
//!
//! The rules for finding a puzzle among a record's fields, its flaws and its carried values are then
//! those of JSON, and the workers do the parsing. A record's line is its row, from 1.

use std::fmt::Debug;
use std::io::{self, Read};
use std::sync::Arc;

use super::bytes::Content;
use super::error::ReadError;
use super::options::Options;
use crate::board::{Grid, Shape};
use crate::format::parquet::FieldTypes;

/// About this many bytes of text are made at once.
pub(in crate::format) const RENDERED_BYTES: usize = 1 << 17;

pub(crate) struct BinaryReader {
    pub(in crate::format) open:
        for<'a> fn(Content<'a>, &Options) -> Result<Rendered<'a>, ReadError>,
}

pub(in crate::format) trait Rows {
    /// Appends whole lines until there are [`RENDERED_BYTES`], or none after the last row.
    fn append_more(&mut self, text: &mut Vec<u8>) -> io::Result<()>;
}

/// The type of rows that all have one size. They go to the workers as they are stored, and become
/// JSON there only if they are no plain boards.
pub(in crate::format) trait StoredRow: Debug + Send + Sync {
    fn bytes(&self) -> usize;

    /// The row as a grid of this shape, if it is one and holds only whole numbers.
    fn grid(&self, row: &[u8], shape: Shape) -> Option<Grid>;

    fn append_json(&self, row: &[u8], text: &mut Vec<u8>);
}

/// An open file.
pub(in crate::format) struct Rendered<'a> {
    /// What the summary calls it.
    pub(super) name: &'static str,
    pub(super) types: FieldTypes,
    /// Its rows: as they are stored if their type is given, and otherwise as JSON Lines.
    pub(super) rows: Box<dyn Read + 'a>,
    pub(super) row_type: Option<Arc<dyn StoredRow>>,
}

impl<'a> Rendered<'a> {
    pub(in crate::format) fn json_lines(
        name: &'static str,
        rows: impl Rows + 'a,
        types: FieldTypes,
    ) -> Self {
        let rows = Box::new(RowsAsText { rows, text: Vec::new(), taken: 0 });
        Self { name, types, rows, row_type: None }
    }

    pub(in crate::format) fn stored(
        name: &'static str,
        row_type: impl StoredRow + 'static,
        rows: impl Read + 'a,
    ) -> Self {
        let types = FieldTypes::default();
        Self { name, types, rows: Box::new(rows), row_type: Some(Arc::new(row_type)) }
    }
}

struct RowsAsText<R> {
    rows: R,
    text: Vec<u8>,
    taken: usize,
}

impl<R: Rows> Read for RowsAsText<R> {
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
