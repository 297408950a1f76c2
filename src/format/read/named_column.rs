//! One column of a table whose fields are free text, such as a model's replies.
//!
//! The reader of puzzles goes by the boards in a row to tell a stray quote from a field of several
//! lines. Here there may be none, so quotes are taken at their word.

use super::split::{DELIMITERS, Splitter, unquote};

/// The most lines of titles above the header.
const MAX_TITLES: usize = 16;

/// The fields under `name`, if a header has it. In a table of one column, each row is one field.
pub(crate) fn named_column(table: &str, name: &str) -> Option<Vec<String>> {
    let mut lines = table.split_inclusive('\n');
    let header = lines.by_ref().take(MAX_TITLES).enumerate().find_map(|(place, line)| {
        Header::naming(name, line).filter(|header| place == 0 || header.width > 1)
    })?;
    let body: String = lines.collect();
    Some(rows(&body, header.delimiter).filter_map(|row| header.field_of(row)).collect())
}

struct Header {
    delimiter: u8,
    width: usize,
    /// Where the wanted column is.
    index: usize,
}

impl Header {
    fn naming(name: &str, line: &str) -> Option<Self> {
        DELIMITERS.into_iter().find_map(|delimiter| {
            let names =
                Splitter::fields_of(line.trim_end_matches(['\r', '\n']).as_bytes(), delimiter);
            let index =
                names.iter().position(|own| unquote(own).trim().eq_ignore_ascii_case(name))?;
            Some(Self { delimiter, width: names.len(), index })
        })
    }

    /// `None` for an empty row among several columns, which spreadsheets leave.
    fn field_of(&self, row: &str) -> Option<String> {
        // To the splitter, a line break inside a field is `\r`.
        let row = row.trim_end_matches('\r').replace("\r\n", "\r").replace('\n', "\r");
        if self.width == 1 {
            return Some(unquote(row.as_bytes()).into_owned());
        }
        let fields = Splitter::fields_of(row.as_bytes(), self.delimiter);
        let field = fields.get(self.index).copied().unwrap_or_default();
        fields
            .iter()
            .any(|field| !field.trim_ascii().is_empty())
            .then(|| unquote(field).into_owned())
    }
}

fn rows(body: &str, delimiter: u8) -> impl Iterator<Item = &str> {
    let (mut is_in_quotes, mut previous) = (false, '\n');
    body.split_terminator(move |sign: char| {
        // A quote in the middle of a bare field opens nothing.
        let may_open = ['\n', '"', delimiter.into()].contains(&previous);
        is_in_quotes ^= sign == '"' && (is_in_quotes || may_open);
        previous = sign;
        sign == '\n' && !is_in_quotes
    })
}
