//! The types that a Parquet input declares, so that its columns can be written as they came.

use std::collections::HashMap;
use std::sync::Arc;

use parquet::basic::{LogicalType, Repetition};
use parquet::errors::Result;
use parquet::schema::types::Type;

use super::nesting::{is_repeated, list_entry};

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
