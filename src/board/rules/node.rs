//! A JSON value that borrows its text. Making a `serde_json::Value` takes longer than solving the puzzle.

use std::borrow::Cow;
use std::fmt;
use std::ops::Index;

use serde_core::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

#[derive(PartialEq)]
pub(super) enum Node<'a> {
    Null,
    Bool(bool),
    Number(f64),
    Text(Cow<'a, str>),
    List(Vec<Self>),
    Object(Vec<(Cow<'a, str>, Self)>),
}

impl<'a> Node<'a> {
    pub(super) fn get(&self, name: &str) -> Option<&Self> {
        self.members()?.iter().rfind(|(own, _)| own == name).map(|(_, value)| value)
    }

    pub(super) fn members(&self) -> Option<&[(Cow<'a, str>, Self)]> {
        if let Self::Object(members) = self { Some(members) } else { None }
    }

    pub(super) fn as_list(&self) -> Option<&[Self]> {
        if let Self::List(items) = self { Some(items) } else { None }
    }

    /// None unless it is a list.
    pub(super) fn items(&self) -> &[Self] {
        self.as_list().unwrap_or_default()
    }

    pub(super) fn as_str(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// A whole number, which may be written as a string.
    pub(super) fn number(&self) -> Option<u16> {
        match *self {
            Self::Number(number) => Some(number as u16).filter(|&whole| f64::from(whole) == number),
            _ => self.as_str()?.trim().parse().ok(),
        }
    }

    pub(super) fn is_null(&self) -> bool {
        matches!(self, Self::Null)
    }

    /// Whether it is anything but null, false or an empty list.
    pub(super) fn is_set(&self) -> bool {
        !(matches!(self, Self::Null | Self::Bool(false))
            || self.as_list().is_some_and(<[_]>::is_empty))
    }
}

/// Null for a member that is missing.
impl Index<&str> for Node<'_> {
    type Output = Self;

    fn index(&self, name: &str) -> &Self {
        self.get(name).unwrap_or(&Node::Null)
    }
}

/// For a message.
impl fmt::Display for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => f.write_str("null"),
            Self::Bool(truth) => truth.fmt(f),
            Self::Number(number) => write!(f, "{:.20}", number.to_string()),
            Self::Text(text) => write!(f, "{:?}", format!("{text:.40}")),
            Self::List(_) => f.write_str("[…]"),
            Self::Object(_) => f.write_str("{…}"),
        }
    }
}

impl<'a> Deserialize<'a> for Node<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Builder)
    }
}

struct Builder;

macro_rules! visit {
    ($($method:ident($($value:ident: $type:ty)?) => $node:expr;)*) => {$(
        fn $method<E>(self $(, $value: $type)?) -> Result<Node<'a>, E> {
            Ok($node)
        }
    )*};
}

impl<'a> Visitor<'a> for Builder {
    type Value = Node<'a>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON")
    }

    visit! {
        visit_unit() => Node::Null;
        visit_bool(truth: bool) => Node::Bool(truth);
        visit_u64(number: u64) => Node::Number(number as f64);
        visit_i64(number: i64) => Node::Number(number as f64);
        visit_f64(number: f64) => Node::Number(number);
        visit_borrowed_str(text: &'a str) => Node::Text(text.into());
        visit_str(text: &str) => Node::Text(text.to_owned().into());
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut list: A) -> Result<Node<'a>, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element()? {
            items.push(item);
        }
        Ok(Node::List(items))
    }

    fn visit_map<A: MapAccess<'a>>(self, mut object: A) -> Result<Node<'a>, A::Error> {
        let mut members = Vec::new();
        while let Some((Node::Text(name), value)) = object.next_entry()? {
            members.push((name, value));
        }
        Ok(Node::Object(members))
    }
}
