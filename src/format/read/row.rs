//! What every syntax gives: rows of named values.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use crate::format::json::{self, Json, Kind};
use crate::format::{Fields, Flaw};

/// The names of a row's values. One that has none, or an empty one, goes by its position.
pub(crate) type Names = Arc<[Vec<u8>]>;

/// An object under a longer name than this is one value, so that names stay short.
const MAX_PATH: usize = 256;

#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) enum Value<'a> {
    Null,
    Text(&'a [u8]),
    Json(Json<'a>),
    /// Numbers up to 255, in one list or, with a width above 0, in lists of that length.
    Numbers(&'a [u8], u8),
}

impl<'a> Value<'a> {
    #[inline]
    pub(crate) fn of_json(value: Json<'a>) -> Self {
        match value.0 {
            [b'"', inner @ .., b'"'] if memchr::memchr(b'\\', inner).is_none() => Self::Text(inner),
            [b'n' | b'N', ..] => Self::Null,
            _ => Self::Json(value),
        }
    }

    /// Its content, if it is a string.
    pub(super) fn string(self) -> Option<Cow<'a, [u8]>> {
        match self {
            Self::Text(text) => Some(text.into()),
            Self::Json(value) if value.kind() == Kind::String => Some(value.text()),
            _ => None,
        }
    }

    /// A string's content, or else the value as JSON. A null is empty.
    pub(crate) fn text(self) -> Cow<'a, [u8]> {
        let mut list = Vec::new();
        match self {
            Self::Null => {}
            Self::Text(text) => return text.into(),
            Self::Json(value) if value.kind() == Kind::String => return value.text(),
            Self::Json(value) => return value.compact(),
            Self::Numbers(numbers, 0) => json::append(numbers, &mut list),
            Self::Numbers(numbers, width) => {
                json::append(&Vec::from_iter(numbers.chunks(width.into())), &mut list)
            }
        }
        list.into()
    }

    pub(super) fn is_empty(self) -> bool {
        self == Self::Null || matches!(self, Self::Text(text) if text.trim_ascii().is_empty())
    }

    #[inline(always)]
    pub(super) fn carry(self, name: &[u8], fields: &mut Fields) {
        match self {
            Self::Null => fields.push_null(name),
            Self::Text(text) => fields.push_text(name, text),
            Self::Json(Json(number @ [b'0'..=b'9', ..])) => fields.push_json(name, number),
            _ => self.carry_respelled(name, fields),
        }
    }

    fn carry_respelled(self, name: &[u8], fields: &mut Fields) {
        match (self, self.text()) {
            (Self::Json(Json([b'I', ..] | [b'-', b'I', ..])), text) => {
                fields.push_text(name, &text[1..text.len() - 1])
            }
            // Half of a surrogate pair can be spelled only as an escape.
            (Self::Json(string @ Json([b'"', ..])), text) => match str::from_utf8(&text) {
                Err(_) if str::from_utf8(string.0).is_ok() => fields.push_json(name, string.0),
                _ => fields.push_text(name, &text),
            },
            (_, text) => fields.push_json(name, &text),
        }
    }
}

/// Its buffers serve for one row after another.
#[derive(Clone, Default, Debug)]
pub(crate) struct Row {
    pub(crate) line: u64,
    pub(crate) names: Names,
    /// What the syntax has found wrong with it.
    pub(super) flaw: Option<Box<Flaw>>,
    /// The id that a JSON object has it under.
    pub(super) key: Vec<u8>,
    /// The names of the JSON list that it is in, such as `train.easy`.
    pub(super) list: Vec<u8>,
    /// How many of its last values are free text, which is only carried. A row has them only if the
    /// output has a use for them, so they must decide nothing.
    pub(super) remarks: usize,
    bytes: Vec<u8>,
    values: Vec<(Value<'static>, Range<usize>)>,
}

impl Row {
    pub(crate) fn named(names: Names) -> Self {
        Self { names, ..Self::default() }
    }

    /// Makes it the row of these names and values.
    pub(super) fn refill<'a>(
        &mut self,
        line: u64,
        values: impl Iterator<Item = (&'a [u8], Value<'a>)> + Clone,
    ) {
        self.begin(line);
        if !self.has_names(values.clone().map(|(name, _)| name)) {
            self.names = values.clone().map(|(name, _)| name.to_vec()).collect();
        }
        values.for_each(|(_, value)| self.push(value));
    }

    /// Counting a reference for each row would make the threads fight over the count.
    #[inline]
    pub(super) fn take_names(&mut self, names: &Names) {
        if !Arc::ptr_eq(&self.names, names) {
            self.names = Arc::clone(names);
        }
    }

    pub(super) fn has_names<'a>(&self, mut names: impl Iterator<Item = &'a [u8]>) -> bool {
        // Byte by byte: see `after` in `text::frame`.
        let is_next = |own: &Vec<u8>| names.next().is_some_and(|name| name.iter().eq(own));
        self.names.iter().all(is_next) && names.next().is_none()
    }

    /// Empties it, and keeps the names.
    #[inline]
    pub(crate) fn begin(&mut self, line: u64) {
        (self.line, self.flaw, self.remarks) = (line, None, 0);
        self.key.clear();
        self.list.clear();
        self.bytes.clear();
        self.values.clear();
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, value: Value<'_>) {
        let (kind, bytes) = match value {
            Value::Null => (Value::Null, &[][..]),
            Value::Text(text) => (Value::Text(b""), text),
            Value::Json(Json(text)) => (Value::Json(Json(b"")), text),
            Value::Numbers(numbers, width) => (Value::Numbers(b"", width), numbers),
        };
        self.values.push((kind, self.bytes.len()..self.bytes.len() + bytes.len()));
        self.bytes.extend_from_slice(bytes);
    }

    #[inline]
    pub(super) fn push_numbers(&mut self, numbers: impl Iterator<Item = u8>, width: u8) {
        let start = self.bytes.len();
        self.bytes.extend(numbers);
        self.values.push((Value::Numbers(b"", width), start..self.bytes.len()));
    }

    /// Makes a row past the limit a damaged one.
    #[inline]
    pub(crate) fn check_size(&mut self) {
        if self.bytes.len() > super::MAX_RECORD_BYTES {
            self.begin(self.line);
            self.flaw = Some(Flaw::TooLong.into());
        }
    }

    pub(super) fn len(&self) -> usize {
        self.values.len()
    }

    pub(super) fn size(&self) -> usize {
        self.bytes.len() + self.values.len()
    }

    /// Null past the end of the row.
    #[inline(always)]
    pub(super) fn get(&self, index: usize) -> Value<'_> {
        let Some((kind, range)) = self.values.get(index) else { return Value::Null };
        let bytes = &self.bytes[range.clone()];
        match *kind {
            Value::Null => Value::Null,
            Value::Text(_) => Value::Text(bytes),
            Value::Json(_) => Value::Json(Json(bytes)),
            Value::Numbers(_, width) => Value::Numbers(bytes, width),
        }
    }

    /// The text of these columns, if each is one character.
    pub(super) fn signs(&self, columns: Range<usize>) -> Option<&[u8]> {
        let values = self.values.get(columns)?;
        let span = values.first()?.1.start..values.last()?.1.end;
        let is_sign =
            |(kind, bytes): &(_, Range<_>)| bytes.len() == 1 && !matches!(kind, Value::Numbers(..));
        values.iter().all(is_sign).then(|| &self.bytes[span])
    }

    pub(super) fn values(&self) -> impl Iterator<Item = Value<'_>> + Clone {
        (0..self.len()).map(|index| self.get(index))
    }

    pub(super) fn name(&self, index: usize) -> &[u8] {
        self.names.get(index).map_or(b"", Vec::as_slice)
    }
}

/// Adds `value` under `name`, or each member of an object that is not to stay whole, as in `meta.rating`.
pub(super) fn flatten<'a>(
    name: Vec<u8>,
    value: Json<'a>,
    is_whole: fn(&[u8], Json<'_>) -> bool,
    leaves: &mut Vec<(Vec<u8>, Json<'a>)>,
) {
    let mut members = value.members().peekable();
    if name.len() > MAX_PATH || is_whole(&name, value) || members.peek().is_none() {
        return leaves.push((name, value));
    }
    for (key, member) in members {
        // An empty key keeps its dot, or it would have the name of its object.
        let path = if key.is_empty() { [&name[..], b"."].concat() } else { dotted(&name, &key) };
        flatten(path, member, is_whole, leaves);
    }
}

pub(super) fn dotted(outer: &[u8], inner: &[u8]) -> Vec<u8> {
    let dot: &[u8] = if outer.is_empty() || inner.is_empty() { b"" } else { b"." };
    [outer, dot, inner].concat()
}
