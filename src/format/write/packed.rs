//! Rows in a compact form, for the formats that store columns. A worker packs rows into its piece,
//! and the file's encoder takes them apart again.
//!
//! A row is its length, and then for each cell a tag and either a number or a length and some text.

use super::cell::Cell;
use super::row::Row;

/// A cell, reduced to what such formats store.
#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) enum Datum<'a> {
    Null,
    Integer(u64),
    Float(f64),
    /// In UTF-8.
    Text(&'a [u8]),
    Json(&'a [u8]),
}

const NULL: u8 = 0;
const INTEGER: u8 = 1;
const FLOAT: u8 = 2;
const TEXT: u8 = 3;
const JSON: u8 = 4;

pub(crate) fn pack(row: &Row<'_>, piece: &mut Vec<u8>) {
    with_length(piece, |piece| row.each_cell(|_, _, cell| pack_cell(cell, piece)));
}

#[inline]
fn pack_cell(cell: &Cell<'_>, piece: &mut Vec<u8>) {
    piece.push(match cell {
        Cell::Empty | Cell::Bytes(_) => return piece.push(NULL),
        Cell::Integer(_) => INTEGER,
        Cell::Rating(_) | Cell::Decimal(_) => FLOAT,
        Cell::Board(_) | Cell::BoardWithBoxes(_) | Cell::Pencilmarks(_) | Cell::Text(_) => TEXT,
        Cell::Words(_) | Cell::Json(_) => JSON,
    });
    match cell {
        Cell::Integer(number) => piece.extend_from_slice(&number.to_le_bytes()),
        Cell::Rating(rating) => piece.extend_from_slice(&rating.to_f64().to_le_bytes()),
        Cell::Decimal(text) => piece.extend(text.parse().unwrap_or(f64::NAN).to_le_bytes()),
        Cell::Text(text) | Cell::Json(text) => {
            with_length(piece, |piece| piece.extend_from_slice(text.as_bytes()))
        }
        Cell::Words(words) => with_length(piece, |piece| {
            serde_json::to_writer(piece, words).expect("a Vec takes any write")
        }),
        _ => with_length(piece, |piece| cell.append_board(piece)),
    }
}

#[inline]
fn with_length(piece: &mut Vec<u8>, fill: impl FnOnce(&mut Vec<u8>)) {
    piece.extend_from_slice(&[0; 4]);
    let start = piece.len();
    fill(piece);
    let length = u32::try_from(piece.len() - start).expect("a row is far shorter than 4 GiB");
    piece[start - 4..start].copy_from_slice(&length.to_le_bytes());
}

/// The rows of some pieces.
pub(crate) fn rows(piece: &[u8]) -> impl Iterator<Item = Packed<'_>> {
    let mut rest = Packed(piece);
    std::iter::from_fn(move || (!rest.0.is_empty()).then(|| Packed(rest.take_text())))
}

/// The first rows, up to the one with which they reach `bytes` in size.
pub(crate) fn first_rows(piece: &[u8], bytes: usize) -> &[u8] {
    let mut rest = Packed(piece);
    while !rest.0.is_empty() && piece.len() - rest.0.len() < bytes {
        rest.take_text();
    }
    &piece[..piece.len() - rest.0.len()]
}

/// The cells of one row that are not yet taken.
#[derive(Clone, Copy)]
pub(crate) struct Packed<'a>(&'a [u8]);

impl<'a> Packed<'a> {
    #[inline(always)]
    pub(crate) fn take_cell(&mut self) -> Datum<'a> {
        match self.take() {
            [INTEGER] => Datum::Integer(u64::from_le_bytes(self.take())),
            [FLOAT] => Datum::Float(f64::from_le_bytes(self.take())),
            [TEXT] => Datum::Text(self.take_text()),
            [JSON] => Datum::Json(self.take_text()),
            _ => Datum::Null,
        }
    }

    #[inline]
    fn take<const N: usize>(&mut self) -> [u8; N] {
        let (bytes, rest) = self.0.split_first_chunk().expect("a row has a cell for each column");
        self.0 = rest;
        *bytes
    }

    #[inline]
    fn take_text(&mut self) -> &'a [u8] {
        let length = u32::from_le_bytes(self.take()) as usize;
        let text;
        (text, self.0) = self.0.split_at(length);
        text
    }
}
