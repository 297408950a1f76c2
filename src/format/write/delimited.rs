//! Cells with a delimiter between them, quoted as in RFC 4180.
//!
//! Boards and numbers, which are nearly all the cells, need no quotes and so no scan. That makes this
//! several times as fast as the `csv` crate's writer. It is tested against that crate's reader.

use crate::format::formula::needs_guard;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// The user's choices for the cells of a table.
#[derive(Clone, Copy, Default, Debug)]
pub(crate) struct Style {
    /// Write boards so that a spreadsheet keeps them as text.
    pub(crate) spreadsheet: bool,
    /// Write text unchanged, even if a spreadsheet would run it as a formula.
    pub(crate) verbatim: bool,
}

pub(super) struct Delimited {
    pub(super) delimiter: u8,
    needs_quotes: [bool; 256],
    style: Style,
}

impl Delimited {
    pub(super) fn new(delimiter: u8, style: Style) -> Self {
        // A spreadsheet may split CSV at semicolons and tabs too, and find a formula after one.
        let quoted: &[u8] = if delimiter == b',' { b",;\t" } else { &[delimiter] };
        let mut needs_quotes = [false; 256];
        quoted.iter().chain(b"\"\r\n").for_each(|&byte| needs_quotes[usize::from(byte)] = true);
        Self { delimiter, needs_quotes, style }
    }

    /// For a board that was appended at `start`.
    #[inline(always)]
    pub(super) fn end_board(&self, start: usize, out: &mut Vec<u8>) {
        if self.style.spreadsheet {
            make_formula(start, out);
        }
    }

    pub(super) fn text(&self, text: &[u8], out: &mut Vec<u8>) {
        if !self.style.verbatim && needs_guard(text) {
            self.field(&[b"'", text].concat(), out);
        } else {
            self.field(text, out);
        }
    }

    #[inline]
    fn field(&self, text: &[u8], out: &mut Vec<u8>) {
        // Many readers drop the padding around a bare field, and a byte order mark before it.
        let is_padded = text.trim_ascii().len() < text.len() || text.starts_with(BYTE_ORDER_MARK);
        if is_padded || text.iter().any(|&byte| self.needs_quotes[usize::from(byte)]) {
            append_quoted(text, out);
        } else {
            out.extend_from_slice(text);
        }
    }
}

#[inline]
pub(super) fn end_record(start: usize, out: &mut Vec<u8>) {
    // Readers skip an empty line, and would lose the row.
    if out.len() == start {
        append_quoted(b"", out);
    }
    out.push(b'\n');
}

/// A spreadsheet keeps the value of the formula `="…"` as text.
#[cold]
fn make_formula(start: usize, out: &mut Vec<u8>) {
    let formula = [b"=\"", &out[start..], b"\""].concat();
    out.truncate(start);
    append_quoted(&formula, out);
}

fn append_quoted(text: &[u8], out: &mut Vec<u8>) {
    out.push(b'"');
    for part in text.split_inclusive(|&byte| byte == b'"') {
        out.extend_from_slice(part);
        out.extend(part.last().filter(|&&last| last == b'"'));
    }
    out.push(b'"');
}
