//! The ways in which a cell becomes bytes.
//!
//! They are one type, so that each task's first columns can be compiled together with all of them.

use super::cell::{Cell, append_integer, append_marks, append_prefixed};
use super::delimited::Delimited;
use super::header::Heading;
use super::packed::{self, Datum};
use crate::format::json;

#[derive(Clone, Copy)]
pub(super) enum Spelling<'a> {
    Delimited(&'a Delimited),
    /// The members of an object, with its opening brace.
    Json,
    Packed,
}

impl Spelling<'_> {
    /// Appends what comes before the cell at `index`.
    #[inline(always)]
    pub(super) fn begin(self, headings: &[Heading], index: usize, out: &mut Vec<u8>) {
        match self {
            Self::Delimited(table) if index > 0 => out.push(table.delimiter),
            Self::Json => {
                out.push(if index == 0 { b'{' } else { b',' });
                out.extend_from_slice(headings[index].json_key.as_bytes());
            }
            _ => {}
        }
    }

    /// The cell is taken apart at once. If anything borrowed it, its kind would be tested at run time.
    #[inline(always)]
    pub(super) fn append(self, cell: Cell<'_>, out: &mut Vec<u8>) {
        match cell {
            Cell::Empty => self.null(out),
            Cell::Integer(number) => match self {
                Self::Packed => Datum::Integer(number).pack(out),
                _ => append_integer(number, out),
            },
            Cell::Rating(rating) => self.float(rating.to_f64(), out),
            Cell::Decimal(digits) => self.decimal(&digits, out),
            Cell::Board(board) => self.board(
                #[inline(always)]
                |out| board.write_line(out),
                out,
            ),
            Cell::BoardWithBoxes(board) => self.rare_board(&|out| append_prefixed(board, out), out),
            Cell::Pencilmarks(marks) => self.rare_board(&|out| append_marks(marks, out), out),
            Cell::Text(text) => self.text(&text, out),
            Cell::Words(words) => self.words(&words, out),
            Cell::Json(json) => self.json(json.as_bytes(), out),
            Cell::Bytes(bytes) => match self {
                Self::Delimited(table) => table.text(bytes, out),
                _ => self.null(out),
            },
        }
    }

    #[inline(always)]
    fn null(self, out: &mut Vec<u8>) {
        match self {
            Self::Delimited(_) => {}
            Self::Json => out.extend_from_slice(b"null"),
            Self::Packed => Datum::Null.pack(out),
        }
    }

    fn float(self, number: f64, out: &mut Vec<u8>) {
        match self {
            Self::Packed => Datum::Float(number).pack(out),
            _ => json::append(&number, out),
        }
    }

    fn decimal(self, digits: &str, out: &mut Vec<u8>) {
        match self {
            Self::Packed => self.float(digits.parse().unwrap_or(f64::NAN), out),
            _ => out.extend_from_slice(digits.as_bytes()),
        }
    }

    /// What `fill` appends never needs escaping.
    #[inline(always)]
    fn board(self, fill: impl FnOnce(&mut Vec<u8>), out: &mut Vec<u8>) {
        let start = out.len();
        match self {
            Self::Delimited(_) => {}
            Self::Json => out.push(b'"'),
            Self::Packed => Datum::Text(b"").pack(out),
        }
        fill(out);
        match self {
            Self::Delimited(table) => table.end_board(start, out),
            Self::Json => out.push(b'"'),
            Self::Packed => packed::end_text(start, out),
        }
    }

    #[cold]
    fn rare_board(self, fill: &dyn Fn(&mut Vec<u8>), out: &mut Vec<u8>) {
        self.board(fill, out);
    }

    #[inline(always)]
    fn text(self, text: &str, out: &mut Vec<u8>) {
        // Most texts are one word, such as a status, which is safe everywhere.
        let is_word = || text.bytes().all(|byte| byte.is_ascii_lowercase());
        match self {
            Self::Packed => Datum::Text(text.as_bytes()).pack(out),
            Self::Delimited(_) if is_word() => out.extend_from_slice(text.as_bytes()),
            Self::Delimited(table) => table.text(text.as_bytes(), out),
            Self::Json if is_word() => {
                self.board(|out| out.extend_from_slice(text.as_bytes()), out)
            }
            Self::Json => json::append(text, out),
        }
    }

    fn words(self, words: &[&str], out: &mut Vec<u8>) {
        match self {
            Self::Delimited(table) => table.text(words.join("|").as_bytes(), out),
            _ => self.json(&serde_json::to_vec(words).expect("words serialize"), out),
        }
    }

    fn json(self, json: &[u8], out: &mut Vec<u8>) {
        match self {
            Self::Delimited(table) => table.text(json, out),
            Self::Json => out.extend_from_slice(json),
            Self::Packed => Datum::Json(json).pack(out),
        }
    }
}
