//! A column's type as a tree, with the levels by which Parquet stores nulls and lists.
//!
//! Parquet stores only the leaves. Each entry of a leaf has a *definition level*, which says how far
//! down the tree its value is not null or empty, and a *repetition level*, which says which list it
//! continues; 0 starts a row.

use std::ops::Range;

use parquet::basic::{ConvertedType, Repetition};
use parquet::errors::{ParquetError, Result};
use parquet::schema::types::Type;

use super::scalar::Scalar;

/// Deeper types are refused.
const MAX_DEPTH: usize = 40;

pub(super) struct Nesting {
    /// The definition level from which the value is not null.
    pub(super) present: i16,
    /// The leaves at or below this node, numbered in the order of the file.
    pub(super) leaves: Range<usize>,
    pub(super) content: Holds,
}

pub(super) enum Holds {
    Leaf(Scalar),
    /// A list is empty at the definition level `present`. Its second and later items have the
    /// repetition level given here. A map is a list of keys with their values.
    List(Box<Nesting>, i16),
    Struct(Vec<(String, Nesting)>),
}

/// The levels that the nodes above one have reached.
#[derive(Clone, Copy, Default)]
struct Levels {
    definition: i16,
    repetition: i16,
    depth: usize,
}

impl Nesting {
    /// The tree of a file's schema, or of one column, with its leaves numbered from 0.
    pub(super) fn new(column: &Type) -> Result<Self> {
        Self::field(column, Levels::default(), 0)
    }

    /// Whether it is lists of integers, no deeper than `depth`.
    pub(super) fn holds_integers(&self, depth: usize) -> bool {
        let Holds::List(item, _) = &self.content else { return false };
        matches!(item.content, Holds::Leaf(Scalar::Integer { .. }))
            || depth > 1 && item.holds_integers(depth - 1)
    }

    fn field(field: &Type, above: Levels, first_leaf: usize) -> Result<Self> {
        let info = field.get_basic_info();
        match info.has_repetition().then(|| info.repetition()) {
            Some(Repetition::REPEATED) if !field.is_schema() => {
                Self::list(above, |inside| Self::value(field, inside, first_leaf))
            }
            Some(Repetition::OPTIONAL) => {
                Self::value(field, Levels { definition: above.definition + 1, ..above }, first_leaf)
            }
            _ => Self::value(field, above, first_leaf),
        }
    }

    fn list(levels: Levels, item: impl FnOnce(Levels) -> Result<Self>) -> Result<Self> {
        let (definition, repetition) = (levels.definition + 1, levels.repetition + 1);
        let item = item(Levels { definition, repetition, ..levels })?;
        let leaves = item.leaves.clone();
        Ok(Self {
            present: levels.definition,
            leaves,
            content: Holds::List(item.into(), repetition),
        })
    }

    /// A field that is known to be there.
    fn value(field: &Type, levels: Levels, first_leaf: usize) -> Result<Self> {
        let (present, levels) = (levels.definition, Levels { depth: levels.depth + 1, ..levels });
        if field.is_primitive() {
            let content = Holds::Leaf(Scalar::of(field));
            return Ok(Self { present, leaves: first_leaf..first_leaf + 1, content });
        }
        if field.get_fields().is_empty() || levels.depth > MAX_DEPTH {
            let name = field.name();
            return Err(ParquetError::General(format!("{name:?} is empty, or nested too deeply")));
        }
        if let Some(entry) = list_entry(field) {
            // Early writers had no group around the item, or one with these names as the item.
            let is_item = entry.name() == "array" || entry.name().ends_with("_tuple");
            return Self::list(levels, |inside| match entry {
                Type::GroupType { fields, .. } if fields.len() == 1 && !is_item => {
                    Self::field(&fields[0], inside, first_leaf)
                }
                _ => Self::value(entry, inside, first_leaf),
            });
        }
        let (mut members, mut end) = (Vec::new(), first_leaf);
        for member in field.get_fields() {
            let node = Self::field(member, levels, end)?;
            end = node.leaves.end;
            members.push((member.name().to_owned(), node));
        }
        Ok(Self { present, leaves: first_leaf..end, content: Holds::Struct(members) })
    }
}

/// The repeated field of a group that is a list or a map.
pub(super) fn list_entry(group: &Type) -> Option<&Type> {
    use ConvertedType::{LIST, MAP, MAP_KEY_VALUE};
    let is_list = matches!(group.get_basic_info().converted_type(), LIST | MAP | MAP_KEY_VALUE);
    let [entry] = group.get_fields() else { return None };
    (is_list && is_repeated(entry)).then_some(entry)
}

pub(super) fn is_repeated(field: &Type) -> bool {
    let info = field.get_basic_info();
    info.has_repetition() && info.repetition() == Repetition::REPEATED
}
