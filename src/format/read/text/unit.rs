//! Where a line ends, or a row of a table whose quoted fields hold line ends.
//!
//! This only finds the ends, so that text can be shared out without being parsed. It is tested
//! against the `csv` crate, which parses the quoted fields.

use memchr::{memchr, memchr_iter, memchr3};

#[derive(Clone, Copy)]
pub(crate) struct Unit<'a> {
    /// With its line end, and without.
    pub(crate) whole: &'a [u8],
    pub(super) content: &'a [u8],
    /// The line ends inside its quotes.
    pub(super) breaks: u64,
    /// Whether a quoted field of several lines is closed before the field ends.
    pub(super) has_stray_quote: bool,
}

impl<'a> Unit<'a> {
    /// The first one, if it is whole. Fields may be quoted if there is a `delimiter`. A line ends in
    /// LF, CRLF or CR, or in the CRCRLF that comes of converting a file twice.
    #[inline(always)]
    pub(super) fn first(text: &'a [u8], delimiter: Option<u8>, is_last: bool) -> Option<Self> {
        let quote = if delimiter.is_some() { b'"' } else { b'\n' };
        let (mut at, mut breaks, mut has_stray_quote) = (0, 0, false);
        let ending = loop {
            at = memchr3(b'\n', b'\r', quote, &text[at..]).map_or(text.len(), |found| at + found);
            match &text[at..] {
                [b'\n', ..] => break 1,
                [b'\r', b'\n', ..] => break 2,
                [b'\r', b'\r', b'\n', ..] => break 3,
                [] | [b'\r'] | [b'\r', b'\r'] if !is_last || text.is_empty() => return None,
                [] => break 0,
                [b'\r', ..] => break 1,
                _ if at > 0 && Some(text[at - 1]) != delimiter => at += 1,
                _ => {
                    if let Some(length) = length_if_closed(&text[at..], delimiter) {
                        at += length;
                        continue;
                    }
                    let start = at;
                    while text.get(at) == Some(&b'"') {
                        at += 2 + memchr(b'"', &text[at + 1..])?;
                    }
                    let inside = line_ends(&text[start..at]);
                    let goes_on = text.get(at).is_some_and(|&next| {
                        Some(next) != delimiter && !next.is_ascii_whitespace()
                    });
                    (breaks, has_stray_quote) =
                        (breaks + inside, has_stray_quote || inside > 0 && goes_on);
                }
            }
        };
        Some(Self { whole: &text[..at + ending], content: &text[..at], breaks, has_stray_quote })
    }

    /// Its content without a byte-order mark, which joining files leaves in the middle.
    #[inline(always)]
    pub(super) fn unmarked(self) -> &'a [u8] {
        self.content.strip_prefix("\u{feff}".as_bytes()).unwrap_or(self.content)
    }

    /// Each whole one, with the number of its first line.
    #[inline(always)]
    pub(super) fn all(
        mut text: &'a [u8],
        mut line: u64,
        delimiter: Option<u8>,
        is_last: bool,
    ) -> impl Iterator<Item = (u64, Self)> + Clone {
        std::iter::from_fn(move || {
            let (number, unit) = (line, Self::first(text, delimiter, is_last)?);
            (text, line) = (&text[unit.whole.len()..], line + 1 + unit.breaks);
            Some((number, unit))
        })
    }
}

/// The length of a line that starts with a quote, if its last quotes show at once that none is left
/// open: an odd number of them, anywhere but at the start of a field.
#[inline(always)]
fn length_if_closed(text: &[u8], delimiter: Option<u8>) -> Option<usize> {
    let line = &text[..memchr::memchr2(b'\n', b'\r', text)?];
    let last = if line.ends_with(b"\"") { line.len() - 1 } else { memchr::memrchr(b'"', line)? };
    let before = line[..last].iter().rposition(|&byte| byte != b'"')?;
    ((last - before) % 2 == 1 && Some(line[before]) != delimiter).then_some(line.len())
}

#[inline]
pub(super) fn line_ends(text: &[u8]) -> u64 {
    let is_alone = |&at: &usize| !matches!(text[at + 1..], [b'\n', ..] | [b'\r', b'\n', ..]);
    match memchr::memchr2(b'\n', b'\r', text) {
        None => 0,
        Some(_) => {
            (memchr_iter(b'\n', text).count() + memchr_iter(b'\r', text).filter(is_alone).count())
                as u64
        }
    }
}

/// How much of a text is whole units.
#[derive(Clone, Copy, Default)]
pub(super) struct Measure {
    pub(super) bytes: usize,
    pub(super) units: usize,
    pub(super) lines: u64,
}

impl Measure {
    pub(super) fn of(text: &[u8], delimiter: Option<u8>, is_last: bool) -> Self {
        let quote = if delimiter.is_some() { b'"' } else { b'\r' };
        if !is_last && memchr::memchr2(b'\r', quote, text).is_none() {
            let (units, last) = (memchr_iter(b'\n', text).count(), memchr::memrchr(b'\n', text));
            return Self { bytes: last.map_or(0, |last| last + 1), units, lines: units as u64 };
        }
        Unit::all(text, 0, delimiter, is_last).fold(Self::default(), |all, (_, unit)| {
            all.and(Self { bytes: unit.whole.len(), units: 1, lines: 1 + unit.breaks })
        })
    }

    pub(super) fn and(self, next: Self) -> Self {
        Self {
            bytes: self.bytes + next.bytes,
            units: self.units + next.units,
            lines: self.lines + next.lines,
        }
    }
}
