//! Rows in a compact form, for the formats that store columns. A worker packs rows into its piece,
//! and the file's encoder takes them apart again.
//!
//! A row is its length, and then for each cell a tag and either a number or a length and some text.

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

impl Datum<'_> {
    #[inline(always)]
    pub(super) fn pack(self, piece: &mut Vec<u8>) {
        match self {
            Self::Null => piece.push(NULL),
            Self::Integer(number) => append_tagged(INTEGER, number.to_le_bytes(), piece),
            Self::Float(number) => append_tagged(FLOAT, number.to_le_bytes(), piece),
            Self::Text(text) | Self::Json(text) => {
                let tag = if let Self::Text(_) = self { TEXT } else { JSON };
                append_tagged(tag, stored_length(text.len()), piece);
                piece.extend_from_slice(text);
            }
        }
    }
}

#[inline(always)]
fn append_tagged<const N: usize>(tag: u8, bytes: [u8; N], piece: &mut Vec<u8>) {
    piece.push(tag);
    piece.extend_from_slice(&bytes);
}

/// Makes all that follows a part of the text that was packed at `start`.
#[inline(always)]
pub(super) fn end_text(start: usize, piece: &mut [u8]) {
    correct_length(&mut piece[start + 1..]);
}

/// Appends a row, whose cells `fill` packs.
#[inline(always)]
pub(super) fn append_row(piece: &mut Vec<u8>, fill: impl FnOnce(&mut Vec<u8>)) {
    let start = piece.len();
    piece.extend_from_slice(&stored_length(0));
    fill(piece);
    correct_length(&mut piece[start..]);
}

#[inline(always)]
fn correct_length(bytes: &mut [u8]) {
    let (length, rest) = bytes.split_first_chunk_mut().expect("a length comes first");
    *length = stored_length(rest.len());
}

#[inline(always)]
fn stored_length(length: usize) -> [u8; 4] {
    u32::try_from(length).expect("a row is far shorter than 4 GiB").to_le_bytes()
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
