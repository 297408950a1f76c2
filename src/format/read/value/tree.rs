//! A parsed JSON value: a flat list of nodes that point into its text.

use std::borrow::Cow;

use crate::format::read::bytes::to_utf8;
use crate::format::{FieldValue, Fields};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(in crate::format) enum Kind {
    /// Also Python's `NaN`, which stands for a missing value.
    Null,
    Boolean,
    Number,
    /// Python's `Infinity` or `-Infinity`.
    Infinity,
    String,
    /// A string with a backslash in it.
    EscapedString,
    Array,
    Object,
}

/// A value or a key. The nodes of what is inside it follow it, each key before its value.
#[derive(Clone, Copy, Debug)]
pub(in crate::format) struct Node {
    pub(super) kind: Kind,
    /// Its place in the text, with any quotes or brackets.
    pub(super) start: u32,
    pub(super) end: u32,
    /// How many of the nodes after it are inside it.
    pub(super) inside: u32,
}

impl Node {
    #[inline(always)]
    pub(super) fn childless(kind: Kind, start: usize, end: usize) -> Self {
        Self { kind, start: start as u32, end: end as u32, inside: 0 }
    }
}

/// A value that owns its text.
#[derive(Clone)]
pub(in crate::format) struct Tree {
    text: Vec<u8>,
    nodes: Vec<Node>,
}

impl Tree {
    pub(in crate::format) fn new(text: &[u8], nodes: &[Node]) -> Self {
        Self { text: text.into(), nodes: nodes.into() }
    }

    pub(in crate::format) fn value(&self) -> Value<'_> {
        Value::new(&self.text, &self.nodes)
    }
}

#[derive(Clone, Copy)]
pub(in crate::format) struct Value<'a> {
    text: &'a [u8],
    /// Its own node, and those inside it.
    nodes: &'a [Node],
}

impl<'a> Value<'a> {
    /// The value that parsing `text` gave as `nodes`.
    pub(in crate::format) fn new(text: &'a [u8], nodes: &'a [Node]) -> Self {
        Self { text, nodes }
    }

    #[inline]
    pub(in crate::format) fn kind(self) -> Kind {
        self.nodes[0].kind
    }

    /// Where it starts in the text that was parsed.
    pub(in crate::format) fn offset(self) -> usize {
        self.nodes[0].start as usize
    }

    /// As it is written.
    #[inline]
    pub(in crate::format) fn raw(self) -> &'a [u8] {
        &self.text[self.offset()..self.nodes[0].end as usize]
    }

    /// The text that a string stands for, in the file's encoding.
    #[inline]
    pub(in crate::format) fn string(self) -> Option<Cow<'a, [u8]>> {
        match (self.kind(), self.raw()) {
            (Kind::String, [_, inner @ .., _]) => Some(inner.into()),
            (Kind::EscapedString, raw) => Some(unescape(raw).into_bytes().into()),
            _ => None,
        }
    }

    /// A string's text, or anything else as it is written.
    pub(in crate::format) fn text(self) -> Cow<'a, [u8]> {
        self.string().unwrap_or(self.raw().into())
    }

    /// An array's elements, or an object's keys and values in turn.
    #[inline]
    pub(in crate::format) fn children(self) -> impl Iterator<Item = Self> + Clone {
        Self::in_a_row(self.text, &self.nodes[1..])
    }

    /// The values whose nodes follow one another in `rest`.
    #[inline]
    pub(super) fn in_a_row(
        text: &'a [u8],
        mut rest: &'a [Node],
    ) -> impl Iterator<Item = Self> + Clone {
        std::iter::from_fn(move || {
            let nodes;
            (nodes, rest) = rest.split_at(1 + rest.first()?.inside as usize);
            Some(Self { text, nodes })
        })
    }

    /// An object's keys with their values. Anything else has none.
    #[inline]
    pub(in crate::format) fn members(self) -> impl Iterator<Item = (Self, Self)> {
        let (mut children, is_object) = (self.children(), self.kind() == Kind::Object);
        std::iter::from_fn(move || Some((children.next().filter(|_| is_object)?, children.next()?)))
    }

    /// Everything inside it, at any depth, keys included.
    pub(in crate::format) fn descendants(self) -> impl Iterator<Item = Self> {
        (1..self.nodes.len()).map(move |index| Self {
            nodes: &self.nodes[index..=index + self.nodes[index].inside as usize],
            ..self
        })
    }

    pub(in crate::format) fn is_container(self) -> bool {
        matches!(self.kind(), Kind::Array | Kind::Object)
    }

    /// Adds it to `fields`. A number keeps its digits.
    #[inline]
    pub(super) fn carry(self, name: &str, fields: &mut Fields) {
        match self.kind() {
            Kind::Null => fields.push(name, FieldValue::Null),
            Kind::Boolean | Kind::Number => {
                fields.push(name, FieldValue::Json(&to_utf8(self.raw())))
            }
            Kind::Infinity | Kind::String | Kind::EscapedString => {
                fields.push(name, FieldValue::Text(&to_utf8(&self.text())))
            }
            Kind::Array | Kind::Object => fields.push(name, FieldValue::Json(&self.to_json())),
        }
    }

    pub(super) fn to_json(self) -> String {
        let mut json = String::with_capacity(self.raw().len());
        self.write_compactly(&mut json);
        json
    }

    /// As standard JSON, with no spaces.
    fn write_compactly(self, json: &mut String) {
        match self.kind() {
            Kind::Null => json.push_str("null"),
            Kind::Boolean | Kind::Number | Kind::String => json.push_str(&to_utf8(self.raw())),
            Kind::Infinity | Kind::EscapedString => {
                json.push_str(&serde_json::Value::from(to_utf8(&self.text())).to_string())
            }
            // The cells of a board may have been left unparsed.
            Kind::Array if self.children().next().is_none() => {
                json.extend(to_utf8(self.raw()).split_ascii_whitespace())
            }
            kind @ (Kind::Array | Kind::Object) => {
                let is_object = kind == Kind::Object;
                json.push(if is_object { '{' } else { '[' });
                for (index, child) in self.children().enumerate() {
                    if index > 0 {
                        json.push(if is_object && index % 2 == 1 { ':' } else { ',' });
                    }
                    child.write_compactly(json);
                }
                json.push(if is_object { '}' } else { ']' });
            }
        }
    }
}

/// A string with half of a surrogate pair stands for no text, and is kept as it is written.
fn unescape(quoted: &[u8]) -> String {
    let quoted = to_utf8(quoted);
    serde_json::from_str(&quoted).unwrap_or_else(|_| quoted[1..quoted.len() - 1].into())
}
