//! The rows of a table, as RFC 4180 has them.

use std::collections::VecDeque;
use std::fmt;

use csv::{ByteRecord, Reader, ReaderBuilder};

use crate::format::formula::without_guard;
use crate::format::read::board::find_ruled;
use crate::format::read::board::{Likeness, Notation};
use crate::format::read::row::{Names, Row, Value};

pub(super) const DELIMITERS: [u8; 4] = *b",\t;|";

#[derive(Clone, Default)]
pub(super) struct Table {
    /// `None` if the fields are words, with spaces or colons between them.
    pub(super) delimiter: Option<u8>,
    pub(super) names: Names,
    /// The header's text. It comes again where files were joined.
    pub(super) header: Option<Vec<u8>>,
    /// Whether even a blank line is a row, as in a single column of replies.
    pub(super) has_every_line: bool,
}

impl Table {
    /// Whether a line that starts like a comment is a row under the header, whose first field is a
    /// tag, a color or a path. A row whose puzzle is missing shows by its other fields.
    pub(super) fn is_row(&self, row: &Row, notation: &Notation) -> bool {
        let others = || row.values().skip(1);
        let has_board = others().any(|value| Likeness::of(value, notation) != Likeness::Other);
        let has_gap = others().any(Value::is_empty) && !others().all(Value::is_empty);
        let is_prompt = others().any(|value| value.text().len() > 81);
        let starts_with_puzzle =
            Likeness::of(Value::Text(row.get(0).text().get(1..).unwrap_or_default()), notation)
                .is_sound();
        self.header.is_some()
            && !starts_with_puzzle
            && (has_board || row.len() == self.names.len() && (has_gap || is_prompt))
    }
}

/// As the summary names it.
impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.delimiter {
            Some(b',') => f.write_str("CSV"),
            Some(b'\t') => f.write_str("TSV"),
            other => write!(f, "CSV separated by {:?}", char::from(other.unwrap_or(b' '))),
        }
    }
}

/// The crate's reader is made when a row first needs it.
#[derive(Default)]
pub(super) struct Splitter(Option<(Reader<VecDeque<u8>>, ByteRecord)>);

impl Splitter {
    /// Fills an empty `row` from one unit.
    #[inline(always)]
    pub(super) fn split(&mut self, table: &Table, line: &[u8], row: &mut Row) {
        let Some(delimiter) = table.delimiter else {
            // A colon ends a label, unless it belongs to a puzzle with rules.
            let words = line.split(|byte| b" \t".contains(byte)).flat_map(|word| {
                let is_ruled = find_ruled(word).is_some_and(|at| at.start == 0);
                word.split(move |&byte| byte == b':' && !is_ruled)
            });
            let words = words.filter(|word| !matches!(*word, b"" | b"-"));
            return words.for_each(|word| row.push(Value::Text(word)));
        };
        if let Some(rest) = split_simply(line, delimiter, row) {
            self.split_fully(rest, delimiter, row);
        }
    }

    fn split_fully(&mut self, line: &[u8], delimiter: u8, row: &mut Row) {
        let (reader, record) = self.0.get_or_insert_with(|| {
            let mut builder = ReaderBuilder::new();
            builder.delimiter(delimiter).has_headers(false).flexible(true);
            (builder.from_reader(VecDeque::new()), ByteRecord::new())
        });
        reader.get_mut().extend(line);
        reader.get_mut().push_back(b'\n');
        reader.read_byte_record(record).expect("memory can be read, and rows may have any width");
        record.iter().for_each(|field| row.push(Value::Text(without_guard(field))));
    }
}

/// Takes fields five times as fast as the crate, until one has a quote or a delimiter inside its quotes.
/// Gives the rest of the row from there.
#[inline(always)]
fn split_simply<'a>(line: &'a [u8], delimiter: u8, row: &mut Row) -> Option<&'a [u8]> {
    let mut start = 0;
    for end in memchr::memchr_iter(delimiter, line).chain([line.len()]) {
        row.push(Value::Text(without_guard(match &line[start..end] {
            [b'"', inner @ .., b'"'] if memchr::memchr(b'"', inner).is_none() => inner,
            // Many programs quote nothing between tabs, so that `"Easter" monster` is just text.
            text if delimiter == b'\t' && starts_with_quotation(text) => text,
            [b'"', ..] => return Some(&line[start..]),
            bare => bare,
        })));
        start = end + 1;
    }
    None
}

/// Whether a field's first quote is closed before the field ends.
#[inline(always)]
fn starts_with_quotation(field: &[u8]) -> bool {
    let [b'"', rest @ ..] = field else { return false };
    let after = memchr::memchr(b'"', rest).map_or(&[][..], |end| &rest[end + 1..]);
    !after.starts_with(b"\"") && !after.trim_ascii().is_empty()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::super::unit::Unit;
    use super::*;

    proptest! {
        #![proptest_config(Config { cases: 3000, rng_seed: RngSeed::Fixed(81), failure_persistence: None, ..Config::default() })]

        #[test]
        fn rows_end_and_split_where_the_crate_says(text in "[a1,\"\r\n ]{0,24}") {
            let table = Table { delimiter: Some(b','), ..Table::default() };
            let (mut splitter, mut row, mut rows, mut taken) = (Splitter::default(), Row::default(), Vec::new(), 0);
            for (line, unit) in Unit::all(text.as_bytes(), 1, table.delimiter, true) {
                taken += unit.whole.len();
                if !unit.content.is_empty() {
                    row.begin(line);
                    splitter.split(&table, unit.content, &mut row);
                    rows.push(row.values().map(|value| value.text().into_owned()).collect::<Vec<_>>());
                }
            }
            let mut reader = ReaderBuilder::new().has_headers(false).flexible(true).from_reader(text.as_bytes());
            let mut expected: Vec<Vec<Vec<u8>>> = reader.byte_records().map(|record| record.unwrap().iter().map(Vec::from).collect()).collect();
            // The crate closes a quote that is left open.
            if taken < text.len() {
                expected.pop();
            }
            prop_assert_eq!(rows, expected);
        }
    }
}
