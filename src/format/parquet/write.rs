//! The Parquet encoder: gathers rows into groups, which any thread may then encode.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::mem;
use std::sync::{Arc, Mutex, PoisonError};

use bytes::Bytes;
use parquet::basic::Compression;
use parquet::errors::{ParquetError, Result};
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::types::{SchemaDescriptor, Type};

use super::column_types::{FieldTypes, Inferred};
use super::group::{self, Chunk, Layout};
use super::node::Node;
use crate::chores::{Chore, Chores};
use crate::format::write::{Encoder, Encoding, Kind, Row, Setup, Shape, packed};

pub(in crate::format) const ENCODING: Encoding = Encoding {
    why_not_resumable: Some("its index is written last; shards make shorter jobs"),
    ..Encoding::binary(Shape::Table, |setup| Ok(Box::new(Parquet::new(setup))))
};

/// A row group ends with the row that brings it to this size, whatever the pieces were. That is
/// some 35,000 puzzles with their solutions.
const GROUP_BYTES: usize = 8 << 20;

/// The most groups that wait for other threads.
const MOST_WAITING: usize = 16;

struct Parquet {
    /// Each one's name and kind, and the name of the input's field that it carries.
    columns: Vec<(String, Kind, Option<String>)>,
    field_types: FieldTypes,
    is_part: bool,
    chores: Chores,
    /// The packed rows of the next group.
    rows: Vec<u8>,
    /// From the first group on. Only `&mut self` reaches it, but an encoder has to be `Sync`.
    file: Mutex<Option<OpenFile>>,
}

struct OpenFile {
    layout: Arc<Layout>,
    /// Writes into a buffer, which is emptied after each group.
    writer: SerializedFileWriter<Vec<u8>>,
    groups: VecDeque<Chore<Result<Vec<Chunk>>>>,
}

impl Encoder for Parquet {
    fn row(&self, row: &Row<'_>, piece: &mut Vec<u8>) {
        packed::pack(row, piece);
    }

    fn append(&mut self, mut piece: &[u8], out: &mut dyn Write) -> io::Result<()> {
        while self.rows.len() + piece.len() >= GROUP_BYTES {
            let room = GROUP_BYTES - self.rows.len();
            let mut end = 0;
            for row in packed::rows(piece) {
                end += row.size();
                if end >= room {
                    break;
                }
            }
            let (last_rows, rest) = piece.split_at(end);
            self.rows.extend_from_slice(last_rows);
            let waiting = self.chores.enough().min(MOST_WAITING);
            self.close_group().and_then(|file| file.write_groups(waiting, out)).map_err(worded)?;
            piece = rest;
        }
        self.rows.extend_from_slice(piece);
        Ok(())
    }

    fn end(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let file = self.close_group().map_err(worded)?;
        file.write_groups(0, out).and_then(|()| file.writer.finish()).map_err(worded)?;
        file.drain(out)
    }
}

impl Parquet {
    fn new(setup: &Setup<'_>) -> Self {
        let column = |(name, kind, field): (&str, Kind, Option<&str>)| {
            (name.into(), kind, field.map(Into::into))
        };
        Self {
            columns: setup.header.columns().map(column).collect(),
            field_types: setup.header.field_types.clone(),
            is_part: setup.is_part,
            chores: setup.chores.clone(),
            rows: Vec::new(),
            file: Mutex::default(),
        }
    }

    /// Hands the rows so far to the other threads.
    fn close_group(&mut self) -> Result<&mut OpenFile> {
        let rows =
            Bytes::from(mem::replace(&mut self.rows, Vec::with_capacity(GROUP_BYTES + (1 << 12))));
        let opened = self.file.get_mut().unwrap_or_else(PoisonError::into_inner).take();
        let mut file = opened.map_or_else(|| self.open(&rows), Ok)?;
        if !rows.is_empty() {
            let layout = Arc::clone(&file.layout);
            file.groups.push_back(self.chores.add(move || group::encode(&layout, &rows)));
        }
        Ok(self.file.get_mut().unwrap_or_else(PoisonError::into_inner).insert(file))
    }

    /// Settles the types, which the `first_group` decides for the fields that declare none.
    fn open(&self, first_group: &[u8]) -> Result<OpenFile> {
        let mut rows: Vec<_> = packed::rows(first_group).collect();
        let mut properties = WriterProperties::builder().set_compression(Compression::SNAPPY);
        let mut fields = Vec::new();
        for (name, kind, field) in &self.columns {
            let data: Vec<_> = rows.iter_mut().map(|row| row.take_cell()).collect();
            let declared = field.as_ref().and_then(|field| self.field_types.column(field, name));
            let inferred = || match kind {
                Kind::Integer => Inferred::Integer,
                Kind::Boolean => Inferred::Boolean,
                Kind::Rating => Inferred::Float,
                Kind::Board | Kind::Text | Kind::Json => Inferred::Text,
                Kind::Words => Inferred::List(Inferred::Text.into()),
                Kind::Carried if self.is_part => Inferred::Text,
                Kind::Carried => Inferred::of(data.into_iter()),
            };
            fields.push(declared.unwrap_or_else(|| inferred().column(name))?.into());
            if matches!(kind, Kind::Board | Kind::Json) {
                // These never repeat, and nobody asks for a range of them.
                properties = properties
                    .set_column_dictionary_enabled(name.as_str().into(), false)
                    .set_column_statistics_enabled(name.as_str().into(), EnabledStatistics::None);
            }
            if matches!(kind, Kind::Board) {
                // Snappy would save a third of the bytes, and take longer than solving does.
                properties = properties
                    .set_column_compression(name.as_str().into(), Compression::UNCOMPRESSED);
            }
        }
        let schema = Arc::new(Type::group_type_builder("schema").with_fields(fields).build()?);
        let properties = Arc::new(properties.build());
        let writer =
            SerializedFileWriter::new(Vec::new(), Arc::clone(&schema), Arc::clone(&properties))?;
        let layout =
            Layout { root: Node::new(&schema)?, schema: SchemaDescriptor::new(schema), properties };
        Ok(OpenFile { layout: layout.into(), writer, groups: VecDeque::new() })
    }
}

impl OpenFile {
    /// Writes the groups that are done, and others until only so many are `waiting`.
    fn write_groups(&mut self, waiting: usize, out: &mut dyn Write) -> Result<()> {
        while self.groups.len() > waiting || self.groups.front().is_some_and(Chore::is_done) {
            let Some(chore) = self.groups.pop_front() else { break };
            // What is kept of a failed job must have no gap.
            let chunks = chore.finish().inspect_err(|_| self.groups.clear())?;
            let mut group = self.writer.next_row_group()?;
            chunks
                .into_iter()
                .try_for_each(|(bytes, closed)| group.append_column(&bytes, closed))?;
            group.close()?;
            self.drain(out)?;
        }
        Ok(())
    }

    fn drain(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let written = out.write_all(self.writer.inner());
        self.writer.inner_mut().clear();
        written
    }
}

/// A failed write comes back as it was, so that a closed pipe is still known for one.
fn worded(error: ParquetError) -> io::Error {
    match error {
        ParquetError::External(cause) => cause.downcast().map_or_else(io::Error::other, |io| *io),
        ParquetError::General(reason) => io::Error::other(reason),
        other => io::Error::other(other),
    }
}
