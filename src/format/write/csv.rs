//! A header, then a row for each record, with a delimiter between the cells.

use std::io::{self, Write};

use super::cell::Cell;
use super::delimited::{Delimited, Style, end_record};
use super::encoder::{Encoder, Setup, View, Writer};
use super::row::Row;
use super::spelling::Spelling;

pub(crate) const WRITER: Writer = Writer {
    keeps_bytes: true,
    ..Writer::appending(View::Table, |setup| Ok(Table::boxed(b',', setup)))
};

pub(crate) const TSV_WRITER: Writer =
    Writer { encoder: |setup| Ok(Table::boxed(b'\t', setup)), ..WRITER };

struct Table {
    cells: Delimited,
    /// Empty if the header is written already.
    names: Vec<Vec<u8>>,
}

impl Table {
    fn boxed(delimiter: u8, setup: &Setup<'_>) -> Box<dyn Encoder> {
        let columns = setup.header.columns.iter().filter(|_| !setup.is_continued);
        let names = columns
            .map(|heading| heading.undecoded.clone().unwrap_or(heading.name.clone().into()))
            .collect();
        Box::new(Self { names, cells: Delimited::new(delimiter, setup.style) })
    }
}

impl Encoder for Table {
    fn row(&self, row: &Row<'_>, piece: &mut Vec<u8>) {
        let start = piece.len();
        row.spell(Spelling::Delimited(&self.cells), piece);
        end_record(start, piece);
    }

    fn begin(&mut self, file: &mut dyn Write) -> io::Result<()> {
        let mut header = Vec::new();
        if !self.names.is_empty() {
            append_cells(&self.cells, self.names.iter().map(|name| Cell::Bytes(name)), &mut header);
        }
        file.write_all(&header)
    }
}

/// Appends one row of CSV, for a table that no task makes.
pub(crate) fn append_record<'a>(cells: impl IntoIterator<Item = Cell<'a>>, out: &mut Vec<u8>) {
    append_cells(&Delimited::new(b',', Style::default()), cells.into_iter(), out);
}

fn append_cells<'a>(table: &Delimited, cells: impl Iterator<Item = Cell<'a>>, out: &mut Vec<u8>) {
    let (start, spelling) = (out.len(), Spelling::Delimited(table));
    for (index, cell) in cells.enumerate() {
        spelling.begin(&[], index, out);
        spelling.append(cell, out);
    }
    end_record(start, out);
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
            append_cells(&writer, fields.iter().map(|field| Cell::Text(field.into())), &mut text);
            let reader = ::csv::ReaderBuilder::new().has_headers(false).from_reader(&text[..]);
            let records: Vec<Vec<String>> = reader.into_deserialize().map(Result::unwrap).collect();
            prop_assert_eq!(records, [fields]);
        }
    }
}
