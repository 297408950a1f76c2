//! A Parquet file's rows as JSON Lines, a few at a time.

use std::io;
use std::panic::{self, AssertUnwindSafe};

use parquet::errors::{ParquetError, Result};
use parquet::file::metadata::ParquetMetaData;

use super::column::{Column, Role, flatten};
use super::column_types::FieldTypes;
use super::cursor::Cursor;
use super::node::{Content, Node};
use super::pages;
use crate::board::Shape;
use crate::format::json_text::append_string;
use crate::format::read::{self, BinaryReader, Options, ReadError, Rendered, Rows, SharedFile};

pub(in crate::format) const READER: BinaryReader = BinaryReader { open };

/// About this many values are decoded at once.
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
    let wants_more = options.fields || options.solutions || options.symbols.is_some();
    let is_chosen = options.column.is_some() || options.solution_column.is_some();
    let puzzles = columns.iter().filter(|column| column.role == Role::Puzzle).count();
    let may_narrow = puzzles == 1 && !wants_more && !is_chosen;
    let rows = ParquetRows {
        file,
        metadata,
        reading: if may_narrow { Reading::FirstRow } else { Reading::Whole },
        columns,
        next_group: 0,
        rows_left: 0,
        batch: 0,
        batch_left: 0,
        cursors: Vec::new(),
    };
    Ok(Rendered::json_lines("Parquet", rows, types))
}

/// Turns a failure of the `parquet` crate into a message. The crate may also panic on damage that
/// it does not expect.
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

/// Which columns are read. A job that wants only puzzles skips those with the role `Idle`, once the
/// first row has shown that the puzzles are in the column named for them.
#[derive(Clone, Copy, PartialEq)]
enum Reading {
    Whole,
    FirstRow,
    Narrowed,
}

struct ParquetRows {
    file: SharedFile,
    metadata: ParquetMetaData,
    columns: Vec<Column>,
    reading: Reading,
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
                for leaf in self.columns.iter().flat_map(|column| column.node.leaves.clone()) {
                    self.cursors[leaf].read(self.batch_left)?;
                }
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
        let (start, mut puzzle, mut is_puzzle_enough) = (text.len(), 0..0, true);
        for (index, Column { key, node, may_be_string, role }) in self.columns.iter().enumerate() {
            text.push(if index == 0 { b'{' } else { b',' });
            text.extend_from_slice(key);
            let value = text.len();
            if *may_be_string && let Some(digits) = self.cursors[node.leaves.start].take_digits() {
                append_string(&digits, text);
            } else {
                append_value(node, &mut self.cursors, start, text)?;
            }
            match role {
                Role::Puzzle => puzzle = value..text.len(),
                Role::Rule => is_puzzle_enough = false,
                Role::Other | Role::Idle => {
                    is_puzzle_enough &= text.len() - value < read::long_run(Shape::CLASSIC)
                }
            }
        }
        match self.reading {
            Reading::FirstRow if is_board(&text[puzzle.clone()]) => {
                self.columns.retain(|column| column.role != Role::Idle);
                self.reading = Reading::Narrowed;
            }
            Reading::FirstRow => self.reading = Reading::Whole,
            // A string by itself is parsed much faster than an object.
            Reading::Narrowed if is_puzzle_enough && is_board(&text[puzzle.clone()]) => {
                text.truncate(puzzle.end);
                text.drain(start..puzzle.start);
                text.push(b'\n');
                return Ok(());
            }
            _ => {}
        }
        text.extend_from_slice(b"}\n");
        Ok(())
    }
}

fn is_board(json: &[u8]) -> bool {
    let is_cell = |byte: &u8| byte.is_ascii_digit() | (*byte == b'.');
    let [b'"', cells @ .., b'"'] = json else { return false };
    // With no early exit this is vectorized.
    cells.len() == 81 && cells.iter().fold(true, |all, byte| all & is_cell(byte))
}

/// Takes one value of `node` from its leaves. `row` is where in `text` the row starts.
#[inline(always)]
fn append_value(node: &Node, cursors: &mut [Cursor], row: usize, text: &mut Vec<u8>) -> Result<()> {
    let cursor = &mut cursors[node.leaves.start];
    match node.content {
        Content::Leaf(scalar) if cursor.definition() >= node.present => {
            scalar.append_json(cursor.take()?, text);
            Ok(())
        }
        _ => append_compound(node, cursors, row, text),
    }
}

/// As [`append_value`], for a list, a structure or a null.
fn append_compound(
    node: &Node,
    cursors: &mut [Cursor],
    row: usize,
    text: &mut Vec<u8>,
) -> Result<()> {
    let first = node.leaves.start;
    let definition = cursors[first].definition();
    let is_null = definition < node.present;
    if is_null || matches!(node.content, Content::List(..)) && definition == node.present {
        cursors[node.leaves.clone()].iter_mut().for_each(Cursor::skip);
        text.extend_from_slice(if is_null { b"null" } else { b"[]" });
        return Ok(());
    }
    match &node.content {
        Content::Leaf(_) => unreachable!("a leaf that gets here is null"),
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
