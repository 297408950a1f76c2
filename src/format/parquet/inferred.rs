//! The type of a column that neither the task nor the input declares.

use parquet::basic::{LogicalType, Repetition, Type as Physical};
use parquet::errors::Result;
use parquet::schema::types::Type;

use crate::format::json::{Json, Kind};
use crate::format::write::packed::Datum;

/// Values that are nested deeper, and objects with more members, are written as text.
const MOST_LEVELS: usize = 16;
const MOST_MEMBERS: usize = 16;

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
    /// Objects in a list that all have the same keys, as the turns of a chat do.
    Struct(Vec<(String, Inferred)>),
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
            (Self::Unknown, Kind::Array) if depth < MOST_LEVELS => {
                Self::List(Self::Unknown.into()).holding(value, depth)
            }
            (Self::List(item), Kind::Array) => Self::List(
                value.items().fold(*item, |all, item| all.holding(item, depth + 1)).into(),
            ),
            (Self::Unknown, Kind::Object) if (1..MOST_LEVELS).contains(&depth) => {
                let keys = value
                    .members()
                    .take(MOST_MEMBERS)
                    .map(|(key, _)| String::from_utf8_lossy(&key).into());
                let members = keys.map(|key| (key, Self::Unknown)).collect();
                Self::holding_members(members, value, depth).unwrap_or(Self::Text)
            }
            (Self::Struct(members), Kind::Object) => {
                Self::holding_members(members, value, depth).unwrap_or(Self::Text)
            }
            _ => Self::Text,
        }
    }

    /// `None` unless the `object` has just these members, and each once.
    fn holding_members(
        members: Vec<(String, Self)>,
        object: Json<'_>,
        depth: usize,
    ) -> Option<Self> {
        (!members.is_empty() && object.members().count() == members.len()).then_some(())?;
        let widened = members.into_iter().map(|(name, inferred)| {
            let mut values = object.members().filter(|(key, _)| **key == *name.as_bytes());
            let (_, value) = values.next().filter(|_| values.next().is_none())?;
            Some((name.clone(), inferred.holding(value, depth + 1)))
        });
        widened.collect::<Option<_>>().map(Self::Struct)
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
            Self::Struct(members) => {
                let fields = members.iter().map(|(name, member)| Ok(member.column(name)?.into()));
                return Type::group_type_builder(name)
                    .with_repetition(Repetition::OPTIONAL)
                    .with_fields(fields.collect::<Result<_>>()?)
                    .build();
            }
        };
        let leaf = Type::primitive_type_builder(name, physical).with_logical_type(logical);
        leaf.with_repetition(Repetition::OPTIONAL).build()
    }
}
