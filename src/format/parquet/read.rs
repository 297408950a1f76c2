//! A Parquet file's rows. Each worker decodes its own, and only the columns that its job needs.

use std::io;
use std::ops::Range;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Mutex};

use parquet::errors::{ParquetError, Result};
use parquet::file::metadata::ParquetMetaData;

use super::cursor::Cursor;
use super::field_types::FieldTypes;
use super::nesting::{Holds, Nesting};
use super::pages;
use super::scalar::{Scalar, Stored};
use crate::format::json::{self, Json};
use crate::format::read::{
    self, BinaryTable, MAX_RECORD_BYTES, Names, NumberedRows, OpenTable, Options, ReadError, Row,
    SharedFile, StoredRows, Value,
};
use crate::locks::lock;

/// About this many values are decoded at once.
const BATCH_VALUES: i64 = 1 << 14;

pub(crate) fn open<'a>(
    content: read::Content<'a>,
    _: &Options,
) -> Result<OpenTable<'a>, ReadError> {
    let file = content.into_seekable("a Parquet file")?;
    let (metadata, root) = guarded(|| {
        let metadata = pages::metadata(&file)?;
        let root = Nesting::new(metadata.file_metadata().schema())?;
        Ok((metadata, root))
    })?;
    let (types, mut columns) = (FieldTypes::of(metadata.file_metadata().schema()), Vec::new());
    flatten("", root, &mut columns);
    let (names, columns): (Vec<_>, _) = columns.into_iter().unzip();
    let file = Arc::new(File { file, metadata, names: names.into(), columns });
    Ok(("Parquet", types, Box::new(Groups { file, next_group: 0, group: None, rows: 0..0 })))
}

/// The members of a structure are columns of their own, as nested keys of JSON are.
fn flatten(name: &str, node: Nesting, columns: &mut Vec<(Vec<u8>, Nesting)>) {
    let Holds::Struct(members) = node.content else { return columns.push((name.into(), node)) };
    let dot = if name.is_empty() { "" } else { "." };
    members
        .into_iter()
        .for_each(|(own, node)| flatten(&format!("{name}{dot}{own}"), node, columns));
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

struct File {
    file: SharedFile,
    metadata: ParquetMetaData,
    names: Names,
    columns: Vec<Nesting>,
}

struct Groups {
    file: Arc<File>,
    next_group: usize,
    group: Option<Arc<Group>>,
    /// Those of the group that are not yet given out.
    rows: Range<u64>,
}

struct Group {
    file: Arc<File>,
    index: usize,
    rows: Range<u64>,
    /// The rows that are decoded at once.
    batch: u64,
    /// A cursor for each leaf, as a worker has left them, and the row that they are at.
    idle: Mutex<Vec<(u64, Vec<Cursor>)>>,
}

impl BinaryTable for Groups {
    fn next(&mut self, most: usize) -> io::Result<Option<NumberedRows>> {
        while self.rows.is_empty() {
            let Some(group) = self.file.metadata.row_groups().get(self.next_group) else {
                return Ok(None);
            };
            let values =
                group.columns().iter().map(|chunk| chunk.num_values()).fold(0, i64::saturating_add);
            let row_values = values / group.num_rows().max(1);
            // No row with more values, on average, could be read as a record.
            if !(0..1 << 40).contains(&group.num_rows())
                || !(0..=MAX_RECORD_BYTES as i64).contains(&row_values)
            {
                return guarded(|| Err(pages::absurd("a row group")));
            }
            self.rows = self.rows.end..self.rows.end + group.num_rows() as u64;
            let (file, index, rows) = (Arc::clone(&self.file), self.next_group, self.rows.clone());
            let batch = (BATCH_VALUES / row_values.max(1)).clamp(1, 1024) as u64;
            self.group = Some(Arc::new(Group { file, index, rows, batch, idle: Mutex::default() }));
            self.next_group += 1;
        }
        let rows = self.rows.start..self.rows.end.min(self.rows.start + most as u64);
        self.rows.start = rows.end;
        Ok(self.group.clone().map(|group| (group as Arc<dyn StoredRows>, rows)))
    }
}

impl StoredRows for Group {
    fn each(
        &self,
        rows: Range<u64>,
        wanted: &dyn Fn(usize) -> bool,
        visit: &mut dyn FnMut(&Row),
    ) -> io::Result<()> {
        let columns = self.file.columns.iter().enumerate();
        let columns: Vec<_> = columns.map(|(at, node)| wanted(at).then_some(node)).collect();
        let leaves = || columns.iter().flatten().flat_map(|node| node.leaves.clone());
        let (mut row, mut text) = (Row::named(Arc::clone(&self.file.names)), Vec::new());
        guarded(|| {
            let (at, mut cursors) = self.cursors_before(rows.start)?;
            leaves().try_for_each(|leaf| cursors[leaf].pass((rows.start - at) as usize))?;
            for first in rows.clone().step_by(self.batch as usize) {
                let batch = first..rows.end.min(first + self.batch);
                leaves().try_for_each(|leaf| cursors[leaf].read((batch.end - first) as usize))?;
                for number in batch {
                    row.begin(number + 1);
                    for column in &columns {
                        match column {
                            Some(node) => push(node, &mut cursors, &mut text, &mut row)?,
                            None => row.push(Value::Null),
                        }
                    }
                    row.check_size();
                    visit(&row);
                }
            }
            lock(&self.idle).push((rows.end, cursors));
            Ok(())
        })
    }
}

impl Group {
    /// The cursors that have least far to go to `row`. Whole pages are passed without unpacking them.
    fn cursors_before(&self, row: u64) -> Result<(u64, Vec<Cursor>)> {
        let mut idle = lock(&self.idle);
        if let Some(nearest) =
            (0..idle.len()).filter(|&at| idle[at].0 <= row).max_by_key(|&at| idle[at].0)
        {
            return Ok(idle.swap_remove(nearest));
        }
        drop(idle);
        let (File { file, metadata, .. }, rows) =
            (&*self.file, (self.rows.end - self.rows.start) as usize);
        let chunks = metadata.row_group(self.index).columns().iter();
        let cursors =
            chunks.map(|it| Ok(Cursor::new(it.column_descr_ptr(), pages::open(file, it, rows)?)));
        Ok((self.rows.start, cursors.collect::<Result<_>>()?))
    }
}

/// Takes one value of `node` from its leaves. What is neither a string nor a list of small numbers
/// becomes JSON, in `text`.
#[inline(always)]
fn push(node: &Nesting, cursors: &mut [Cursor], text: &mut Vec<u8>, row: &mut Row) -> Result<()> {
    let cursor = &mut cursors[node.leaves.start];
    text.clear();
    match &node.content {
        Holds::Leaf(Scalar::Text) if cursor.definition() >= node.present => match cursor.take()? {
            Stored::Bytes(string) => row.push(Value::Text(string)),
            _ => row.push(Value::Null),
        },
        _ => match node.holds_integers(2).then(|| cursor.take_numbers(text)).flatten() {
            Some(width) => row.push(Value::Numbers(text, width)),
            None => {
                text.clear();
                append_json(node, cursors, text)?;
                row.push(Value::of_json(Json(text)));
            }
        },
    }
    Ok(())
}

fn append_json(node: &Nesting, cursors: &mut [Cursor], text: &mut Vec<u8>) -> Result<()> {
    let first = node.leaves.start;
    let definition = cursors[first].definition();
    let is_null = definition < node.present;
    if is_null || matches!(node.content, Holds::List(..)) && definition == node.present {
        cursors[node.leaves.clone()].iter_mut().for_each(Cursor::skip);
        text.extend_from_slice(if is_null { b"null" } else { b"[]" });
        return Ok(());
    }
    match &node.content {
        Holds::Leaf(scalar) => scalar.append_json(cursors[first].take()?, text),
        Holds::List(item, repetition) => {
            text.push(b'[');
            append_json(item, cursors, text)?;
            while cursors[first].repetition() == *repetition {
                // The row is too long for a record in any case, and is not let grow further.
                text.truncate(MAX_RECORD_BYTES + 1);
                text.push(b',');
                append_json(item, cursors, text)?;
            }
            text.push(b']');
        }
        Holds::Struct(members) => {
            for (index, (name, member)) in members.iter().enumerate() {
                text.push(if index == 0 { b'{' } else { b',' });
                json::append(name, text);
                text.push(b':');
                append_json(member, cursors, text)?;
            }
            text.push(b'}');
        }
    }
    Ok(())
}
