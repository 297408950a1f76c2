//! The named values that a record holds beside its puzzle, such as an id or a rating.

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
}

/// Where in the text a field's name and value end.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
struct Span {
    name_end: usize,
    value_end: usize,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
enum Kind {
    Null,
    Text,
    Json,
}

impl Fields {
    pub(crate) const NONE: &Self = &Self { text: String::new(), spans: Vec::new() };

    /// With room for `count` fields, whose names and values take `bytes`.
    pub(crate) fn with_capacity(count: usize, bytes: usize) -> Self {
        Self { text: String::with_capacity(bytes), spans: Vec::with_capacity(count) }
    }

    #[inline]
    pub(crate) fn push(&mut self, name: &str, value: FieldValue<'_>) {
        let (kind, text) = match value {
            FieldValue::Null => (Kind::Null, ""),
            FieldValue::Text(text) => (Kind::Text, text),
            FieldValue::Json(json) => (Kind::Json, json),
        };
        let name_end = self.text.len() + name.len();
        self.text.push_str(name);
        self.text.push_str(text);
        self.spans.push(Span { name_end, value_end: self.text.len(), kind });
    }

    /// The bytes of all names and values.
    pub(crate) fn size(&self) -> usize {
        self.text.len()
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
            Kind::Null => FieldValue::Null,
            Kind::Text => FieldValue::Text(&self.text[name_end..value_end]),
            Kind::Json => FieldValue::Json(&self.text[name_end..value_end]),
        };
        Field { name: &self.text[start..name_end], value }
    }
}
