//! A header, then a row for each record, with a delimiter between the cells.
//!
//! Boards and numbers, which are nearly all the cells, need no quotes and so no scan. That makes this
//! several times as fast as the `csv` crate's writer. It is tested against that crate's reader.

use std::io::{self, Write};

use super::cell::{Cell, append_integer};
use super::encoder::{Encoder, Setup, Style, View, Writer};
use super::row::Row;
use crate::format::formula::needs_guard;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

pub(crate) const WRITER: Writer = Writer {
    keeps_bytes: true,
    ..Writer::appending(View::Table, |setup| Ok(Delimited::boxed(b',', setup)))
};

pub(crate) const TSV_WRITER: Writer =
    Writer { encoder: |setup| Ok(Delimited::boxed(b'\t', setup)), ..WRITER };

struct Delimited {
    delimiter: u8,
    needs_quotes: [bool; 256],
    style: Style,
    /// Empty if the header is written already.
    names: Vec<Vec<u8>>,
}

/// Appends one row of CSV, for a table that no task makes.
pub(crate) fn append_record<'a>(cells: impl IntoIterator<Item = Cell<'a>>, out: &mut Vec<u8>) {
    Delimited::new(b',', Style::default()).record(cells.into_iter(), out);
}

impl Encoder for Delimited {
    fn row(&self, row: &Row<'_>, piece: &mut Vec<u8>) {
        let start = piece.len();
        let bare =
            if self.style.spreadsheet { 0 } else { row.append_bare_cells(self.delimiter, piece) };
        row.each_cell_from(bare, |index, _, cell| self.cell(index, cell, piece));
        end_record(start, piece);
    }

    fn begin(&mut self, file: &mut dyn Write) -> io::Result<()> {
        let mut header = Vec::new();
        if !self.names.is_empty() {
            self.record(self.names.iter().map(|name| Cell::Bytes(name)), &mut header);
        }
        file.write_all(&header)
    }
}

impl Delimited {
    fn boxed(delimiter: u8, setup: &Setup<'_>) -> Box<dyn Encoder> {
        let columns = setup.header.columns.iter().filter(|_| !setup.is_continued);
        let names = columns
            .map(|heading| heading.undecoded.clone().unwrap_or(heading.name.clone().into()))
            .collect();
        Box::new(Self { names, ..Self::new(delimiter, setup.style) })
    }

    fn new(delimiter: u8, style: Style) -> Self {
        // A spreadsheet may split CSV at semicolons and tabs too, and find a formula after one.
        let quoted: &[u8] = if delimiter == b',' { b",;\t" } else { &[delimiter] };
        let mut needs_quotes = [false; 256];
        quoted.iter().chain(b"\"\r\n").for_each(|&byte| needs_quotes[usize::from(byte)] = true);
        Self { delimiter, needs_quotes, style, names: Vec::new() }
    }

    fn record<'a>(&self, cells: impl Iterator<Item = Cell<'a>>, out: &mut Vec<u8>) {
        let start = out.len();
        cells.enumerate().for_each(|(index, cell)| self.cell(index, &cell, out));
        end_record(start, out);
    }

    #[inline]
    fn cell(&self, index: usize, cell: &Cell<'_>, out: &mut Vec<u8>) {
        if index > 0 {
            out.push(self.delimiter);
        }
        match cell {
            Cell::Empty => {}
            Cell::Integer(number) => append_integer(*number, out),
            Cell::Rating(rating) => {
                out.extend_from_slice(format!("{:.1}", rating.to_f64()).as_bytes())
            }
            // A spreadsheet keeps the value of the formula `="…"` as text.
            Cell::Board(_) | Cell::BoardWithBoxes(_) | Cell::Pencilmarks(_)
                if self.style.spreadsheet =>
            {
                let mut formula = b"=\"".to_vec();
                cell.append_board(&mut formula);
                formula.push(b'"');
                append_quoted(&formula, out);
            }
            Cell::Board(_) | Cell::BoardWithBoxes(_) | Cell::Pencilmarks(_) => {
                cell.append_board(out)
            }
            Cell::Text(text) | Cell::Json(text) => self.text(text.as_bytes(), out),
            Cell::Decimal(text) => out.extend_from_slice(text.as_bytes()),
            Cell::Bytes(text) => self.text(text, out),
            Cell::Words(words) => self.text(words.join("|").as_bytes(), out),
        }
    }

    #[inline]
    fn text(&self, text: &[u8], out: &mut Vec<u8>) {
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
fn end_record(start: usize, out: &mut Vec<u8>) {
    // Readers skip an empty line, and would lose the row.
    if out.len() == start {
        append_quoted(b"", out);
    }
    out.push(b'\n');
}

fn append_quoted(text: &[u8], out: &mut Vec<u8>) {
    out.push(b'"');
    for part in text.split_inclusive(|&byte| byte == b'"') {
        out.extend_from_slice(part);
        out.extend(part.last().filter(|&&last| last == b'"'));
    }
    out.push(b'"');
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(81), failure_persistence: None, ..Config::default() })]

        #[test]
        fn the_csv_crate_reads_back_every_record(fields in prop::collection::vec("[a1é,;\t\"\r\n =#']{0,6}", 1..5)) {
            let mut text = Vec::new();
            let writer = Delimited::new(b',', Style { verbatim: true, ..Style::default() });
            writer.record(fields.iter().map(|field| Cell::Text(field.into())), &mut text);
            let reader = ::csv::ReaderBuilder::new().has_headers(false).from_reader(&text[..]);
            let records: Vec<Vec<String>> = reader.into_deserialize().map(Result::unwrap).collect();
            prop_assert_eq!(records, [fields]);
        }
    }
}
