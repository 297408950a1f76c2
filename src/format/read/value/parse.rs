//! A JSON parser that allocates nothing and keeps each value's own text.
//!
//! `serde_json` builds a tree of owned strings, which takes many times as long as solving an easy
//! puzzle. It also rounds numbers, and rejects the `NaN` and `Infinity` that Python writes.

use std::fmt;

use super::tree::{Kind, Node};
use crate::format::read::limits::NESTING_LIMIT;

#[derive(Clone, Copy, Debug)]
pub(in crate::format) struct SyntaxError {
    pub(in crate::format) offset: usize,
    pub(in crate::format) problem: Problem,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(in crate::format) enum Problem {
    /// More text might complete the value.
    Truncated,
    TooDeep,
    Expected(&'static str),
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Truncated => f.write_str("it ends too soon"),
            Self::TooDeep => {
                write!(f, "it is nested {NESTING_LIMIT} levels deep, which is past the limit")
            }
            Self::Expected(what) => write!(f, "expected {what}"),
        }
    }
}

/// Fills `nodes` with the one value that `text` holds.
#[inline]
pub(in crate::format) fn parse(text: &[u8], nodes: &mut Vec<Node>) -> Result<(), SyntaxError> {
    let end = parse_prefix(text, 0, nodes)?;
    match text[end..].trim_ascii_start().len() {
        0 => Ok(()),
        left => Err(SyntaxError {
            offset: text.len() - left,
            problem: Problem::Expected("nothing after the value"),
        }),
    }
}

/// Fills `nodes` with the value that `text` starts with, and says where it ends. `depth` counts
/// the arrays and objects that are open around it. The text must be shorter than 4 GiB.
#[inline]
pub(in crate::format) fn parse_prefix(
    text: &[u8],
    depth: usize,
    nodes: &mut Vec<Node>,
) -> Result<usize, SyntaxError> {
    nodes.clear();
    let mut parser = JsonParser { text, nodes };
    parser.value(parser.skip_spaces(0), depth)
}

/// Adds the value at `start` to `nodes`, and says where it ends.
#[inline(always)]
pub(super) fn parse_another(
    text: &[u8],
    start: usize,
    depth: usize,
    nodes: &mut Vec<Node>,
) -> Parsed {
    JsonParser { text, nodes }.value(start, depth)
}

/// Each method takes the offset at which something starts, and gives the one at which it ends.
struct JsonParser<'a> {
    text: &'a [u8],
    nodes: &'a mut Vec<Node>,
}

type Parsed = Result<usize, SyntaxError>;

impl JsonParser<'_> {
    #[inline(always)]
    fn value(&mut self, start: usize, depth: usize) -> Parsed {
        match self.byte(start) {
            b'"' => self.string(start),
            b'[' | b'{' => self.container(start, depth + 1),
            // A cell of a board is the most common value by far.
            b'0'..=b'9' if matches!(self.byte(start + 1), b',' | b']') => {
                Ok(self.push(Kind::Number, start, start + 1))
            }
            b'0'..=b'9' => self.number(start),
            b'-' if self.byte(start + 1) != b'I' => self.number(start),
            _ => self.word(start),
        }
    }

    fn container(&mut self, start: usize, depth: usize) -> Parsed {
        if depth >= NESTING_LIMIT {
            return Err(SyntaxError { offset: start, problem: Problem::TooDeep });
        }
        let (kind, closer, expected) = match self.byte(start) {
            b'{' => (Kind::Object, b'}', "`,` or `}`"),
            _ => (Kind::Array, b']', "`,` or `]`"),
        };
        let index = self.nodes.len();
        let mut at = self.push(kind, start, start + 1);
        at = self.skip_spaces(at);
        let mut has_more = self.byte(at) != closer;
        while has_more {
            if kind == Kind::Object {
                at = self.key(at)?;
            }
            at = self.value(at, depth)?;
            at = self.skip_spaces(at);
            match self.byte(at) {
                b',' => at = self.skip_spaces(at + 1),
                byte if byte == closer => has_more = false,
                _ => return Err(self.expected(expected, at)),
            }
        }
        let inside = (self.nodes.len() - index - 1) as u32;
        self.nodes[index] = Node { kind, start: start as u32, end: at as u32 + 1, inside };
        Ok(at + 1)
    }

    /// Ends where the key's value starts.
    #[inline(always)]
    fn key(&mut self, start: usize) -> Parsed {
        if self.byte(start) != b'"' {
            return Err(self.expected("a key in double quotes", start));
        }
        let end = self.string(start)?;
        let colon = self.skip_spaces(end);
        match self.byte(colon) {
            b':' => Ok(self.skip_spaces(colon + 1)),
            _ => Err(self.expected("`:`", colon)),
        }
    }

    #[inline(always)]
    fn string(&mut self, start: usize) -> Parsed {
        let (mut at, mut kind) = (start + 1, Kind::String);
        loop {
            at += plain_length(&self.text[at..]);
            match self.byte(at) {
                b'"' => return Ok(self.push(kind, start, at + 1)),
                b'\\' => (at, kind) = (self.escape(at)?, Kind::EscapedString),
                _ => return Err(self.expected("a closing quote", at)),
            }
        }
    }

    fn escape(&self, start: usize) -> Parsed {
        match self.byte(start + 1) {
            b'"' | b'\\' | b'/' | b'b' | b'f' | b'n' | b'r' | b't' => Ok(start + 2),
            b'u' => match (start + 2..start + 6).find(|&at| !self.byte(at).is_ascii_hexdigit()) {
                Some(at) => Err(self.expected("four hexadecimal digits", at)),
                None => Ok(start + 6),
            },
            _ => Err(self.expected("an escape such as `\\n`", start + 1)),
        }
    }

    fn number(&mut self, start: usize) -> Parsed {
        let mut at = start + usize::from(self.byte(start) == b'-');
        at = if self.byte(at) == b'0' { at + 1 } else { self.digits(at)? };
        if self.byte(at) == b'.' {
            at = self.digits(at + 1)?;
        }
        if matches!(self.byte(at), b'e' | b'E') {
            at = self.digits(at + 1 + usize::from(matches!(self.byte(at + 1), b'+' | b'-')))?;
        }
        Ok(self.push(Kind::Number, start, at))
    }

    #[inline]
    fn digits(&self, start: usize) -> Parsed {
        match self.text[start..].iter().take_while(|byte| byte.is_ascii_digit()).count() {
            0 => Err(self.expected("a digit", start)),
            count => Ok(start + count),
        }
    }

    fn word(&mut self, start: usize) -> Parsed {
        let (word, kind): (&[u8], _) = match self.byte(start) {
            b'n' => (b"null", Kind::Null),
            b't' => (b"true", Kind::Boolean),
            b'f' => (b"false", Kind::Boolean),
            b'N' => (b"NaN", Kind::Null),
            b'-' => (b"-Infinity", Kind::Infinity),
            _ => (b"Infinity", Kind::Infinity),
        };
        match &self.text[start..] {
            rest if rest.starts_with(word) => Ok(self.push(kind, start, start + word.len())),
            rest if word.starts_with(rest) => Err(self.expected("a value", self.text.len())),
            _ => Err(self.expected("a value", start)),
        }
    }

    #[inline(always)]
    fn push(&mut self, kind: Kind, start: usize, end: usize) -> usize {
        self.nodes.push(Node::childless(kind, start, end));
        end
    }

    /// Past the end there are zeros, which no rule accepts.
    #[inline(always)]
    fn byte(&self, at: usize) -> u8 {
        self.text.get(at).copied().unwrap_or(0)
    }

    #[inline(always)]
    fn skip_spaces(&self, mut at: usize) -> usize {
        while matches!(self.byte(at), b' ' | b'\n' | b'\t' | b'\r') {
            at += 1;
        }
        at
    }

    #[cold]
    fn expected(&self, what: &'static str, offset: usize) -> SyntaxError {
        let is_inside = offset < self.text.len();
        let problem = if is_inside { Problem::Expected(what) } else { Problem::Truncated };
        SyntaxError { offset: offset.min(self.text.len()), problem }
    }
}

/// How many bytes come before the first quote, backslash or control character.
#[inline(always)]
fn plain_length(text: &[u8]) -> usize {
    const ONES: u64 = u64::MAX / 255;
    // Sets the top bit of the first byte that is below `bound`, and of none before it.
    let below = |word: u64, bound: u64| word.wrapping_sub(ONES * bound) & !word & (ONES << 7);
    let equal = |word: u64, byte: u8| below(word ^ (ONES * u64::from(byte)), 1);
    let is_special = |byte: &u8| (*byte == b'"') | (*byte == b'\\') | (*byte < 0x20);
    // Most long strings are boards. With no early exit, this test is vectorized.
    if let Some((cells, [b'"', ..])) = text.split_first_chunk::<81>()
        && !cells.iter().fold(false, |found, byte| found | is_special(byte))
    {
        return cells.len();
    }
    let mut at = 0;
    while let Some(&word) = text[at..].first_chunk() {
        let word = u64::from_le_bytes(word);
        let found = equal(word, b'"') | equal(word, b'\\') | below(word, 0x20);
        if found != 0 {
            return at + found.trailing_zeros() as usize / 8;
        }
        at += 8;
    }
    at + text[at..].iter().take_while(|byte| !is_special(byte)).count()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};
    use serde_json::Value as Expected;

    use super::super::tree::Value;
    use super::*;
    use crate::format::{FieldValue, Fields};

    fn any_json() -> impl Strategy<Value = Expected> {
        let scalar = prop_oneof![
            Just(Expected::Null),
            any::<bool>().prop_map(Expected::from),
            (-20..20).prop_map(Expected::from),
            any::<f64>().prop_map(Expected::from),
            "[0-9]{70,85}[\"\n]?[0-9]{0,12}".prop_map(Expected::from),
            "[a-c0-9 \"\\\\\n\u{1}é😀]{0,20}".prop_map(Expected::from),
        ];
        scalar.prop_recursive(3, 20, 4, |inner| {
            prop_oneof![
                prop::collection::vec(inner.clone(), 0..4).prop_map(Expected::from),
                prop::collection::vec(("[a-c\"]{0,3}", inner), 0..4).prop_map(Expected::from_iter),
            ]
        })
    }

    proptest! {
        #![proptest_config(Config { cases: 2000, rng_seed: RngSeed::Fixed(81), failure_persistence: None, ..Config::default() })]

        #[test]
        fn agrees_with_serde_json_on_sound_and_damaged_text(
            value in any_json(),
            is_pretty in any::<bool>(),
            edits in prop::collection::vec((any::<prop::sample::Index>(), "[\\[\\]{}\",:0.+\\\\u -]?"), 0..3),
        ) {
            let mut text = if is_pretty { format!("[{value:#}]") } else { format!("[{value}]") };
            for (place, replacement) in edits {
                let (at, old) = text.char_indices().nth(place.index(text.chars().count())).unwrap();
                text.replace_range(at..at + old.len_utf8(), &replacement);
            }
            let mut nodes = Vec::new();
            let result = parse(text.as_bytes(), &mut nodes);
            prop_assert_eq!(result.is_ok(), serde_json::from_str::<serde::de::IgnoredAny>(&text).is_ok());
            if let Ok(expected @ Expected::Array(_)) = serde_json::from_str(&text) {
                let mut fields = Fields::default();
                Value::new(text.as_bytes(), &nodes).carry("", &mut fields);
                let FieldValue::Json(json) = fields.get(0).value else { panic!("{fields:?}") };
                prop_assert_eq!(serde_json::from_str::<Expected>(json).unwrap(), expected);
                for length in 0..text.trim_end().len() {
                    let error = parse(&text.as_bytes()[..length], &mut nodes).unwrap_err();
                    prop_assert_eq!(error.problem, Problem::Truncated);
                }
            }
        }
    }
}
