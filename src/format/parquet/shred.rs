//! Takes packed rows apart into a page for each leaf of the schema.

use std::sync::Arc;

use parquet::basic::Compression;
use parquet::column::page::CompressedPage;
use parquet::errors::{ParquetError, Result};
use parquet::schema::types::{ColumnDescPtr, SchemaDescriptor, Type};

use super::leaf::Leaf;
use super::nesting::{Holds, Nesting};
use super::scalar::{Scalar, Stored};
use crate::format::json::{Json, Kind};
use crate::format::write::packed::{self, Datum};

/// How a file stores its columns.
pub(super) struct Storage {
    pub(super) schema: Arc<SchemaDescriptor>,
    columns: Vec<(String, Nesting)>,
    /// The compression of each column.
    compressions: Vec<Compression>,
}

/// Some packed rows, and once they are [taken apart](Storage::shred), a page of them for each leaf.
pub(super) struct Pages {
    pub(super) packed_rows: Vec<u8>,
    pub(super) rows: i64,
    leaves: Leaves,
}

impl Pages {
    pub(super) fn iter(&self) -> impl Iterator<Item = CompressedPage> {
        self.leaves.0.iter().map(Leaf::page)
    }
}

impl Storage {
    pub(super) fn new(columns: Vec<(Arc<Type>, Compression)>) -> Result<Self> {
        let (fields, compressions) = columns.into_iter().unzip();
        let schema = Type::group_type_builder("schema").with_fields(fields).build()?;
        let Holds::Struct(columns) = Nesting::new(&schema)?.content else {
            unreachable!("a group that is no list is a structure")
        };
        Ok(Self { schema: SchemaDescriptor::new(schema.into()).into(), columns, compressions })
    }

    pub(super) fn leaves(&self) -> impl Iterator<Item = (ColumnDescPtr, Compression)> {
        let compression = |leaf| self.compressions[self.schema.get_column_root_idx(leaf)];
        (0..self.schema.num_columns())
            .map(move |leaf| (self.schema.column(leaf), compression(leaf)))
    }

    pub(super) fn empty_pages(&self) -> Pages {
        let leaves = self.schema.columns().iter().map(|leaf| Leaf::new(leaf));
        Pages { packed_rows: Vec::new(), rows: 0, leaves: Leaves(leaves.collect()) }
    }

    pub(super) fn shred(&self, pages: Pages) -> Result<Pages> {
        let Pages { packed_rows, mut leaves, .. } = pages;
        let mut rows = 0;
        for mut row in packed::rows(&packed_rows) {
            rows += 1;
            for (name, node) in &self.columns {
                let datum = row.take_cell();
                leaves.add(node, datum).ok_or_else(|| mismatch(name, datum))?;
            }
        }
        let mut snappy = snap::raw::Encoder::new();
        for (leaf, (_, compression)) in leaves.0.iter_mut().zip(self.leaves()) {
            leaf.end_page((compression == Compression::SNAPPY).then_some(&mut snappy))?;
        }
        Ok(Pages { packed_rows, rows, leaves })
    }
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

/// All the leaves, as they fill. `None` means that a value does not fit its column's type.
struct Leaves(Vec<Leaf>);

impl Leaves {
    #[inline]
    fn add(&mut self, node: &Nesting, datum: Datum<'_>) -> Option<()> {
        let leaf = &mut self.0[node.leaves.start];
        match (&node.content, datum) {
            (Holds::Leaf(Scalar::Text), Datum::Text(text) | Datum::Json(text)) => {
                leaf.add(0, Stored::Bytes(text))
            }
            // An empty field of a table is no number.
            (_, Datum::Null) => self.add_nothing(node, 0, 0),
            (Holds::Leaf(scalar), Datum::Text(b"")) if *scalar != Scalar::Bytes => {
                self.add_nothing(node, 0, 0)
            }
            (_, Datum::Integer(number)) => {
                leaf.add(0, Stored::Integer(i64::try_from(number).ok()?.into()))
            }
            (_, Datum::Float(number)) => leaf.add(0, Stored::Double(number)),
            (Holds::Leaf(scalar), Datum::Text(text) | Datum::Json(text)) => {
                leaf.add_text(0, *scalar, text)
            }
            (_, Datum::Text(json) | Datum::Json(json)) => {
                self.add_value(node, Some(Json::whole(json).ok()?), 0, 0)
            }
        }
    }

    /// `above` is the definition level that the value's parent has reached.
    fn add_value(
        &mut self,
        node: &Nesting,
        value: Option<Json<'_>>,
        above: i16,
        repetition: i16,
    ) -> Option<()> {
        let Some(value) = value.filter(|value| value.kind() != Kind::Null) else {
            return (above < node.present).then(|| self.add_nothing(node, above, repetition))?;
        };
        match (&node.content, value.kind()) {
            (Holds::Leaf(scalar), _) => {
                self.0[node.leaves.start].add_text(repetition, *scalar, &value.text())
            }
            (Holds::List(..), Kind::Array) if value.items().next().is_none() => {
                self.add_nothing(node, node.present, repetition)
            }
            (Holds::List(item, later), Kind::Array) => {
                let levels = [repetition].into_iter().chain(std::iter::repeat(*later));
                let mut items = value.items().zip(levels);
                items.try_for_each(|(value, level)| {
                    self.add_value(item, Some(value), node.present + 1, level)
                })
            }
            (Holds::Struct(members), Kind::Object) if value.members().count() == members.len() => {
                members.iter().try_for_each(|(name, member)| {
                    let (_, found) = value.members().find(|(key, _)| **key == *name.as_bytes())?;
                    self.add_value(member, Some(found), node.present, repetition)
                })
            }
            _ => None,
        }
    }

    /// Adds a null or an empty list.
    fn add_nothing(&mut self, node: &Nesting, definition: i16, repetition: i16) -> Option<()> {
        for leaf in &mut self.0[node.leaves.clone()] {
            leaf.add_levels(definition, repetition);
        }
        Some(())
    }
}
