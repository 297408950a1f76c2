//! The columns of one output: the task's own, the input's fields, and the user's choice of them.

use std::collections::{HashMap, HashSet};

use super::cell::ColumnType;
use super::choice::{Columns, Wanted};
use super::facet::{Facet, Facets};
use super::schema::Schema;
use crate::error::Refusal;
use crate::format::{FieldTypes, FieldValue, Fields};

/// The columns of an output, settled by its first records.
#[derive(Debug)]
pub(crate) struct Header {
    pub(super) columns: Vec<Heading>,
    /// A bit for each of the task's first eight columns that it starts with, in their own order.
    pub(super) leading: u8,
    /// The names of the first records' fields.
    fields: Vec<String>,
    /// For each of those names, its positions among them.
    positions: HashMap<String, Vec<usize>>,
    /// Whether the user chose the columns.
    pub(crate) is_chosen: bool,
    /// Those that a reader will find in it.
    pub(super) facets: Facets,
    /// Those that the first input declares.
    pub(crate) field_types: FieldTypes,
}

#[derive(Clone, Debug)]
pub(super) struct Heading {
    pub(super) name: String,
    /// The name in quotes and then a colon, made once for all the rows of JSON.
    pub(super) json_key: String,
    pub(super) kind: ColumnType,
    pub(super) origin: Origin,
    /// The name as the input has it, if that is not UTF-8.
    pub(super) undecoded: Option<Vec<u8>>,
}

impl Heading {
    fn new(name: String, kind: ColumnType, origin: Origin) -> Self {
        let json_key = format!("{}:", serde_json::Value::from(name.as_str()));
        Self { name, json_key, kind, origin, undecoded: None }
    }
}

/// Where a column's cells come from.
#[derive(Clone, Debug)]
pub(super) enum Origin {
    /// The task's column with this index.
    Own(usize),
    /// The field that has this position in the first record.
    Field(usize),
    Constant(String),
    /// The row's puzzle.
    Facet(Facet),
}

impl Header {
    /// The default columns, and one for each field.
    pub(crate) fn new(schema: &Schema, fields: &Fields, wanted: Facets) -> Self {
        let mut columns: Vec<Heading> = own_columns(schema, true).collect();
        let has_field = |facet: Facet| fields.iter().any(|field| field.name == facet.name());
        let is_needed = |facet: &Facet| {
            wanted.has(*facet)
                && match facet {
                    Facet::Boxes => columns.iter().any(|own| own.kind == ColumnType::Board),
                    Facet::Names if wanted.has(Facet::Object) && has_field(Facet::Names) => false,
                    _ => columns.iter().any(|own| own.name == "puzzle"),
                }
        };
        let needed = Vec::from_iter(Facet::ALL.into_iter().filter(is_needed));
        let facets = needed.iter().fold(Facets::default(), |all, &facet| all.with(facet, true));
        columns.extend(needed.into_iter().map(facet_column));
        let mut taken: HashSet<String> = columns.iter().map(|own| own.name.clone()).collect();
        let mut positions: HashMap<String, Vec<usize>> = HashMap::new();
        for (position, field) in fields.iter().enumerate() {
            if schema.outdated_fields.iter().any(|name| name.eq_ignore_ascii_case(field.name)) {
                taken.insert(field.name.into());
            }
            let name = free_name(field.name, position + 1, &taken);
            taken.insert(name.clone());
            let undecoded = fields.undecoded_name(position).map(Vec::from);
            columns.push(Heading {
                undecoded,
                ..Heading::new(name, ColumnType::Carried, Origin::Field(position))
            });
            positions.entry(field.name.into()).or_default().push(position);
        }
        let fields = fields.iter().map(|field| field.name.into()).collect();
        Self {
            leading: leading(&columns),
            columns,
            fields,
            positions,
            is_chosen: false,
            facets,
            field_types: FieldTypes::default(),
        }
    }

    /// The chosen columns, and no other but the boxes, where boards cannot state them in a prefix.
    pub(crate) fn choose(
        self,
        choice: &Columns,
        schema: &Schema,
        is_of_arrays: bool,
    ) -> Result<Self, Refusal> {
        let has_puzzle =
            self.columns.iter().any(|own| own.name == "puzzle" && own.kind == ColumnType::Board);
        // Fields go before optional columns, so that a new one changes no existing command line.
        let offered: Vec<Heading> = self
            .columns
            .into_iter()
            .chain(own_columns(schema, false))
            .chain(
                Facet::ALL
                    .into_iter()
                    .filter(|&it| !self.facets.has(it) && (it == Facet::Boxes || has_puzzle))
                    .map(facet_column),
            )
            .collect();
        let by_name: HashMap<&str, &Heading> =
            offered.iter().rev().map(|heading| (&*heading.name, heading)).collect();
        let find = |(name, content): &(String, Wanted)| {
            let (kind, origin) = match content {
                Wanted::Text(text) => (ColumnType::Text, Origin::Constant(text.clone())),
                Wanted::Column(wanted) => {
                    let found = by_name.get(&**wanted).ok_or_else(|| Refusal::UnknownColumn {
                        name: wanted.clone(),
                        offered: offered.iter().map(|heading| heading.name.clone()).collect(),
                    })?;
                    (found.kind, found.origin.clone())
                }
            };
            Ok(Heading::new(name.clone(), kind, origin))
        };
        let mut columns: Vec<_> = choice.0.iter().map(find).collect::<Result<_, _>>()?;

        if is_of_arrays
            && self.facets.has(Facet::Boxes)
            && columns.iter().any(|heading| heading.kind == ColumnType::Board)
            && columns.iter().all(|heading| heading.name != Facet::Boxes.name())
        {
            columns.push(facet_column(Facet::Boxes));
        }
        let facets = columns.iter().fold(Facets::default(), |all, heading| match heading.origin {
            Origin::Facet(facet) if heading.name == facet.name() => all.with(facet, true),
            _ => all,
        });
        Ok(Self { leading: leading(&columns), columns, facets, is_chosen: true, ..self })
    }

    /// Each column's name and kind, and the name of the field that it carries, if it does.
    pub(crate) fn columns(&self) -> impl Iterator<Item = (&str, ColumnType, Option<&str>)> {
        self.columns.iter().map(|Heading { name, kind, origin, .. }| match origin {
            Origin::Field(position) => (&**name, *kind, Some(&*self.fields[*position])),
            _ => (&**name, *kind, None),
        })
    }

    /// The bytes that each record or row may take however short its own text is: names and constants.
    pub(crate) fn fixed_bytes(&self) -> usize {
        let column = |heading: &Heading| match &heading.origin {
            Origin::Constant(text) => heading.name.len() + text.len(),
            _ => heading.name.len(),
        };
        self.columns.iter().map(column).chain(self.fields.iter().map(String::len)).sum()
    }

    /// Whether these are the first record's fields, in the same order.
    #[inline]
    pub(super) fn is_regular(&self, fields: &Fields) -> bool {
        fields.has_names(&self.fields)
    }

    /// For each field of the first record, where `fields` has it. Names may repeat, and then go in
    /// order. The flag says whether the record fits: none of its values lacks a column or, if the
    /// columns were chosen, no column lacks its value.
    pub(super) fn locate(&self, fields: &Fields) -> (Vec<Option<usize>>, bool) {
        let (mut places, mut is_all_placed) = (vec![None; self.fields.len()], true);
        let mut unused = HashMap::new();
        for (place, field) in fields.iter().enumerate() {
            let all = || self.positions.get(field.name).into_iter().flatten();
            match unused.entry(field.name).or_insert_with(all).next() {
                Some(&position) => places[position] = Some(place),
                None => {
                    is_all_placed &= matches!(field.value, FieldValue::Null | FieldValue::Text(""))
                }
            }
        }
        let is_filled = |heading: &Heading| match heading.origin {
            Origin::Field(position) => places[position].is_some(),
            _ => true,
        };
        let fits = if self.is_chosen { self.columns.iter().all(is_filled) } else { is_all_placed };
        (places, fits)
    }
}

fn leading(columns: &[Heading]) -> u8 {
    let mut bits = 0;
    for heading in columns {
        match heading.origin {
            Origin::Own(index @ ..8) if bits >> index == 0 => bits |= 1 << index,
            _ => break,
        }
    }
    bits
}

fn facet_column(facet: Facet) -> Heading {
    Heading::new(facet.name().into(), facet.kind(), Origin::Facet(facet))
}

fn own_columns(schema: &Schema, are_default: bool) -> impl Iterator<Item = Heading> {
    let columns = schema.columns.iter().enumerate();
    columns
        .filter(move |(_, column)| column.is_default == are_default)
        .map(|(index, column)| Heading::new(column.name.into(), column.kind, Origin::Own(index)))
}

/// `name`, or else `input_name`, or else that with the field's number or a later one after it.
fn free_name(name: &str, number: usize, taken: &HashSet<String>) -> String {
    let mut choice = name.to_owned();
    for attempt in 0.. {
        choice = match attempt {
            _ if !taken.contains(&choice) => break,
            0 => format!("input_{name}"),
            _ => format!("input_{name}_{}", number + attempt - 1),
        };
    }
    choice
}
