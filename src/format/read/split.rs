//! Cuts a row of a table into its fields.

use std::borrow::Cow;

use csv_core::{ReadFieldResult, ReaderBuilder, Terminator};
use memchr::memchr;

use super::bytes::to_utf8;

/// The separators that make a file a table even if it has no header.
pub(super) const DELIMITERS: [u8; 4] = *b",;\t|";

/// Splits one row after another.
#[derive(Default)]
pub(super) struct Splitter<'a> {
    /// Those of the last row, with their quotes.
    pub(super) fields: Vec<&'a [u8]>,
    /// The parser for a delimiter. It is slow to build, and most files never need one.
    csv: Option<(u8, Box<csv_core::Reader>)>,
}

impl<'a> Splitter<'a> {
    /// The fields of a single row.
    pub(super) fn fields_of(line: &'a [u8], delimiter: u8) -> Vec<&'a [u8]> {
        if !line.contains(&delimiter) {
            return vec![line];
        }
        let mut splitter = Self::default();
        splitter.split(line, delimiter);
        splitter.fields
    }

    /// False if a quote is left open. Spaces may come before a field's quote, so a space as
    /// `delimiter` means any run of spaces.
    #[inline]
    pub(super) fn split(&mut self, line: &'a [u8], delimiter: u8) -> bool {
        let mut rest = if delimiter == b' ' { line.trim_ascii() } else { line };
        self.fields.clear();
        loop {
            let start = indent(rest);
            let field = &rest[start..];
            let length =
                plain_length(field, delimiter).or_else(|| self.any_length(field, delimiter));
            let end = length.map_or(rest.len(), |length| start + length);
            self.fields.push(&rest[..end]);
            match rest.get(end + 1..) {
                Some(after) => rest = after,
                None => return length.is_some(),
            }
        }
    }

    /// The length of the field that `rest` starts with, or `None` if its quote is never closed. The
    /// parser gets no more than the row, so that a stray quote cannot reach into the next.
    fn any_length(&mut self, rest: &[u8], delimiter: u8) -> Option<usize> {
        self.csv.take_if(|(built_for, _)| *built_for != delimiter);
        let (_, csv) = self.csv.get_or_insert_with(|| {
            let mut builder = ReaderBuilder::new();
            (
                delimiter,
                Box::new(builder.delimiter(delimiter).terminator(Terminator::Any(b'\n')).build()),
            )
        });
        csv.reset();
        let (mut at, mut unquoted) = (0, [0; 128]);
        while at < rest.len() {
            let (result, taken, _) = csv.read_field(&rest[at..], &mut unquoted);
            at += taken;
            if let ReadFieldResult::Field { .. } = result {
                return Some(at - 1);
            }
        }
        // Inside quotes, a line end is copied as text.
        let (.., copied) = csv.read_field(b"\n", &mut unquoted);
        (copied == 0).then_some(at)
    }
}

/// The length of the field that `rest` starts with, unless it opens a quote that is doubled or
/// never closed.
/// This goes straight to the field's end, where `csv_core` looks at each byte and copies it.
#[inline]
fn plain_length(rest: &[u8], delimiter: u8) -> Option<usize> {
    let quoted = match rest {
        [b'"', inner @ ..] => memchr(b'"', inner)? + 2,
        _ => 0,
    };
    match &rest[quoted..] {
        [b'"', ..] => None,
        after => Some(quoted + memchr(delimiter, after).unwrap_or(after.len())),
    }
}

#[inline]
fn indent(text: &[u8]) -> usize {
    text.iter().take_while(|&&byte| byte == b' ').count()
}

/// The text that a field stands for. Quotes that do not enclose the whole field are text.
#[inline]
pub(super) fn unquote(field: &[u8]) -> Cow<'_, str> {
    match field.trim_ascii() {
        [b'"', inner @ .., b'"'] if memchr::memchr2(b'"', b'\r', inner).is_some() => {
            let lines = inner.iter().map(|&byte| if byte == b'\r' { b'\n' } else { byte });
            to_utf8(&Vec::from_iter(lines)).replace("\"\"", "\"").into()
        }
        [b'"', inner @ .., b'"'] | inner => to_utf8(inner),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(Config { cases: 1000, rng_seed: RngSeed::Fixed(81), failure_persistence: None, ..Config::default() })]

        #[test]
        fn the_fast_path_agrees_with_csv_core(line in "[ab\",; ]{0,12}", delimiter in prop::sample::select(&b",; "[..])) {
            if let length @ Some(_) = plain_length(line.as_bytes(), delimiter) {
                prop_assert_eq!(length, Splitter::default().any_length(line.as_bytes(), delimiter));
            }
        }

        #[test]
        fn what_the_csv_crate_writes_reads_back(
            fields in prop::collection::vec(prop_oneof!["[a\",;\n]{0,6}", "[a\"]{300}"], 2..5),
            quotes_all in any::<bool>(),
        ) {
            let style = if quotes_all { csv::QuoteStyle::Always } else { csv::QuoteStyle::Necessary };
            let mut writer = csv::WriterBuilder::new().quote_style(style).from_writer(Vec::new());
            writer.write_record(&fields).unwrap();
            let row = String::from_utf8(writer.into_inner().unwrap()).unwrap();
            let row = row.strip_suffix('\n').unwrap().replace('\n', "\r");
            let mut splitter = Splitter::default();
            prop_assert!(splitter.split(row.as_bytes(), b','));
            prop_assert_eq!(splitter.fields.into_iter().map(unquote).collect::<Vec<_>>(), fields);
        }
    }
}
