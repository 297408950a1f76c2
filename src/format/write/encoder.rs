//! What an output format has to provide.

use std::io::{self, Write};

use tempfile::SpooledTempFile;

use super::book::Book;
use super::delimited::Style;
use super::header::Header;
use super::row::Row;
use super::schema::Schema;
use crate::board::Shape;
use crate::chores::Chores;

/// What a job has to know of an output format, and how it gets an [`Encoder`].
#[derive(Debug)]
pub(crate) struct Writer {
    pub(crate) view: View,
    /// Whether a record's own line may be copied, where a task passes records on.
    pub(crate) copies_lines: bool,
    /// Whether it can hold text that is not UTF-8.
    pub(crate) keeps_bytes: bool,
    /// Whether all its boards have one size.
    pub(crate) has_one_size: bool,
    /// Whether it looks at the inputs' fields even if the user does not ask to keep them.
    pub(crate) reads_fields: bool,
    /// Whether shards are joined end to end, so that only the first has the beginning.
    /// Otherwise each shard is a whole file.
    pub(crate) joins_shards: bool,
    /// Why a run cannot go on from a part of such a file, if it cannot.
    pub(crate) why_not_resumable: Option<&'static str>,
    /// If it can: what makes a whole file of its text up to any row.
    pub(crate) closing: &'static [u8],
    pub(crate) is_binary: bool,
    pub(crate) encoder: NewEncoder,
}

/// Fails with the reason if the format cannot hold such rows.
type NewEncoder = fn(&Setup<'_>) -> Result<Box<dyn Encoder>, String>;

impl Writer {
    /// A format whose records follow one another, with nothing after the last.
    pub(super) const fn appending(view: View, encoder: NewEncoder) -> Self {
        Self {
            view,
            copies_lines: false,
            keeps_bytes: false,
            has_one_size: false,
            reads_fields: false,
            joins_shards: true,
            why_not_resumable: None,
            closing: b"",
            is_binary: false,
            encoder,
        }
    }

    /// A format whose files are neither compressed nor joined.
    pub(crate) const fn binary(view: View, encoder: NewEncoder) -> Self {
        Self { joins_shards: false, is_binary: true, ..Self::appending(view, encoder) }
    }
}

/// How much of a row a format shows.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum View {
    /// Its [plain](Row::plain) form.
    Plain,
    /// Its cells, under one header.
    Table,
    /// Its cells with their names, so that records need not have the same fields.
    Objects,
}

pub(crate) struct Setup<'a> {
    pub(crate) schema: &'a Schema,
    pub(crate) header: &'a Header,
    /// The shape of the first grids.
    pub(crate) shape: Shape,
    pub(crate) style: Style,
    pub(crate) book: &'a Book,
    /// Whether text comes before this run's: that of the run that it resumes, or of a shard that it
    /// will be joined to.
    pub(crate) is_continued: bool,
    /// Whether the file is one of several that must agree in their types, whatever rows each gets.
    pub(crate) is_part: bool,
    /// Whether the beginning can be [corrected](Encoder::corrected_beginning).
    pub(crate) is_correctable: bool,
    /// For slow work that `append` would otherwise do on one thread.
    pub(crate) chores: &'a Chores,
}

/// What a task writes in place of records, for the formats that can do better than rows.
pub(crate) struct Report {
    pub(crate) text: String,
    /// One object, on one line.
    pub(crate) json: String,
}

/// A place for output that has to wait for the end of its file. Past a few megabytes it is a
/// temporary file.
pub(crate) fn held_back() -> SpooledTempFile {
    SpooledTempFile::new(8 << 20)
}

/// Writes one format. The workers share an encoder for `row`, and each file has one for the rest.
///
/// To refuse the rows that it has got, an encoder puts a `Refusal` inside its `io::Error`.
pub(crate) trait Encoder: Send + Sync {
    /// Adds a row to a piece. What it adds must not depend on the rows before it, since pieces end
    /// where timing puts them, and a task may drop a row afterwards.
    fn row(&self, row: &Row<'_>, piece: &mut Vec<u8>);

    /// Adds a report to a piece. False if the format would rather have the report's rows.
    fn report(&self, _: &Report, _piece: &mut Vec<u8>) -> bool {
        false
    }

    /// Writes what comes before this run's first row.
    fn begin(&mut self, _file: &mut dyn Write) -> io::Result<()> {
        Ok(())
    }

    /// Writes the next piece, which holds whole rows.
    fn append(&mut self, piece: &[u8], file: &mut dyn Write) -> io::Result<()> {
        file.write_all(piece)
    }

    /// Writes what comes after the last row.
    fn end(&mut self, _file: &mut dyn Write) -> io::Result<()> {
        Ok(())
    }

    /// What the user should know about the rows so far.
    fn warning(&self) -> Option<String> {
        None
    }

    /// What to write over the beginning of a finished file of this length, if anything.
    fn corrected_beginning(&self, _file_bytes: u64) -> Option<Vec<u8>> {
        None
    }
}
