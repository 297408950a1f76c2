//! The type of each column that is written: declared by the task or the input, or else inferred.

use std::collections::HashMap;
use std::sync::Arc;

use parquet::basic::{LogicalType, Repetition, Type as Physical};
use parquet::errors::Result;
use parquet::schema::types::Type;

use super::nesting::{is_repeated, list_entry};
use crate::format::json::{Json, Kind};
use crate::format::write::packed::Datum;

/// The types that an input declares for its fields, by name. Most formats declare none.
#[derive(Clone, Default, Debug)]
pub(crate) struct FieldTypes(Arc<HashMap<String, Arc<Type>>>);

impl FieldTypes {
    pub(super) fn of(schema: &Type) -> Self {
        fn add(prefix: &str, group: &Type, types: &mut HashMap<String, Arc<Type>>) {
            for field in group.get_fields() {
                let name = format!("{prefix}{}", field.name());
                if field.is_group() && !is_repeated(field) && list_entry(field).is_none() {
                    add(&format!("{name}."), field, types);
                } else {
                    types.entry(name).or_insert(Arc::clone(field));
                }
            }
        }
        let mut types = HashMap::new();
        add("", schema, &mut types);
        Self(types.into())
    }

    /// The type of the input's `field`, for a column called `name` that may have nulls.
    pub(super) fn column(&self, field: &str, name: &str) -> Option<Result<Type>> {
        let field = self.0.get(field)?;
        let info = field.get_basic_info();
        let repetition =
            if is_repeated(field) { Repetition::REPEATED } else { Repetition::OPTIONAL };
        let logical = info.logical_type_ref().cloned();
        Some(match &**field {
            // A column of nulls alone says nothing of what other inputs will put in it.
            _ if logical == Some(LogicalType::Unknown) => return None,
            &Type::PrimitiveType { physical_type, type_length, scale, precision, .. } => {
                Type::primitive_type_builder(name, physical_type)
                    .with_repetition(repetition)
                    .with_converted_type(info.converted_type())
                    .with_logical_type(logical)
                    .with_length(type_length)
                    .with_precision(precision)
                    .with_scale(scale)
                    .build()
            }
            Type::GroupType { fields, .. } => Type::group_type_builder(name)
                .with_repetition(repetition)
                .with_converted_type(info.converted_type())
                .with_logical_type(logical)
                .with_fields(fields.clone())
                .build(),
        })
    }
}

/// Lists that are nested deeper are written as text.
const MOST_LISTS: usize = 16;

/// The narrowest type that holds some values.
#[derive(Clone, PartialEq, Debug)]
pub(super) enum Inferred {
    /// There were only nulls.
    Unknown,
    Boolean,
    Integer,
    /// Some of the integers have more digits than a float holds.
    LongInteger,
    Float,
    /// Holds anything. What is no string is written as JSON.
    Text,
    List(Box<Inferred>),
}

impl Inferred {
    pub(super) fn of<'a>(data: impl Iterator<Item = Datum<'a>>) -> Self {
        let mut inferred = Self::Unknown;
        for datum in data {
            inferred = match datum {
                Datum::Null => continue,
                Datum::Json(json) => inferred.holding(Json(json), 0),
                // JSON has no infinite numbers, so they are carried as text.
                Datum::Text(b"NaN" | b"Infinity" | b"-Infinity") if inferred == Self::Float => {
                    continue;
                }
                _ => return Self::Text,
            };
        }
        inferred
    }

    fn holding(self, value: Json<'_>, depth: usize) -> Self {
        let number = || str::from_utf8(value.0).unwrap_or_default();
        let is_whole = || !number().contains(['.', 'e', 'E']);
        let is_long = || number().parse::<i64>().is_ok_and(|whole| whole.unsigned_abs() > 1 << 53);
        match (self, value.kind()) {
            (same, Kind::Null) => same,
            (Self::Unknown | Self::Boolean, Kind::Boolean) => Self::Boolean,
            // As a float it would lose digits.
            (_, Kind::Number) if is_whole() && number().parse::<i64>().is_err() => Self::Text,
            (Self::LongInteger, Kind::Number) if is_whole() => Self::LongInteger,
            (Self::Unknown | Self::Integer, Kind::Number) if is_long() => Self::LongInteger,
            (Self::Float, Kind::Number) if is_long() => Self::Text,
            (Self::Unknown | Self::Integer, Kind::Number) if is_whole() => Self::Integer,
            (Self::Unknown | Self::Integer | Self::Float, Kind::Number) => Self::Float,
            (Self::Unknown, Kind::Array) if depth < MOST_LISTS => {
                Self::List(Self::Unknown.into()).holding(value, depth)
            }
            (Self::List(item), Kind::Array) => Self::List(
                value.items().fold(*item, |all, item| all.holding(item, depth + 1)).into(),
            ),
            _ => Self::Text,
        }
    }

    pub(super) fn column(&self, name: &str) -> Result<Type> {
        let (physical, logical) = match self {
            Self::Boolean => (Physical::BOOLEAN, None),
            Self::Integer | Self::LongInteger => (Physical::INT64, None),
            Self::Float => (Physical::DOUBLE, None),
            Self::Unknown | Self::Text => (Physical::BYTE_ARRAY, Some(LogicalType::String)),
            Self::List(item) => {
                let entry = Type::group_type_builder("list")
                    .with_repetition(Repetition::REPEATED)
                    .with_fields(vec![item.column("element")?.into()]);
                return Type::group_type_builder(name)
                    .with_repetition(Repetition::OPTIONAL)
                    .with_logical_type(Some(LogicalType::List))
                    .with_fields(vec![entry.build()?.into()])
                    .build();
            }
        };
        let leaf = Type::primitive_type_builder(name, physical).with_logical_type(logical);
        leaf.with_repetition(Repetition::OPTIONAL).build()
    }
}
