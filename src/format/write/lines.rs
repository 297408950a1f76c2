//! A line for each record.

use super::encoder::{Encoder, Report, View, Writer};
use super::row::Row;

pub(crate) const WRITER: Writer =
    Writer { copies_lines: true, ..Writer::appending(View::Plain, |_| Ok(Box::new(Lines))) };

struct Lines;

impl Encoder for Lines {
    fn row(&self, row: &Row<'_>, piece: &mut Vec<u8>) {
        row.append_line(piece);
    }

    fn report(&self, report: &Report, piece: &mut Vec<u8>) -> bool {
        piece.extend_from_slice(report.text.as_bytes());
        true
    }
}
