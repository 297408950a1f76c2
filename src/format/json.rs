//! JSON values as slices of their text, so that whatever is carried keeps its spelling.
//!
//! serde_json decides what is valid and where a value ends. Its `RawValue` would refuse the `NaN`
//! that Python writes, the comma that people type after a last item, and bytes that are not UTF-8.

use std::borrow::Cow;

use serde::Serialize;
use serde::de::IgnoredAny;

/// What Python writes for the floats that JSON lacks, and a number of the same length for each.
const NOT_FINITE: [(&str, &str); 2] = [("NaN", "0.0"), ("Infinity", "0.000000")];

/// The text of one valid value.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct Json<'a>(pub(super) &'a [u8]);

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Kind {
    Null,
    Boolean,
    Number,
    String,
    Array,
    Object,
}

impl<'a> Json<'a> {
    /// The value that `text` starts with. No white space may come before it.
    #[inline]
    pub(crate) fn first(text: &'a [u8]) -> serde_json::Result<Self> {
        if let [b'"', inner @ ..] = text
            && let Some(length) = plain_length(inner)
        {
            return Ok(Self(&text[..length + 2]));
        }
        let length = match length_of(text) {
            Err(error) if !error.is_eof() => length_once_standard(text),
            length => length,
        };
        Ok(Self(&text[..length?]))
    }

    /// The value that is all of `text`.
    pub(crate) fn whole(text: &'a [u8]) -> serde_json::Result<Self> {
        let text = text.trim_ascii();
        match Self::first(text)? {
            value if value.0.len() == text.len() => Ok(value),
            value => serde_json::from_slice(text).map(|IgnoredAny| value),
        }
    }

    #[inline]
    pub(crate) fn kind(self) -> Kind {
        match self.0[0] {
            b'n' | b'N' => Kind::Null,
            b't' | b'f' => Kind::Boolean,
            b'"' => Kind::String,
            b'[' => Kind::Array,
            b'{' => Kind::Object,
            _ => Kind::Number,
        }
    }

    /// A string's content, or any other value as it is written.
    #[inline]
    pub(crate) fn text(self) -> Cow<'a, [u8]> {
        match self.0 {
            [b'"', inner @ .., b'"'] if memchr::memchr(b'\\', inner).is_none() => inner.into(),
            [b'"', ..] => serde_json::from_slice::<bytes::Bytes>(self.0)
                .map_or(self.0.into(), |text| Vec::from(text).into()),
            other => other.into(),
        }
    }

    /// An array's items, or an object's keys and values in turn.
    pub(crate) fn items(self) -> impl Iterator<Item = Self> + Clone {
        let mut rest = if matches!(self.0[0], b'[' | b'{') { self.0 } else { b"" };
        std::iter::from_fn(move || {
            let next = rest.get(1..)?.trim_ascii_start();
            let item =
                Self::first(next.first().filter(|sign| !b"]}".contains(sign)).and(Some(next))?);
            rest = next[item.as_ref().ok()?.0.len()..].trim_ascii_start();
            item.ok()
        })
    }

    pub(crate) fn members(self) -> impl Iterator<Item = (Cow<'a, [u8]>, Self)> + Clone {
        let mut items = self.items();
        let is_object = self.kind() == Kind::Object;
        std::iter::from_fn(move || {
            is_object.then(|| Some((items.next()?.text(), items.next()?)))?
        })
    }

    /// Each string in it, keys too, and the text between them.
    pub(crate) fn pieces(self) -> impl Iterator<Item = Self> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let length = match rest.first()? {
                b'"' => length_of(rest).ok()?,
                _ => memchr::memchr(b'"', rest).unwrap_or(rest.len()),
            };
            rest.split_off(..length).map(Self)
        })
    }

    /// As standard JSON, with no white space between its parts.
    pub(crate) fn compact(self) -> Cow<'a, [u8]> {
        let may_change = |pair: &[u8]| matches!(pair, [..=b' ' | b'N' | b'I', _] | b",]" | b",}");
        if !self.0.windows(2).any(may_change) {
            return self.0.into();
        }
        let mut compact = Vec::with_capacity(self.0.len());
        for Self(piece) in self.pieces() {
            let mut rest = piece;
            while let Some(first) = rest.first() {
                let (length, written): (usize, &[u8]) = match rest {
                    [b'"', ..] => (rest.len(), rest),
                    [b',', after @ ..] if is_at_closing(after) => (1, b""),
                    [b'N', ..] => (3, b"null"),
                    [b'I', ..] => (8, b"\"Infinity\""),
                    [b'-', b'I', ..] => (9, b"\"-Infinity\""),
                    _ => (1, if first.is_ascii_whitespace() { b"" } else { &rest[..1] }),
                };
                compact.extend_from_slice(written);
                rest = &rest[length..];
            }
        }
        compact.into()
    }
}

/// The length of a string that starts before `text`, if it has no escape.
#[inline(always)]
pub(super) fn plain_length(text: &[u8]) -> Option<usize> {
    let length = memchr::memchr2(b'"', b'\\', text).filter(|&end| text[end] == b'"')?;
    (text[..length].iter().fold(u8::MAX, |least, &byte| least.min(byte)) >= b' ').then_some(length)
}

#[inline]
fn length_of(text: &[u8]) -> serde_json::Result<usize> {
    let mut values = serde_json::Deserializer::from_slice(text).into_iter::<IgnoredAny>();
    values.next().unwrap_or_else(|| serde_json::from_str(""))?;
    Ok(values.byte_offset())
}

/// The places of the commas that a closing bracket follows, in strings too.
pub(super) fn last_commas(text: &[u8]) -> impl Iterator<Item = usize> {
    memchr::memchr_iter(b',', text).filter(|at| is_at_closing(&text[at + 1..]))
}

fn is_at_closing(text: &[u8]) -> bool {
    matches!(text.trim_ascii_start(), [b']' | b'}', ..])
}

/// Parses a copy that has numbers for Python's words, and spaces for last commas. The copy grows
/// until the value fits in it, since the text may go on far beyond.
#[cold]
fn length_once_standard(text: &[u8]) -> serde_json::Result<usize> {
    let mut window = 256;
    loop {
        let mut copy = text[..text.len().min(window)].to_vec();
        for (word, number) in NOT_FINITE {
            for at in memchr::memmem::find_iter(&text[..copy.len()], word) {
                copy[at..at + word.len()].copy_from_slice(number.as_bytes());
            }
        }
        for at in last_commas(&text[..copy.len()]) {
            copy[at] = b' ';
        }
        match length_of(&copy) {
            Err(_) if window < text.len() => window *= 2,
            length => return length,
        }
    }
}

/// Whether more text could mend the value that `text` starts with. The parser takes half a number
/// or half a word for a fault.
pub(super) fn may_go_on(text: &[u8]) -> bool {
    let is_in_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"+-.".contains(byte);
    let end = text.len() - text.iter().rev().take(40).take_while(|byte| is_in_word(byte)).count();
    Json::first(&text[..end]).is_err_and(|error| error.is_eof())
}

/// What is wrong, without the place, which counts from the start of the value.
pub(super) fn reason(error: &serde_json::Error) -> String {
    error.to_string().split(" at line ").next().unwrap_or_default().into()
}

#[inline]
pub(super) fn append(value: &(impl Serialize + ?Sized), out: &mut Vec<u8>) {
    serde_json::to_writer(out, value).expect("these values serialize, and a Vec takes any write");
}

/// Writes the fewest digits that read back as the same number. JSON has numbers only for finite
/// values, so infinities and NaN become strings.
pub(super) fn append_float<F: Into<f64> + Serialize + Copy>(number: F, out: &mut Vec<u8>) {
    match number.into() {
        f64::INFINITY => append("Infinity", out),
        f64::NEG_INFINITY => append("-Infinity", out),
        other if other.is_nan() => append("NaN", out),
        _ => append(&number, out),
    }
}
