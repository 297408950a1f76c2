//! A Parquet file's rows as JSON Lines, a few at a time.

use std::io;
use std::panic::{self, AssertUnwindSafe};

use parquet::errors::{ParquetError, Result};
use parquet::file::metadata::ParquetMetaData;

use super::column_types::FieldTypes;
use super::cursor::Cursor;
use super::node::{Content, Node};
use super::pages;
use super::scalar::Scalar;
use crate::format::json_text::append_string;
use crate::format::read::{self, BinaryReader, Options, ReadError, Rendered, Rows, SharedFile};

pub(in crate::format) const READER: BinaryReader = BinaryReader { open };

/// About so many values are decoded at once.
const BATCH_VALUES: i64 = 1 << 14;

/// No row with more values, on average, could be read as a record.
const MAX_ROW_VALUES: i64 = read::MAX_RECORD_BYTES as i64;

fn open<'a>(content: read::Content<'a>, options: &Options) -> Result<Rendered<'a>, ReadError> {
    let file = content.into_seekable("a Parquet file")?;
    let (metadata, root) = guarded(|| {
        let metadata = pages::metadata(&file)?;
        let root = Node::new(metadata.file_metadata().schema())?;
        Ok((metadata, root))
    })?;
    let types = FieldTypes::of(metadata.file_metadata().schema());
    let mut columns = Vec::new();
    flatten("", root, options, &mut columns);
    let rows = ParquetRows {
        file,
        metadata,
        columns,
        next_group: 0,
        rows_left: 0,
        batch: 0,
        batch_left: 0,
        cursors: Vec::new(),
    };
    Ok(Rendered::json_lines("Parquet", rows, types))
}

/// Words a failure of the crate, which may also panic on damage that it does not expect.
fn guarded<T>(read: impl FnOnce() -> Result<T>) -> io::Result<T> {
    let cause = match panic::catch_unwind(AssertUnwindSafe(read)) {
        Ok(Ok(value)) => return Ok(value),
        Ok(Err(ParquetError::NYI(what))) => {
            return Err(io::Error::other(format!(
                "this Parquet file is of a kind that is not supported: {what}"
            )));
        }
        Ok(Err(ParquetError::General(cause) | ParquetError::EOF(cause))) => cause,
        Ok(Err(other)) => other.to_string(),
        Err(_) => "its parts contradict each other".into(),
    };
    Err(io::Error::other(format!("the Parquet file is damaged or truncated: {cause}")))
}

struct Column {
    /// Its name in JSON, and a colon.
    key: Vec<u8>,
    node: Node,
    /// Whether a list of digits may become a string, which is much faster to parse.
    may_be_string: bool,
}

/// The members of a structure are columns of their own, as nested keys of JSON are.
fn flatten(name: &str, node: Node, options: &Options, columns: &mut Vec<Column>) {
    if let Content::Struct(members) = node.content {
        let dot = if name.is_empty() { "" } else { "." };
        for (member, node) in members {
            flatten(&format!("{name}{dot}{member}"), node, options, columns);
        }
        return;
    }
    let mut key = Vec::new();
    append_string(name.as_bytes(), &mut key);
    key.push(b':');
    let is_carried = options.fields && !read::is_puzzle_name(name) && !read::is_solution_name(name);
    let may_be_string = options.symbols.is_none() && !is_carried && holds_integers(&node, 2);
    columns.push(Column { key, node, may_be_string });
}

/// Whether a node is lists of integers, no deeper than `depth`.
fn holds_integers(node: &Node, depth: usize) -> bool {
    let Content::List(item, _) = &node.content else { return false };
    matches!(item.content, Content::Leaf(Scalar::Integer { .. }))
        || depth > 1 && holds_integers(item, depth - 1)
}

struct ParquetRows {
    file: SharedFile,
    metadata: ParquetMetaData,
    columns: Vec<Column>,
    next_group: usize,
    /// In the current row group.
    rows_left: usize,
    /// The rows that are decoded at once, and those of them that are not yet text.
    batch: usize,
    batch_left: usize,
    cursors: Vec<Cursor>,
}

impl Rows for ParquetRows {
    fn append_more(&mut self, text: &mut Vec<u8>) -> io::Result<()> {
        guarded(|| {
            while self.rows_left == 0 && self.next_group < self.metadata.num_row_groups() {
                self.open_group()?;
            }
            if self.rows_left > 0 && self.batch_left == 0 {
                self.batch_left = self.batch.min(self.rows_left);
                self.cursors.iter_mut().try_for_each(|cursor| cursor.read(self.batch_left))?;
            }
            // A dictionary can make a few values into much text.
            while self.batch_left > 0 && text.len() < read::RENDERED_BYTES {
                (self.batch_left, self.rows_left) = (self.batch_left - 1, self.rows_left - 1);
                self.append_row(text)?;
            }
            Ok(())
        })
    }
}

impl ParquetRows {
    fn open_group(&mut self) -> Result<()> {
        let group = self.metadata.row_group(self.next_group);
        let values =
            group.columns().iter().map(|chunk| chunk.num_values()).fold(0, i64::saturating_add);
        let row_values = values / group.num_rows().max(1);
        if group.num_rows() < 0 || !(0..=MAX_ROW_VALUES).contains(&row_values) {
            return Err(pages::absurd("a row group"));
        }
        self.rows_left = group.num_rows() as usize;
        self.batch = (BATCH_VALUES / row_values.max(1)).clamp(1, 1024) as usize;
        self.cursors.clear();
        for chunk in group.columns().iter().filter(|_| self.rows_left > 0) {
            let pages = pages::open(&self.file, chunk, self.rows_left)?;
            self.cursors.push(Cursor::new(chunk.column_descr_ptr(), pages));
        }
        self.next_group += 1;
        Ok(())
    }

    fn append_row(&mut self, text: &mut Vec<u8>) -> Result<()> {
        let start = text.len();
        for (index, Column { key, node, may_be_string }) in self.columns.iter().enumerate() {
            text.push(if index == 0 { b'{' } else { b',' });
            text.extend_from_slice(key);
            match may_be_string.then(|| self.cursors[node.leaves.start].take_digits()).flatten() {
                Some(digits) => append_string(&digits, text),
                None => append_value(node, &mut self.cursors, start, text)?,
            }
        }
        text.extend_from_slice(b"}\n");
        Ok(())
    }
}

/// Takes one value of `node` from its leaves. `row` is where in `text` the row starts.
fn append_value(node: &Node, cursors: &mut [Cursor], row: usize, text: &mut Vec<u8>) -> Result<()> {
    let first = node.leaves.start;
    let definition = cursors[first].definition();
    let is_null = definition < node.present;
    if is_null || matches!(node.content, Content::List(..)) && definition == node.present {
        cursors[node.leaves.clone()].iter_mut().for_each(Cursor::skip);
        text.extend_from_slice(if is_null { b"null" } else { b"[]" });
        return Ok(());
    }
    match &node.content {
        Content::Leaf(scalar) => scalar.append_json(cursors[first].take()?, text),
        Content::List(item, repetition) => {
            text.push(b'[');
            append_value(item, cursors, row, text)?;
            while cursors[first].repetition() == *repetition {
                // The row is too long for a record in any case, and is not let grow further.
                text.truncate(row + read::MAX_RECORD_BYTES);
                text.push(b',');
                append_value(item, cursors, row, text)?;
            }
            text.push(b']');
        }
        Content::Struct(members) => {
            for (index, (name, member)) in members.iter().enumerate() {
                text.push(if index == 0 { b'{' } else { b',' });
                append_string(name.as_bytes(), text);
                text.push(b':');
                append_value(member, cursors, row, text)?;
            }
            text.push(b'}');
        }
    }
    Ok(())
}
