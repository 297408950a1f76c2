//! The named values that a record holds beside its puzzle, such as an id or a rating.

use std::collections::{HashMap, HashSet};
use std::mem;

/// A value that a record holds beside its puzzle. Everything in a table of text is text.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum FieldValue<'a> {
    /// No value.
    Null,
    /// A string.
    Text(&'a str),
    /// A number, a boolean, a list or an object, as JSON on one line.
    Json(&'a str),
    /// Text that is not UTF-8, as the file has it.
    Bytes(&'a [u8]),
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct Field<'a> {
    pub(crate) name: &'a str,
    pub(crate) value: FieldValue<'a>,
}

/// A record's fields, in order. Names may repeat.
#[derive(Clone, PartialEq, Eq, Debug, Default)]
pub(crate) struct Fields {
    /// Each name and then its value, end to end, so that a record takes two allocations.
    text: String,
    spans: Vec<Span>,
    /// The names and values that are not UTF-8, by where in the text their stand-ins end.
    undecoded: Vec<(usize, Vec<u8>)>,
}

/// Where in the text a field's name and value end.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
struct Span {
    name_end: usize,
    value_end: usize,
    kind: Tag,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
enum Tag {
    Null,
    Text,
    Json,
    Bytes,
}

impl Fields {
    pub(crate) const NONE: &Self =
        &Self { text: String::new(), spans: Vec::new(), undecoded: Vec::new() };

    /// With room for `count` fields, whose names and values take `bytes`.
    pub(crate) fn with_capacity(count: usize, bytes: usize) -> Self {
        Self {
            text: String::with_capacity(bytes),
            spans: Vec::with_capacity(count),
            undecoded: Vec::new(),
        }
    }

    pub(super) fn push_null(&mut self, name: &[u8]) {
        self.push(name, Tag::Null, b"");
    }

    #[inline]
    pub(super) fn push_text(&mut self, name: &[u8], text: &[u8]) {
        self.push(name, Tag::Text, text);
    }

    #[inline]
    pub(super) fn push_json(&mut self, name: &[u8], json: &[u8]) {
        self.push(name, Tag::Json, json);
    }

    #[inline]
    fn push(&mut self, name: &[u8], kind: Tag, value: &[u8]) {
        self.append(name);
        let name_end = self.text.len();
        let kind = if self.append(value) { kind } else { Tag::Bytes };
        self.spans.push(Span { name_end, value_end: self.text.len(), kind });
    }

    /// False if the bytes are not UTF-8.
    #[inline(always)]
    fn append(&mut self, bytes: &[u8]) -> bool {
        let text = str::from_utf8(bytes);
        match text {
            Ok(text) => self.text.push_str(text),
            Err(_) => self.append_undecoded(bytes),
        }
        text.is_ok()
    }

    #[cold]
    fn append_undecoded(&mut self, bytes: &[u8]) {
        self.text.push_str(&String::from_utf8_lossy(bytes));
        self.undecoded.push((self.text.len(), bytes.into()));
    }

    /// A field's name as the file has it, if that is not UTF-8.
    pub(super) fn undecoded_name(&self, index: usize) -> Option<&[u8]> {
        self.undecoded_at(self.spans[index].name_end).filter(|_| !self.get(index).name.is_empty())
    }

    fn undecoded_at(&self, end: usize) -> Option<&[u8]> {
        let place = self.undecoded.binary_search_by_key(&end, |(end, _)| *end).ok()?;
        Some(&self.undecoded[place].1)
    }

    /// The names that any of these have, in order of appearance, with no values.
    pub(crate) fn union<'a>(all: impl IntoIterator<Item = &'a Self>) -> Self {
        let (mut union, mut known) = (Self::default(), HashSet::new());
        for fields in all {
            let mut times = HashMap::new();
            for (index, Field { name, .. }) in fields.iter().enumerate() {
                if known.insert((name, *times.entry(name).and_modify(|it| *it += 1).or_insert(1))) {
                    union.push_null(fields.undecoded_name(index).unwrap_or(name.as_bytes()));
                }
            }
        }
        union
    }

    pub(super) fn digest(&self, digest: &mut crc32fast::Hasher) {
        let mut values = Vec::new();
        self.iter().for_each(|field| match field.value {
            FieldValue::Null => values.extend(b"null"),
            FieldValue::Text(text) => super::json::append(text, &mut values),
            FieldValue::Json(json) => values.extend(json.as_bytes()),
            FieldValue::Bytes(bytes) => values.extend(bytes),
        });
        digest.update(&values);
    }

    /// Whether it has just these names, in this order.
    #[inline]
    pub(super) fn has_names(&self, names: &[String]) -> bool {
        let mut start = 0;
        let is_named = |(span, name): (&Span, &String)| {
            let own =
                &self.text.as_bytes()[mem::replace(&mut start, span.value_end)..span.name_end];
            own == name.as_bytes()
        };
        self.spans.len() == names.len() && self.spans.iter().zip(names).all(is_named)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.spans.is_empty()
    }

    #[inline]
    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = Field<'_>> + Clone {
        (0..self.spans.len()).map(|index| self.get(index))
    }

    #[inline(always)]
    pub(crate) fn get(&self, index: usize) -> Field<'_> {
        let start = index.checked_sub(1).map_or(0, |before| self.spans[before].value_end);
        let Span { name_end, value_end, kind } = self.spans[index];
        let value = match kind {
            Tag::Null => FieldValue::Null,
            Tag::Text => FieldValue::Text(&self.text[name_end..value_end]),
            Tag::Json => FieldValue::Json(&self.text[name_end..value_end]),
            Tag::Bytes => FieldValue::Bytes(self.undecoded_at(value_end).unwrap_or_default()),
        };
        Field { name: &self.text[start..name_end], value }
    }
}
