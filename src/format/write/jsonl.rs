//! A JSON object on each line.

use super::encoder::{Encoder, Report, View, Writer};
use super::row::Row;
use super::spelling::Spelling;

pub(crate) const WRITER: Writer = Writer::appending(View::Objects, |_| Ok(Box::new(JsonLines)));

struct JsonLines;

impl Encoder for JsonLines {
    fn row(&self, row: &Row<'_>, piece: &mut Vec<u8>) {
        append_object(row, piece);
        piece.push(b'\n');
    }

    fn report(&self, report: &Report, piece: &mut Vec<u8>) -> bool {
        piece.extend_from_slice(report.json.as_bytes());
        piece.push(b'\n');
        true
    }
}

pub(super) fn append_object(row: &Row<'_>, out: &mut Vec<u8>) {
    row.spell(Spelling::Json, out);
    out.push(b'}');
}
