//! JSON Lines: a record on each line.

use std::fmt;
use std::sync::Arc;

use super::recognize;
use crate::board::Grid;
use crate::format::read::binary::StoredRow;
use crate::format::read::error::ReadError;
use crate::format::read::field::{self, BYTE_ORDER_MARK};
use crate::format::read::lines::{Lines, Taken};
use crate::format::read::options::Options;
use crate::format::read::reader::{Dialect, Reader, Sniffed, Text};
use crate::format::read::sink::LineParser;
use crate::format::read::value::{self, LineRecords};
use crate::format::{Flaw, Puzzle, Record};

pub(crate) const LINES: Reader = Reader { recognizes: recognize::is_lines, sniff };

fn sniff(text: &mut Text<'_>) -> Sniffed {
    Ok(Box::new(JsonLines { options: text.options.clone(), row_type: None }))
}

#[derive(Debug)]
pub(in crate::format::read) struct JsonLines {
    pub(in crate::format::read) options: Options,
    /// If the lines are the rows of a binary array, which stand for JSON values.
    pub(in crate::format::read) row_type: Option<Arc<dyn StoredRow>>,
}

impl JsonLines {
    /// The puzzle of a line that holds nothing else.
    #[inline(always)]
    fn lone_puzzle(&self, line: &[u8]) -> Option<Grid> {
        if self.options.symbols.is_some() || self.options.chosen().is_any() {
            return None;
        }
        let shape = self.options.shape;
        let grid = match (&self.row_type, line) {
            (Some(row_type), row) => row_type.grid(row, shape),
            (None, [b'"', cells @ .., b'"']) => field::plain_grid(cells, shape),
            (None, line) => value::digit_array(line, shape),
        };
        grid.filter(|grid| !field::is_full(grid))
    }
}

impl fmt::Display for JsonLines {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON Lines")
    }
}

impl Dialect for JsonLines {
    /// Parses lines here until one holds a puzzle, so that a file of no use is refused as a whole.
    fn read(self: Box<Self>, text: &mut Text<'_>) -> Result<(), ReadError> {
        while !text.emitter.has_puzzle() {
            let mut records = Vec::new();
            match text.lines.take(1)? {
                Taken::Lines(line) => drop(self.parse_lines(line, &mut records)),
                Taken::Overlong { line, .. } => return Err(ReadError::at(line, Flaw::TooLong)),
                Taken::End => break,
            }
            text.emitter.extend(records)?;
            if text.lines.is_drained() && !text.options.fields {
                text.emitter.flush()?;
            }
        }
        text.pass_lines(self)
    }
}

impl LineParser for JsonLines {
    fn parse_lines(&self, lines: Lines<'_>, records: &mut Vec<Record>) -> u64 {
        let (mut reader, mut json) = (LineRecords::new(&self.options), Vec::new());
        records.reserve(lines.count);
        for (number, line) in lines.numbered() {
            if let Some(grid) = self.lone_puzzle(line) {
                records.push(Record::bare(number, Puzzle::Grid(grid)));
            } else if let Some(row_type) = &self.row_type {
                json.clear();
                row_type.append_json(line, &mut json);
                records.push(reader.record(number, &json));
            } else if !line.trim_ascii().is_empty() {
                records.push(
                    reader.record(number, line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line)),
                );
            }
        }
        0
    }
}
