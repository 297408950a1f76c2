//! A line for each record.

use super::cell::{Passage, Plain, append_line};
use super::encoder::{Encoder, Report, View, Writer};
use super::row::Row;

pub(crate) const WRITER: Writer =
    Writer { copies_lines: true, ..Writer::appending(View::Plain, |_| Ok(Box::new(Lines))) };

struct Lines;

impl Encoder for Lines {
    fn row(&self, row: &Row<'_>, piece: &mut Vec<u8>) {
        match row.plain() {
            Plain::Answer(board, word) => {
                if let Some(board) = board {
                    append_line(board, piece);
                }
                if let Some(word) = word {
                    piece.extend(board.map(|_| b' '));
                    piece.extend_from_slice(word.as_bytes());
                }
            }
            Plain::Pair(puzzle, solution) => {
                append_line(puzzle, piece);
                piece.push(b' ');
                append_line(solution, piece);
            }
            Plain::Remark(_, words) => piece.extend_from_slice(words.as_bytes()),
            Plain::Text(lines) => return piece.extend_from_slice(&lines),
            Plain::Prose(passages) => {
                return Passage::append_all(&passages, append_line, piece);
            }
        }
        piece.push(b'\n');
    }

    fn report(&self, report: &Report, piece: &mut Vec<u8>) -> bool {
        piece.extend_from_slice(report.text.as_bytes());
        true
    }
}
