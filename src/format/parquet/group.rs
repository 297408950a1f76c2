//! Turns packed rows into the column chunks of one row group, on any thread.

use std::sync::Arc;

use bytes::Bytes;
use parquet::column::writer::{ColumnCloseResult, ColumnWriter, get_column_writer};
use parquet::data_type::{ByteArray, Int96};
use parquet::errors::{ParquetError, Result};
use parquet::file::properties::WriterProperties;
use parquet::file::writer::{SerializedPageWriter, TrackedWrite};
use parquet::schema::types::{ColumnDescPtr, SchemaDescriptor};

use super::cursor::{JULIAN_EPOCH, NANOSECONDS_IN_A_DAY};
use super::node::{Content, Node};
use super::scalar::{Scalar, Stored};
use crate::format::read::value::{self, Kind, Value};
use crate::format::write::packed::{self, Datum};

/// What the groups of one file share.
pub(super) struct Layout {
    pub(super) schema: SchemaDescriptor,
    /// A structure with a member for each column.
    pub(super) root: Node,
    pub(super) properties: Arc<WriterProperties>,
}

pub(super) type Chunk = (Bytes, ColumnCloseResult);

/// A chunk for each leaf.
pub(super) fn encode(layout: &Layout, group: &Bytes) -> Result<Vec<Chunk>> {
    let Content::Struct(columns) = &layout.root.content else { return Ok(Vec::new()) };
    let rows = packed::rows(group).count();
    let empty = |(_, node): &(_, Node)| {
        let descriptors = &layout.schema.columns()[node.leaves.clone()];
        let leaves = descriptors.iter().map(|leaf| Leaf::new(leaf, rows)).collect();
        Column { group, first_leaf: node.leaves.start, leaves }
    };
    let (mut filling, mut nodes): (Vec<_>, _) = (columns.iter().map(empty).collect(), Vec::new());
    // Row by row, since a group is larger than the cache.
    for mut row in packed::rows(group) {
        for (column, (name, node)) in filling.iter_mut().zip(columns) {
            let datum = row.take_cell();
            column.add(node, datum, &mut nodes).ok_or_else(|| mismatch(name, datum))?;
        }
    }
    let leaves = filling.into_iter().flat_map(|column| column.leaves);
    leaves.map(|leaf| leaf.write(&layout.properties)).collect()
}

fn mismatch(column: &str, datum: Datum<'_>) -> ParquetError {
    let value = match datum {
        Datum::Text(text) | Datum::Json(text) => {
            String::from_utf8_lossy(text).chars().take(60).collect()
        }
        other => format!("{other:?}"),
    };
    ParquetError::General(format!(
        "the column {column:?} got its type from the first records, and cannot hold {value:?}; \
         leave that column out, or write JSON Lines"
    ))
}

/// One column's leaves, as they fill. `None` means that a value does not fit the column's type.
struct Column<'a> {
    group: &'a Bytes,
    first_leaf: usize,
    leaves: Vec<Leaf<'a>>,
}

impl Column<'_> {
    #[inline]
    fn add(&mut self, node: &Node, datum: Datum<'_>, nodes: &mut Vec<value::Node>) -> Option<()> {
        let leaf = &mut self.leaves[0];
        match (&node.content, datum) {
            (Content::Leaf(Scalar::Text), Datum::Text(text) | Datum::Json(text)) => {
                leaf.add(0, Stored::Bytes(self.group.slice_ref(text)))
            }
            // An empty field of a table is no number.
            (_, Datum::Null) => self.add_nothing(node, 0, 0),
            (Content::Leaf(scalar), Datum::Text(b"")) if *scalar != Scalar::Bytes => {
                self.add_nothing(node, 0, 0)
            }
            (_, Datum::Integer(number)) => {
                leaf.add(0, Stored::Integer(i64::try_from(number).ok()?.into()))
            }
            (_, Datum::Float(number)) => leaf.add(0, Stored::Double(number)),
            (Content::Leaf(scalar), Datum::Text(text) | Datum::Json(text)) => {
                leaf.add_text(0, *scalar, text)
            }
            (_, Datum::Text(json) | Datum::Json(json)) => {
                value::parse(json, nodes).ok()?;
                self.add_value(node, Some(Value::new(json, nodes)), 0, 0)
            }
        }
    }

    /// `above` is the definition level that the value's parent has reached.
    fn add_value(
        &mut self,
        node: &Node,
        value: Option<Value<'_>>,
        above: i16,
        repetition: i16,
    ) -> Option<()> {
        let Some(value) = value.filter(|value| value.kind() != Kind::Null) else {
            return (above < node.present).then(|| self.add_nothing(node, above, repetition))?;
        };
        match (&node.content, value.kind()) {
            (Content::Leaf(scalar), _) => self.leaves[node.leaves.start - self.first_leaf]
                .add_text(repetition, *scalar, &value.text()),
            (Content::List(..), Kind::Array) if value.children().next().is_none() => {
                self.add_nothing(node, node.present, repetition)
            }
            (Content::List(item, later), Kind::Array) => {
                let levels = [repetition].into_iter().chain(std::iter::repeat(*later));
                let mut items = value.children().zip(levels);
                items.try_for_each(|(value, level)| {
                    self.add_value(item, Some(value), node.present + 1, level)
                })
            }
            (Content::Struct(members), Kind::Object)
                if value.members().count() == members.len() =>
            {
                members.iter().try_for_each(|(name, member)| {
                    let (_, found) =
                        value.members().find(|(key, _)| *key.text() == *name.as_bytes())?;
                    self.add_value(member, Some(found), node.present, repetition)
                })
            }
            _ => None,
        }
    }

    /// Adds a null or an empty list.
    fn add_nothing(&mut self, node: &Node, definition: i16, repetition: i16) -> Option<()> {
        for leaf in &mut self.leaves[node.leaves.start - self.first_leaf..][..node.leaves.len()] {
            leaf.definitions.push(definition);
            leaf.repetitions.push(repetition);
        }
        Some(())
    }
}

struct Leaf<'a> {
    descriptor: &'a ColumnDescPtr,
    definitions: Vec<i16>,
    repetitions: Vec<i16>,
    values: Values,
}

/// By the type that Parquet stores.
enum Values {
    Boolean(Vec<bool>),
    Int32(Vec<i32>),
    Int64(Vec<i64>),
    Int96(Vec<Int96>),
    Float(Vec<f32>),
    Double(Vec<f64>),
    Bytes(Vec<ByteArray>),
}

impl<'a> Leaf<'a> {
    fn new(descriptor: &'a ColumnDescPtr, rows: usize) -> Self {
        use parquet::basic::Type::*;
        let values = match descriptor.physical_type() {
            BOOLEAN => Values::Boolean(Vec::new()),
            INT32 => Values::Int32(Vec::new()),
            INT64 => Values::Int64(Vec::with_capacity(rows)),
            INT96 => Values::Int96(Vec::new()),
            FLOAT => Values::Float(Vec::new()),
            DOUBLE => Values::Double(Vec::new()),
            BYTE_ARRAY | FIXED_LEN_BYTE_ARRAY => Values::Bytes(Vec::with_capacity(rows)),
        };
        let (definitions, repetitions) = (Vec::with_capacity(rows), Vec::with_capacity(rows));
        Self { descriptor, definitions, repetitions, values }
    }

    fn add_text(&mut self, repetition: i16, scalar: Scalar, text: &[u8]) -> Option<()> {
        let value = match (scalar, &self.values) {
            (Scalar::Text, _) => Stored::Bytes(Bytes::copy_from_slice(text)),
            // By way of a double it might be rounded twice.
            (_, Values::Float(_)) => Stored::Float(str::from_utf8(text).ok()?.parse().ok()?),
            _ => match scalar.parse(str::from_utf8(text).ok()?)? {
                Stored::Integer(number) => Stored::Integer(number),
                Stored::Float(number) => Stored::Float(number),
                Stored::Double(number) => Stored::Double(number),
                Stored::Bytes(bytes) => Stored::Bytes(bytes.into()),
            },
        };
        self.add(repetition, value)
    }

    #[inline]
    fn add(&mut self, repetition: i16, value: Stored<Bytes>) -> Option<()> {
        self.definitions.push(self.descriptor.max_def_level());
        self.repetitions.push(repetition);
        let width = usize::try_from(self.descriptor.type_length()).ok().filter(|&width| width > 0);
        // An unsigned number is stored as the signed one with the same bits.
        match (&mut self.values, value) {
            (Values::Bytes(all), Stored::Bytes(bytes))
                if width.is_none_or(|width| width == bytes.len()) =>
            {
                all.push(bytes.into())
            }
            (Values::Bytes(all), Stored::Integer(decimal)) => {
                let sign = if decimal < 0 { 0xff } else { 0 };
                let padded =
                    std::iter::repeat_n(sign, width.unwrap_or(0)).chain(decimal.to_be_bytes());
                all.push(padded.skip(width.map_or(0, |_| 16)).collect::<Vec<u8>>().into());
            }
            (Values::Boolean(all), Stored::Integer(truth)) => all.push(truth != 0),
            (Values::Int32(all), Stored::Integer(number)) if number.abs() <= u32::MAX.into() => {
                all.push(number as i32)
            }
            (Values::Int64(all), Stored::Integer(number)) if number.abs() <= u64::MAX.into() => {
                all.push(number as i64)
            }
            (Values::Int96(all), Stored::Integer(nanoseconds)) => {
                let day = nanoseconds.div_euclid(NANOSECONDS_IN_A_DAY) + JULIAN_EPOCH;
                let time = nanoseconds.rem_euclid(NANOSECONDS_IN_A_DAY);
                all.push(vec![time as u32, (time >> 32) as u32, day.try_into().ok()?].into());
            }
            (Values::Float(all), Stored::Float(number)) => all.push(number),
            (Values::Double(all), Stored::Double(number)) => all.push(number),
            _ => return None,
        }
        Some(())
    }

    fn write(self, properties: &Arc<WriterProperties>) -> Result<Chunk> {
        use ColumnWriter::*;
        let mut chunk = TrackedWrite::new(Vec::new());
        let pages = Box::new(SerializedPageWriter::new(&mut chunk));
        let mut writer =
            get_column_writer(Arc::clone(self.descriptor), Arc::clone(properties), pages);
        let levels = (Some(&self.definitions[..]), Some(&self.repetitions[..]));
        match (&mut writer, self.values) {
            (BoolColumnWriter(to), Values::Boolean(all)) => {
                to.write_batch(&all, levels.0, levels.1)
            }
            (Int32ColumnWriter(to), Values::Int32(all)) => to.write_batch(&all, levels.0, levels.1),
            (Int64ColumnWriter(to), Values::Int64(all)) => to.write_batch(&all, levels.0, levels.1),
            (Int96ColumnWriter(to), Values::Int96(all)) => to.write_batch(&all, levels.0, levels.1),
            (FloatColumnWriter(to), Values::Float(all)) => to.write_batch(&all, levels.0, levels.1),
            (DoubleColumnWriter(to), Values::Double(all)) => {
                to.write_batch(&all, levels.0, levels.1)
            }
            (ByteArrayColumnWriter(to), Values::Bytes(all)) => {
                to.write_batch(&all, levels.0, levels.1)
            }
            (FixedLenByteArrayColumnWriter(to), Values::Bytes(all)) => {
                to.write_batch(&Vec::from_iter(all.into_iter().map(Into::into)), levels.0, levels.1)
            }
            _ => unreachable!("the writer and the values both follow the descriptor"),
        }?;
        let closed = writer.close()?;
        Ok((chunk.into_inner()?.into(), closed))
    }
}
