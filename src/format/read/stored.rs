//! What a binary format has to provide.

use std::io;
use std::ops::Range;
use std::sync::Arc;

use crc32fast::Hasher;

use super::row::Row;

/// A binary file, which gives its rows in order.
pub(crate) trait BinaryTable {
    /// Up to `most` more rows.
    fn next(&mut self, most: usize) -> io::Result<Option<NumberedRows>>;
}

/// The numbers count from 0.
pub(crate) type NumberedRows = (Arc<dyn StoredRows>, Range<u64>);

/// Rows that any thread can decode.
pub(crate) trait StoredRows: Send + Sync {
    /// The columns that are not `wanted` may be null.
    fn each(
        &self,
        rows: Range<u64>,
        wanted: &dyn Fn(usize) -> bool,
        visit: &mut dyn FnMut(&Row),
    ) -> io::Result<()>;

    /// The values of a column, end to end, if each is stored as a byte for each of 81 cells.
    fn bytes_of_boards(&self, _column: usize, _rows: Range<u64>) -> Option<&[u8]> {
        None
    }

    /// Adds a row as it is stored, if the format can come through a pipe.
    fn digest(&self, _row: u64, _: &mut Hasher) {}
}
