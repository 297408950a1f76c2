//! The Parquet encoder: settles the types of the columns, and cuts the rows into pages.

use std::io::{self, Write};
use std::sync::Mutex;

use parquet::basic::Compression;
use parquet::errors::{ParquetError, Result};
use parquet::schema::types::Type;

use super::field_types::FieldTypes;
use super::file::{GROUP_BYTES, OpenFile};
use super::inferred::Inferred;
use super::shred::Storage;
use crate::chores::Chores;
use crate::format::write::{ColumnType, Encoder, Row, Setup, View, Writer, packed};
use crate::locks::unpoisoned;

pub(crate) const WRITER: Writer = Writer {
    why_not_resumable: Some("its index is written last; shards make shorter jobs"),
    ..Writer::binary(View::Table, |setup| Ok(Box::new(Parquet::new(setup))))
};

struct Parquet {
    columns: Vec<Column>,
    field_types: FieldTypes,
    chores: Chores,
    /// The packed rows that are in no page yet. Pages end where their size says, whatever the
    /// pieces were.
    rows: Vec<u8>,
    /// Once the types are settled. Only `&mut self` reaches it, but an encoder has to be `Sync`.
    file: Mutex<Option<OpenFile>>,
}

struct Column {
    name: String,
    kind: ColumnType,
    /// The name of the input's field that it carries.
    field: Option<String>,
}

impl Encoder for Parquet {
    fn row(&self, row: &Row<'_>, piece: &mut Vec<u8>) {
        row.pack(piece);
    }

    fn append(&mut self, piece: &[u8], out: &mut dyn Write) -> io::Result<()> {
        self.rows.extend_from_slice(piece);
        let is_open = self.file.get_mut().is_ok_and(|file| file.is_some());
        let needs_sample = !is_open && self.columns.iter().any(|column| self.is_inferred(column));
        if needs_sample && self.rows.len() < GROUP_BYTES {
            return Ok(());
        }
        self.write_pages(false, out).map_err(worded)
    }

    fn end(&mut self, out: &mut dyn Write) -> io::Result<()> {
        self.write_pages(true, out).map_err(worded)
    }
}

impl Parquet {
    fn new(setup: &Setup<'_>) -> Self {
        let column = |(name, kind, field): (&str, ColumnType, Option<&str>)| Column {
            name: name.into(),
            // The parts of a data set must agree in their types, whatever rows each gets.
            kind: if kind == ColumnType::Carried && setup.is_part {
                ColumnType::Text
            } else {
                kind
            },
            field: field.map(Into::into),
        };
        Self {
            columns: setup.header.columns().map(column).collect(),
            field_types: setup.header.field_types.clone(),
            chores: setup.chores.clone(),
            rows: Vec::new(),
            file: Mutex::default(),
        }
    }

    /// Whether the column gets its type from its first values.
    fn is_inferred(&self, column: &Column) -> bool {
        column.kind == ColumnType::Carried && self.declared(column).is_none()
    }

    fn declared(&self, column: &Column) -> Option<Result<Type>> {
        self.field_types.column(column.field.as_ref()?, &column.name)
    }

    /// Hands over the rows that fill pages, and with `is_last` the others too.
    fn write_pages(&mut self, is_last: bool, out: &mut dyn Write) -> Result<()> {
        let opened = unpoisoned(self.file.get_mut()).take();
        let open = || OpenFile::new(self.layout()?, self.chores.clone(), out);
        let file = opened.map_or_else(open, Ok)?;
        let file = unpoisoned(self.file.get_mut()).insert(file);
        // If this fails, the rows after the failure are dropped with the buffer.
        let mut rows = std::mem::take(&mut self.rows);
        let mut rest = &rows[..];
        while rest.len() >= file.page_bytes() || is_last && !rest.is_empty() {
            let front = packed::first_rows(rest, file.page_bytes());
            file.add(front, out)?;
            rest = &rest[front.len()..];
        }
        rows.drain(..rows.len() - rest.len());
        self.rows = rows;
        if is_last { file.finish(out) } else { Ok(()) }
    }

    /// Settles the types. The first group's rows decide for the fields that declare none.
    fn layout(&self) -> Result<Storage> {
        let mut rows: Vec<_> = packed::rows(packed::first_rows(&self.rows, GROUP_BYTES)).collect();
        let typed = self.columns.iter().map(|column| {
            let data: Vec<_> = rows.iter_mut().map(|row| row.take_cell()).collect();
            let inferred = || match column.kind {
                ColumnType::Integer => Inferred::Integer,
                ColumnType::Boolean => Inferred::Boolean,
                ColumnType::Float => Inferred::Float,
                ColumnType::Board | ColumnType::Text | ColumnType::Json => Inferred::Text,
                ColumnType::Words => Inferred::List(Inferred::Text.into()),
                ColumnType::Carried => Inferred::of(data.into_iter()),
            };
            let field = self.declared(column).unwrap_or_else(|| inferred().column(&column.name))?;
            // Snappy would save a third of a board's bytes, and take longer than solving does.
            let is_board = column.kind == ColumnType::Board;
            Ok((
                field.into(),
                if is_board { Compression::UNCOMPRESSED } else { Compression::SNAPPY },
            ))
        });
        Storage::new(typed.collect::<Result<_>>()?)
    }
}

/// Keeps the original error of a failed write, so that a closed pipe can still be recognized.
fn worded(error: ParquetError) -> io::Error {
    match error {
        ParquetError::External(cause) => cause.downcast().map_or_else(io::Error::other, |io| *io),
        ParquetError::General(reason) => io::Error::other(reason),
        other => io::Error::other(other),
    }
}
