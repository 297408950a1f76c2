//! The rows of one array, a block at a time, whatever its type and order.

use std::io::{self, Read, Seek, SeekFrom, Write};

use half::f16;

use super::header::{Element, ElementKind, Header};
use crate::format::json_text::{append_float, append_string};
use crate::format::read::{Content, MAX_RECORD_BYTES, SharedFile};

/// About so many bytes are read at once.
const BLOCK_BYTES: usize = 1 << 18;

pub(super) struct Array<'a> {
    pub(super) rows: u64,
    /// The shape of a row, without the sizes of 1.
    pub(super) row_shape: Vec<usize>,
    element: Element,
    storage: Storage<'a>,
    row_bytes: usize,
    /// The rows from `block_start` on, in C order.
    block: Vec<u8>,
    block_start: u64,
}

enum Storage<'a> {
    InOrder(Content<'a>),
    /// A file in Fortran order, and where its data starts.
    Transposed(SharedFile, u64),
}

impl<'a> Array<'a> {
    /// With `is_alone`, a shape such as (9, 9) is one board and not nine rows.
    pub(super) fn open(mut content: Content<'a>, is_alone: bool) -> io::Result<Self> {
        let (Header { element, is_fortran, mut shape }, start) =
            Header::read(&mut content).map_err(truncated)?;
        if shape.is_empty()
            || is_alone && matches!(shape[..], [81] | [9, 9]) && !element.is_string()
        {
            shape.insert(0, 1);
        }
        let product = |sizes: &[u64]| {
            sizes.iter().try_fold(element.bytes as u64, |all, &size| all.checked_mul(size))
        };
        let bytes = product(&shape).ok_or_else(|| absurd(&shape))?;
        let row_bytes =
            product(&shape[1..]).filter(|bytes| (1..=MAX_RECORD_BYTES as u64).contains(bytes));
        let row_bytes = row_bytes.ok_or_else(|| not_boards(&shape))? as usize;
        if let Content::Seekable(file) = &content
            && bytes > file.size().saturating_sub(start)
        {
            return Err(absurd(&shape));
        }
        let row_shape: Vec<_> =
            shape[1..].iter().map(|&size| size as usize).filter(|&size| size > 1).collect();
        let storage = match content {
            _ if !is_fortran || row_shape.is_empty() => Storage::InOrder(content),
            Content::Seekable(file) => Storage::Transposed(file, start),
            // Each row is spread over the whole array.
            Content::Stream(stream) => {
                let mut copy = tempfile::spooled_tempfile(BLOCK_BYTES);
                io::copy(&mut stream.take(bytes), &mut copy).and_then(|_| copy.flush())?;
                Storage::Transposed(SharedFile::new(copy)?, 0)
            }
        };
        Ok(Self {
            rows: shape[0],
            row_shape,
            element,
            storage,
            row_bytes,
            block: Vec::new(),
            block_start: 0,
        })
    }

    /// Whether each row has the form of a board.
    pub(super) fn holds_boards(&self) -> bool {
        match self.row_shape[..] {
            [81] | [9, 9] => true,
            [] | [9] => self.element.is_string() && self.row_bytes >= 81,
            _ => false,
        }
    }

    pub(super) fn not_boards(&self) -> io::Error {
        not_boards(&Vec::from_iter(
            [self.rows].into_iter().chain(self.row_shape.iter().map(|&size| size as u64)),
        ))
    }

    /// The row with this number. They are asked for in order.
    #[inline]
    pub(super) fn row(&mut self, number: u64) -> io::Result<Row<'_>> {
        if (number - self.block_start) as usize * self.row_bytes == self.block.len() {
            self.read_block(number).map_err(truncated)?;
        }
        let start = (number - self.block_start) as usize * self.row_bytes;
        Ok(Row {
            element: self.element,
            shape: &self.row_shape,
            bytes: &self.block[start..][..self.row_bytes],
        })
    }

    /// Reads past the last row, where an archive checks its sums. Fails if data follows.
    pub(super) fn finish(&mut self) -> io::Result<()> {
        let Storage::InOrder(content) = &mut self.storage else { return Ok(()) };
        let joined =
            "more data follows the NumPy array, as when files are joined; name each file by itself";
        if content.read(&mut [0])? > 0 { Err(io::Error::other(joined)) } else { Ok(()) }
    }

    fn read_block(&mut self, first: u64) -> io::Result<()> {
        let rows = (self.rows - first).min(BLOCK_BYTES.div_ceil(self.row_bytes) as u64) as usize;
        self.block.resize(rows * self.row_bytes, 0);
        self.block_start = first;
        let (file, start) = match &mut self.storage {
            Storage::InOrder(content) => return content.read_exact(&mut self.block),
            Storage::Transposed(file, start) => (file, *start),
        };
        let size = self.element.bytes;
        let mut column = vec![0; rows * size];
        for stored in 0..self.row_bytes / size {
            file.seek(SeekFrom::Start(start + (stored as u64 * self.rows + first) * size as u64))?;
            file.read_exact(&mut column)?;
            let reverse = |(place, rest): (usize, usize), &length| {
                (place * length + rest % length, rest / length)
            };
            let (place, _) = self.row_shape.iter().fold((0, stored), reverse);
            for (row, value) in
                self.block.chunks_exact_mut(self.row_bytes).zip(column.chunks_exact(size))
            {
                row[place * size..][..size].copy_from_slice(value);
            }
        }
        Ok(())
    }
}

#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    element: Element,
    shape: &'a [usize],
    bytes: &'a [u8],
}

impl Row<'_> {
    /// The row as characters, if it is a board of whole numbers from 0 to 9.
    #[inline]
    pub(super) fn digits(self) -> Option<[u8; 81]> {
        let Element { kind, bytes: size, .. } = self.element;
        if !matches!(
            (kind, self.shape),
            (ElementKind::Signed | ElementKind::Unsigned, [81] | [9, 9])
        ) {
            return None;
        }
        let mut cells = [0; 81];
        if size == 1 {
            cells.copy_from_slice(self.bytes);
        } else {
            for (cell, value) in cells.iter_mut().zip(self.bytes.chunks_exact(size)) {
                *cell = self.element.bits(value).min(10) as u8;
            }
        }
        (cells.iter().fold(0, |most, &cell| cell.max(most)) <= 9)
            .then(|| cells.map(|cell| b'0' + cell))
    }

    pub(super) fn append_json(self, out: &mut Vec<u8>) {
        let Some((&count, shape)) = self.shape.split_first() else {
            return self.element.append_json(self.bytes, out);
        };
        for (index, bytes) in self.bytes.chunks_exact(self.bytes.len() / count).enumerate() {
            out.push(if index == 0 { b'[' } else { b',' });
            Self { shape, bytes, ..self }.append_json(out);
        }
        out.push(b']');
    }
}

impl Element {
    fn is_string(self) -> bool {
        matches!(self.kind, ElementKind::Bytes | ElementKind::Unicode)
    }

    #[inline]
    fn bits(self, value: &[u8]) -> u64 {
        match (<[u8; 8]>::try_from(value), self.is_big_endian) {
            (Ok(word), false) => u64::from_le_bytes(word),
            (_, false) => value.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte)),
            (_, true) => value.iter().fold(0, |bits, &byte| bits << 8 | u64::from(byte)),
        }
    }

    fn append_json(self, value: &[u8], out: &mut Vec<u8>) {
        let (bits, mut digits) = (|| self.bits(value), itoa::Buffer::new());
        let mut float = |number: f64| match self.bytes {
            // NumPy has no other way to say that a number is missing.
            _ if number.is_nan() => out.extend_from_slice(b"null"),
            8 => append_float(number, out),
            _ => append_float(number as f32, out),
        };
        let text = match (self.kind, self.bytes) {
            (ElementKind::Unsigned, _) => digits.format(bits()),
            (ElementKind::Signed, size) => {
                digits.format((bits() as i64) << (64 - 8 * size) >> (64 - 8 * size))
            }
            (ElementKind::Boolean, _) => ["false", "true"][usize::from(bits() != 0)],
            (ElementKind::Float, 2) => return float(f16::from_bits(bits() as u16).into()),
            (ElementKind::Float, 4) => return float(f32::from_bits(bits() as u32).into()),
            (ElementKind::Float, _) => return float(f64::from_bits(bits())),
            (ElementKind::Bytes, _) => {
                let end = value.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
                return append_string(&value[..end], out);
            }
            (ElementKind::Unicode, _) => {
                let character = |unit| char::from_u32(self.bits(unit) as u32).unwrap_or('\u{fffd}');
                let text: String = value.chunks_exact(4).map(character).collect();
                return append_string(text.trim_end_matches('\0').as_bytes(), out);
            }
        };
        out.extend_from_slice(text.as_bytes());
    }
}

fn truncated(error: io::Error) -> io::Error {
    match error.kind() {
        io::ErrorKind::UnexpectedEof => io::Error::other("the NumPy array is truncated"),
        _ => error,
    }
}

fn absurd(shape: &[u64]) -> io::Error {
    let shape = shown(shape);
    io::Error::other(format!(
        "the NumPy array is truncated: the file cannot hold the shape {shape} that it claims"
    ))
}

fn not_boards(shape: &[u64]) -> io::Error {
    io::Error::new(
        io::ErrorKind::Unsupported,
        format!("the NumPy array has the shape {}; boards are (n, 81) or (n, 9, 9)", shown(shape)),
    )
}

fn shown(shape: &[u64]) -> String {
    format!("({})", shape.iter().map(u64::to_string).collect::<Vec<_>>().join(", "))
}
