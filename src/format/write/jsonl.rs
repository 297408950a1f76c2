//! A JSON object on each line.

use super::cell::{Cell, append_integer};
use super::encoder::{Encoder, Report, View, Writer};
use super::row::Row;
use crate::format::json::append as append_json;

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
    row.each_cell(|index, heading, cell| {
        out.push(if index == 0 { b'{' } else { b',' });
        out.extend_from_slice(heading.json_key.as_bytes());
        match cell {
            Cell::Empty | Cell::Bytes(_) => out.extend_from_slice(b"null"),
            Cell::Integer(number) => append_integer(*number, out),
            Cell::Rating(rating) => append_json(&rating.to_f64(), out),
            Cell::Board(_) | Cell::BoardWithBoxes(_) | Cell::Pencilmarks(_) => {
                out.push(b'"');
                cell.append_board(out);
                out.push(b'"');
            }
            Cell::Text(text) => append_json(text, out),
            Cell::Words(words) => append_json(words, out),
            Cell::Decimal(text) => out.extend_from_slice(text.as_bytes()),
            Cell::Json(json) => out.extend_from_slice(json.as_bytes()),
        }
    });
    out.push(b'}');
}
