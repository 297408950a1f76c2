//! JSON Lines: a record on each line.

use std::fmt;

use super::recognize;
use crate::board::Board;
use crate::format::read::error::ReadError;
use crate::format::read::field::{self, BYTE_ORDER_MARK};
use crate::format::read::lines::{Lines, Taken};
use crate::format::read::options::Options;
use crate::format::read::reader::{Dialect, Reader, Sniffed, Text};
use crate::format::read::sink::LineParser;
use crate::format::read::value::{self, RecordReader, Value};
use crate::format::{Flaw, Puzzle, Record};

pub(crate) const LINES: Reader = Reader { recognizes: recognize::is_lines, sniff };

fn sniff(text: &mut Text<'_>) -> Sniffed {
    Ok(Box::new(JsonLines(text.options.clone())))
}

#[derive(Debug)]
struct JsonLines(Options);

impl JsonLines {
    /// A line that is a puzzle in quotes and nothing else, as every row of a NumPy array is.
    #[inline]
    fn lone_puzzle(&self, line: &[u8]) -> Option<Board> {
        let [b'"', cells @ .., b'"'] = line else { return None };
        let is_plain = self.0.symbols.is_none() && !self.0.chosen().is_any();
        field::plain_board(cells).filter(|board| is_plain && board.clue_count() < 81)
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
        let (mut reader, mut nodes) = (RecordReader::new(&self.0), Vec::new());
        records.reserve(lines.count);
        for (number, line) in lines.numbered().filter(|(_, line)| !line.trim_ascii().is_empty()) {
            let line = line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line);
            if let Some(board) = self.lone_puzzle(line) {
                records.push(Record::bare(number, Puzzle::Board(board)));
                continue;
            }
            records.push(match value::parse(line, &mut nodes) {
                Ok(()) => reader.examine(Value::new(line, &nodes)).record(number),
                Err(error) => {
                    let reason = format!("{} at column {}", error.problem, error.offset + 1);
                    Record::bare(number, Flaw::Json(reason).into())
                }
            });
        }
        0
    }
}
