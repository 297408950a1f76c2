//! JSON documents of any size: finds the lists of puzzles, and streams them.

use std::cell::RefCell;
use std::fmt;
use std::io::{self, Read};

use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

use super::bounded::{Bounded, Gauge};
use super::emit::Emitter;
use super::field::Likeness;
use super::json_record::{self, Entry};
use super::lines::LineReader;
use super::{Options, ReadError, grid, roles};
use crate::format::Flaw;

/// Whether a file whose first line is `head` is JSON. Section names and rows of a grid also start
/// with a bracket.
pub(super) fn begins(head: &[u8]) -> bool {
    match head {
        [b'{', rest @ ..] => rest
            .trim_ascii_start()
            .first()
            .is_none_or(|byte| *byte != b'{' && !byte.is_ascii_digit()),
        [b'[', rest @ ..] => {
            let is_nested = rest.trim_ascii_start().starts_with(b"[") && rest.contains(&b',');
            let is_row = !is_nested && matches!(grid::classify(0, head, false), grid::Line::Row(_));
            let is_value = rest.trim_ascii_start().first().is_none_or(|byte| {
                b"[]{\"n".contains(byte) || byte.is_ascii_digit() && rest.contains(&b',')
            });
            is_value && !is_row && !head.starts_with(b"[['")
        }
        _ => false,
    }
}

/// Whether the file has a record on each line, rather than being one document.
pub(super) fn is_lines(reader: &mut LineReader<impl Read>) -> io::Result<bool> {
    let first = reader.head(1)?;
    let is_record = |value: &Value| match Entry::new(value) {
        entry if value.is_object() => entry.has_board() && !entry.is_collection(),
        entry => entry.is_one_record(),
    };
    if let Ok(value) = serde_json::from_slice::<Value>(first) {
        return Ok(is_record(&value));
    }
    // A broken first line shows by a whole object on the second, where a document has no room for one.
    let first_length = first.len();
    if first.trim_ascii_end().last().is_none_or(|byte| b"{[,:".contains(byte)) {
        return Ok(false);
    }
    Ok(serde_json::from_slice::<Map<String, Value>>(&reader.head(2)?[first_length..]).is_ok())
}

pub(super) fn read(
    source: impl Read,
    options: &Options,
    emitter: &mut Emitter<'_>,
) -> Result<(), ReadError> {
    let gauge = Gauge::default();
    let document = Document {
        options,
        gauge: &gauge,
        emitter: RefCell::new(emitter),
        failure: RefCell::new(None),
    };
    let mut parser = serde_json::Deserializer::from_reader(Bounded::new(source, &gauge));
    // Several documents may follow one another. `end` fails for as long as one does.
    while let Err(error) = parser.end() {
        let result = if error.is_io() {
            Err(error)
        } else {
            let line = gauge.line();
            Node { document: &document, is_root: true, key: None }
                .deserialize(&mut parser)
                .and_then(|kept| match kept {
                    Some(Value::Array(list)) if list.is_empty() => Ok(()),
                    Some(value) => document.emit(line, &value),
                    None => Ok(()),
                })
        };
        if let Err(error) = result {
            return Err(document.failure.take().unwrap_or_else(|| match error.classify() {
                serde_json::error::Category::Io if gauge.is_over_limit() => {
                    ReadError::at(gauge.line(), Gauge::over_limit())
                }
                serde_json::error::Category::Io => ReadError::Io(error.into()),
                serde_json::error::Category::Eof => {
                    ReadError::at(gauge.line(), "the JSON is truncated")
                }
                _ => ReadError::at(
                    gauge.line(),
                    format!("not valid JSON: {}", json_record::reason(&error)),
                ),
            }));
        }
    }
    Ok(())
}

struct Document<'a, 'b> {
    options: &'a Options,
    gauge: &'a Gauge,
    emitter: RefCell<&'a mut Emitter<'b>>,
    /// The real error, while serde carries a stand-in out.
    failure: RefCell<Option<ReadError>>,
}

impl Document<'_, '_> {
    fn emit<E: de::Error>(&self, line: u64, value: &Value) -> Result<(), E> {
        self.gauge.reset();
        let record = Entry::new(value).record(line, self.options);
        self.emitter.borrow_mut().push(record).map_err(|error| self.fail(error))
    }

    fn fail<E: de::Error>(&self, error: ReadError) -> E {
        self.failure.replace(Some(error));
        E::custom("stopped")
    }
}

/// Parses a value. A list of puzzles is emitted as it goes by; anything else is returned whole.
#[derive(Clone, Copy)]
struct Node<'a, 'b, 'c> {
    document: &'a Document<'b, 'c>,
    is_root: bool,
    /// The key that the value has in its object.
    key: Option<&'a str>,
}

impl<'de> DeserializeSeed<'de> for Node<'_, '_, '_> {
    type Value = Option<Value>;

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<Self::Value, D::Error> {
        parser.deserialize_any(self)
    }
}

/// An element of a list, and the line that it starts on. An array here is a record, never a list.
struct Element<'a, 'b, 'c>(Node<'a, 'b, 'c>);

impl<'de> DeserializeSeed<'de> for Element<'_, '_, '_> {
    type Value = (u64, Option<Value>);

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<Self::Value, D::Error> {
        Ok((self.0.document.gauge.line(), self.0.deserialize(parser)?))
    }
}

macro_rules! keep_scalars {
    ($($method:ident($type:ty)),*) => {$(
        fn $method<E>(self, value: $type) -> Result<Self::Value, E> {
            Ok(Some(value.into()))
        }
    )*};
}

impl<'de> Visitor<'de> for Node<'_, '_, '_> {
    type Value = Option<Value>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON value")
    }

    keep_scalars!(
        visit_bool(bool),
        visit_i64(i64),
        visit_u64(u64),
        visit_f64(f64),
        visit_str(&str)
    );

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(Some(Value::Null))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        if !self.is_root && self.key.is_none() {
            return Value::deserialize(de::value::SeqAccessDeserializer::new(list)).map(Some);
        }
        // Elements are kept until one shows that this is a list of puzzles.
        let mut kept = Some(Vec::new());
        let element = Node { is_root: false, key: None, ..self };
        while let Some((line, value)) = list.next_element_seed(Element(element))? {
            match (&mut kept, value) {
                (Some(kept), Some(value)) if !Entry::new(&value).has_board() => {
                    kept.push((line, value))
                }
                (_, value) => {
                    let values =
                        kept.take().into_iter().flatten().chain(value.map(|value| (line, value)));
                    values
                        .into_iter()
                        .try_for_each(|(line, value)| self.document.emit(line, &value))?;
                }
            }
        }
        Ok(kept.map(|kept| kept.into_iter().map(|(_, value)| value).collect()))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Self::Value, A::Error> {
        let document = self.document;
        let refuse = |reason: &dyn ToString| {
            Err(document.fail(ReadError::at(document.gauge.line(), reason.to_string())))
        };
        let mut kept = Map::new();
        // Values under ids, such as `"17": {…}`, are records once there are two of them.
        let (mut first_member, mut has_members) = (None, false);
        let (mut has_puzzle, mut has_list) = (false, false);
        while let Some(key) = object.next_key::<String>()? {
            let is_solution = roles::is_solution_name(&key);
            if Likeness::of(key.as_bytes()).is_sound() {
                return refuse(&"the puzzles are keys of an object; make them values");
            } else if is_solution && has_list && document.options.needs_solutions_paired {
                return refuse(&Flaw::SolutionsApart);
            } else if is_solution && has_list {
                object.next_value_seed(Skip(document.gauge))?;
                continue;
            }
            let element = Element(Node { is_root: false, key: Some(&key), document });
            let (line, value) = match has_puzzle || is_solution {
                true => (0, Some(object.next_value()?)),
                false => object.next_value_seed(element)?,
            };
            let Some(value) = value else {
                has_list = true;
                continue;
            };
            let is_id = key.contains(|c: char| c.is_ascii_digit());
            let is_board = !is_solution && json_record::likeness(&value) != Likeness::Other;
            let is_member = !is_solution
                && !has_puzzle
                && (is_board && is_id || value.is_object() && Entry::new(&value).has_puzzle());
            if has_members && (is_member || is_id) {
                document.emit(line, &value)?;
            } else if let Some((line_before, before)) = first_member.take_if(|_| is_member) {
                has_members = true;
                document.emit(line_before, &before).and_then(|()| document.emit(line, &value))?;
            } else {
                first_member = first_member.or(is_member.then(|| (line, value.clone())));
                has_puzzle |= is_board && !is_id;
                kept.insert(key, value);
            }
        }
        if (has_list || has_members) && (has_puzzle || first_member.is_some()) {
            return refuse(
                &"an object holds both a puzzle and a list of boards, so it is unclear which are the puzzles",
            );
        }
        Ok((!has_list && !has_members).then_some(kept.into()))
    }
}

/// Passes over a value that may be a list of any length.
struct Skip<'a>(&'a Gauge);

impl<'de> DeserializeSeed<'de> for Skip<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<(), D::Error> {
        parser.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Skip<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of solutions")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        while list.next_element::<Value>()?.is_some() {
            self.0.reset();
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<(), A::Error> {
        while object.next_entry::<String, Value>()?.is_some() {
            self.0.reset();
        }
        Ok(())
    }
}
