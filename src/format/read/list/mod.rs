//! Formats with a puzzle on each line: plain lists and tables.

mod detect;
mod loose;
mod table;

pub(super) use detect::{Detection, detect, names_its_puzzles};
use table::Table;

use super::{Options, field, quotes};
use crate::format::{Puzzle, Record};

/// Where on each line the puzzle is.
#[derive(Debug)]
pub(crate) struct Layout {
    shape: Shape,
    /// The header's text. It comes again where files were joined.
    header: Option<Vec<u8>>,
    options: Options,
}

#[derive(Debug)]
enum Shape {
    /// Anywhere, among free text. With `has_solution`, a full grid alone is a solution that has
    /// lost its puzzle.
    Loose { has_solution: bool },
    /// In fixed columns.
    Table(Table),
}

impl Layout {
    /// Any line with one puzzle on it.
    pub(super) fn loose(options: &Options) -> Self {
        Self { shape: Shape::Loose { has_solution: false }, header: None, options: options.clone() }
    }

    pub(super) fn describe(&self) -> String {
        match &self.shape {
            Shape::Loose { .. } => "puzzle lines".into(),
            Shape::Table(table) => table.describe(),
        }
    }

    /// The line's record. `None` only for a comment, an empty row or the header over again:
    /// any other line that holds no puzzle is a damaged one.
    #[inline]
    pub(super) fn parse<'a>(
        &self,
        number: u64,
        line: &'a [u8],
        fields: &mut Vec<&'a [u8]>,
    ) -> Option<Record> {
        if let Shape::Loose { has_solution: false } = self.shape
            && !self.options.fields
            && let Some(board) = field::plain_board(line)
        {
            return Some(Record::bare(number, Puzzle::Board(board)));
        }
        let text = line.strip_prefix(field::BYTE_ORDER_MARK).unwrap_or(line);
        let is_header = self.header.as_deref() == Some(text);
        if is_header || is_empty_row(text) || (is_comment(text) && !self.is_data(text, fields)) {
            return None;
        }
        Some(match &self.shape {
            Shape::Loose { has_solution } => {
                loose::parse(number, text, *has_solution, &self.options)
            }
            Shape::Table(table) => table.parse(number, text, fields, &self.options),
        })
    }

    /// Whether a line that starts like a comment is a row of the table, with an id such as `#12`.
    fn is_data<'a>(&self, line: &'a [u8], fields: &mut Vec<&'a [u8]>) -> bool {
        matches!(&self.shape, Shape::Table(table) if table.has_numbered_row(line, fields))
    }
}

pub(super) fn is_comment(line: &[u8]) -> bool {
    const SPREADSHEET_ERRORS: [&str; 7] =
        ["N/A", "DIV/0!", "VALUE!", "REF!", "NAME?", "NUM!", "NULL!"];
    match line.trim_ascii() {
        // Not if the mark stands in a puzzle's first cell, or a spreadsheet put it there.
        [b'#', rest @ ..] => {
            rest.iter().take_while(|&&byte| field::is_cell(byte)).count() != 80
                && !SPREADSHEET_ERRORS.iter().any(|error| rest.starts_with(error.as_bytes()))
        }
        text => text.starts_with(b"//") || text.starts_with(b"```"),
    }
}

/// Nothing but separators, as spreadsheets write an empty row. Ctrl-Z ends files from DOS.
pub(super) fn is_empty_row(line: &[u8]) -> bool {
    line.iter().all(|byte| b" \"\x0c\x1a".contains(byte) || quotes::DELIMITERS.contains(byte))
}

/// An id such as `#12`, as opposed to a comment.
pub(super) fn is_numbered(line: &[u8]) -> bool {
    matches!(line, [b'#', b'0'..=b'9', ..])
}

/// A comment starts at a `#` after the puzzle. One before it is part of a label.
fn without_comment(line: &[u8]) -> &[u8] {
    let mut cells = 0;
    let end = line.iter().position(|&byte| {
        cells += usize::from(field::is_cell(byte));
        byte == b'#' && cells >= 81
    });
    &line[..end.unwrap_or(line.len())]
}
