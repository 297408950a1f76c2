//! One JSON document: a list with an object on each line.

use std::io::{self, Write};

use super::encoder::{Encoder, Report, View, Writer};
use super::jsonl::append_object;
use super::row::Row;

const CLOSING: &[u8] = b"\n]\n";

pub(crate) const WRITER: Writer = Writer {
    joins_shards: false,
    closing: CLOSING,
    ..Writer::appending(View::Objects, |setup| {
        Ok(Box::new(JsonArray { ending: setup.is_continued.then_some(CLOSING) }))
    })
};

/// Every row starts with a comma. That of the first becomes the opening bracket.
struct JsonArray {
    /// `None` until something is written.
    ending: Option<&'static [u8]>,
}

impl Encoder for JsonArray {
    fn row(&self, row: &Row<'_>, piece: &mut Vec<u8>) {
        piece.extend_from_slice(b",\n");
        append_object(row, piece);
    }

    /// A report is the whole document.
    fn report(&self, report: &Report, piece: &mut Vec<u8>) -> bool {
        piece.extend_from_slice(report.json.as_bytes());
        true
    }

    fn append(&mut self, piece: &[u8], file: &mut dyn Write) -> io::Result<()> {
        let Some(rows) = piece.strip_prefix(b",") else {
            self.ending = Some(b"\n");
            return file.write_all(piece);
        };
        file.write_all(if self.ending.replace(CLOSING).is_some() { b"," } else { b"[" })?;
        file.write_all(rows)
    }

    fn end(&mut self, file: &mut dyn Write) -> io::Result<()> {
        file.write_all(self.ending.unwrap_or(b"[]\n"))
    }
}
