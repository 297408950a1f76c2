//! One JSON document: a list with an object on each line.

use std::io::{self, Write};

use super::encoder::{Encoder, Encoding, View};
use super::jsonl::append_object;
use super::row::Row;

pub(in crate::format) const ENCODING: Encoding = Encoding {
    joins_shards: false,
    ..Encoding::appending(View::Objects, |setup| {
        Ok(Box::new(JsonArray { is_open: setup.is_continued }))
    })
};

/// Every row starts with a comma. That of the first becomes the opening bracket.
struct JsonArray {
    is_open: bool,
}

impl Encoder for JsonArray {
    fn row(&self, row: &Row<'_>, piece: &mut Vec<u8>) {
        piece.extend_from_slice(b",\n");
        append_object(row, piece);
    }

    fn append(&mut self, piece: &[u8], file: &mut dyn Write) -> io::Result<()> {
        let was_open = std::mem::replace(&mut self.is_open, true);
        file.write_all(if was_open { b"," } else { b"[" })?;
        file.write_all(&piece[1..])
    }

    fn end(&mut self, file: &mut dyn Write) -> io::Result<()> {
        file.write_all(if self.is_open { b"\n]\n" } else { b"[]\n" })
    }
}
