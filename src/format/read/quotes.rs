//! Quoted fields, as in CSV.
//!
//! The `csv` crate lets a stray quote swallow the lines after it, and does not say so. Here a
//! field spans lines only if it is properly closed and has no row of a table inside.

use memchr::{memchr, memchr_iter, memrchr};

use super::field::{LONG_RUN, longest_run};

/// The separators that make a file a table even if it has no header.
pub(super) const DELIMITERS: [u8; 4] = *b",;\t|";

/// The most lines that one quoted field may span.
const MAX_FIELD_LINES: usize = 100;

/// Splits `line` into `fields`, which keep their quotes. A space as `delimiter` means any run of
/// spaces. False if a quote is left open.
#[inline]
pub(super) fn split<'a>(line: &'a [u8], delimiter: u8, fields: &mut Vec<&'a [u8]>) -> bool {
    fields.clear();
    let mut rest = if delimiter == b' ' { line.trim_ascii() } else { line };
    loop {
        let indent = rest.iter().take_while(|&&byte| byte == b' ').count();
        let quoted = match rest.get(indent) {
            Some(b'"') => closing_quote(rest, indent),
            _ => Some(indent),
        };
        let skip = quoted.unwrap_or(rest.len());
        let Some(offset) = memchr(delimiter, &rest[skip..]) else {
            fields.push(rest);
            return quoted.is_some();
        };
        fields.push(&rest[..skip + offset]);
        rest = &rest[skip + offset + 1..];
    }
}

/// The text that a field stands for. Bytes that are not UTF-8 are taken as Latin-1.
pub(super) fn unquote(field: &[u8]) -> String {
    let field = field.trim_ascii();
    let text = str::from_utf8(field)
        .map_or_else(|_| field.iter().map(|&byte| char::from(byte)).collect(), String::from);
    match text.strip_prefix('"').and_then(|inner| inner.strip_suffix('"')) {
        Some(inner) => inner.replace("\"\"", "\"").replace('\r', "\n"),
        None => text,
    }
}

/// The quote that closes the one at `open`. Two in a row stand for one in the text.
fn closing_quote(text: &[u8], open: usize) -> Option<usize> {
    let mut at = open + 1;
    loop {
        at += memchr(b'"', &text[at..])?;
        if text.get(at + 1) != Some(&b'"') {
            return Some(at);
        }
        at += 2;
    }
}

/// Whether some quoted text has a line that starts the field with a puzzle, or has one beside a
/// delimiter. A prompt may quote its puzzle, but not like that.
fn has_row_of_its_own(text: &[u8]) -> bool {
    let is_run = |cells: Option<&[u8]>| cells.is_some_and(|cells| longest_run(cells) == LONG_RUN);
    let is_beside_run = |at: usize| {
        is_run(text[at + 1..].get(..LONG_RUN))
            || is_run(at.checked_sub(LONG_RUN).map(|start| &text[start..at]))
    };
    is_run(text.get(..LONG_RUN))
        || (0..text.len()).any(|at| DELIMITERS.contains(&text[at]) && is_beside_run(at))
}

/// Replaces the line breaks inside quoted fields with `\r`, and gives the length of the whole
/// records in `text`. That is all of it, unless a field may yet be closed by text still to come.
pub(super) fn join_lines(text: &mut [u8], is_last: bool) -> usize {
    let mut at = 0;
    while let Some(offset) = memchr(b'"', &text[at..]) {
        let open = at + offset;
        at = open + 1;
        let starts_field =
            text[..open].last().is_none_or(|byte| *byte == b'\n' || DELIMITERS.contains(byte));
        if !starts_field {
            continue;
        }
        let close = closing_quote(text, open);
        let inside = &text[at..close.unwrap_or(text.len())];
        if let (Some(close), None) = (close, memchr(b'\n', inside)) {
            at = close + 1;
            continue;
        }
        if memchr_iter(b'\n', inside).nth(MAX_FIELD_LINES).is_some() || has_row_of_its_own(inside) {
            continue;
        }
        // Two puzzles are two records, whatever the quotes say.
        if inside.split(|&byte| byte == b'\n').filter(|line| longest_run(line) >= LONG_RUN).count()
            > 1
        {
            continue;
        }
        let line_start = memrchr(b'\n', &text[..open]).map_or(0, |end| end + 1);
        // A comment is free text, whose quotes need not pair up.
        if text[line_start] == b'#' {
            continue;
        }
        match close {
            Some(close) if text[close + 1] == b'\n' || DELIMITERS.contains(&text[close + 1]) => {
                text[at..close]
                    .iter_mut()
                    .filter(|byte| **byte == b'\n')
                    .for_each(|byte| *byte = b'\r');
                at = close + 1;
            }
            None if !is_last => return line_start,
            _ => {}
        }
    }
    text.len()
}
