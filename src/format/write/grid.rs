//! Boxed rows for each board, and an empty line after each record.

use super::cell::{Passage, Plain};
use super::encoder::{Encoder, Report, View, Writer};
use super::row::Row;
use crate::board::Grid;

pub(crate) const WRITER: Writer = Writer::appending(View::Plain, |_| Ok(Box::new(Grids)));

struct Grids;

impl Encoder for Grids {
    fn row(&self, row: &Row<'_>, piece: &mut Vec<u8>) {
        let (board, words) = match row.plain() {
            Plain::Answer(board, word) => (board, word),
            Plain::Pair(puzzle, _) => (Some(puzzle), None),
            Plain::Remark(board, words) => (board, Some(words)),
            Plain::Text(lines) => return piece.extend_from_slice(&lines),
            Plain::Prose(passages) => {
                return Passage::append_all(&passages, Grid::write_grid, piece);
            }
        };
        if let Some(board) = board {
            row.refuse_rules_of(board);
            board.write_grid(piece);
            piece.push(b'\n');
        }
        if let Some(words) = words {
            piece.extend_from_slice(words.as_bytes());
            piece.push(b'\n');
        }
        piece.push(b'\n');
    }

    fn report(&self, report: &Report, piece: &mut Vec<u8>) -> bool {
        piece.extend_from_slice(report.text.as_bytes());
        true
    }
}
