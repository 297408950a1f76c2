//! The rows of one array as a stream of bytes in C order, whatever order the file has.

use std::io::{self, Cursor, Read};

use super::header::Header;
use super::row::{RowType, grid_shape};
use crate::format::read::{Content, MAX_RECORD_BYTES, Meter, SharedFile, Value};

pub(super) const BOARD_SHAPES: &str =
    "boards are (n, 81) or (n, 9, 9), and likewise for other sizes";

/// About this many bytes are transposed at once.
const BLOCK_BYTES: usize = 1 << 18;

pub(super) struct Array<'a> {
    pub(super) rows: u64,
    pub(super) row_type: RowType,
    storage: Storage<'a>,
    bytes_left: u64,
}

enum Storage<'a> {
    InOrder(Content<'a>),
    Transposed(Transposed),
}

/// A file in Fortran order, in which each row is spread over the whole array.
struct Transposed {
    file: SharedFile,
    /// Where its data starts.
    start: u64,
    /// The rows before `next_row`, in C order.
    block: Cursor<Vec<u8>>,
    next_row: u64,
}

impl<'a> Array<'a> {
    /// With `is_alone`, a shape such as (9, 9) is one board and not nine rows. (16, 16) may be
    /// either, and is left to [`join_rows`](Self::join_rows).
    pub(super) fn open(mut content: Content<'a>, is_alone: bool) -> io::Result<Self> {
        let (Header { element, is_fortran, mut shape }, start) =
            Header::read(&mut content).map_err(truncated)?;
        let lengths: Vec<_> = shape.iter().map(|&length| length as usize).collect();
        if shape.is_empty()
            || is_alone
                && grid_shape(&lengths).is_some()
                && lengths != [16, 16]
                && !element.is_string()
        {
            shape.insert(0, 1);
        }
        let product = |sizes: &[u64]| {
            sizes.iter().try_fold(element.bytes as u64, |all, &size| all.checked_mul(size))
        };
        let bytes = product(&shape).ok_or_else(|| absurd(&shape))?;
        product(&shape[1..])
            .filter(|row_bytes| (1..=MAX_RECORD_BYTES as u64).contains(row_bytes))
            .ok_or_else(|| not_boards(&shape))?;
        if let Content::Seekable(file) = &content
            && bytes > file.size().saturating_sub(start)
        {
            return Err(absurd(&shape));
        }
        let row_shape: Vec<_> =
            shape[1..].iter().map(|&size| size as usize).filter(|&size| size > 1).collect();
        let transposed = |file, start| {
            Storage::Transposed(Transposed { file, start, block: Cursor::default(), next_row: 0 })
        };
        let storage = match content {
            _ if !is_fortran || row_shape.is_empty() => Storage::InOrder(content),
            Content::Seekable(file) => transposed(file, start),
            Content::Stream(stream) => {
                let mut copy = tempfile::tempfile()?;
                io::copy(&mut stream.take(bytes.saturating_add(1)), &mut copy)?;
                transposed(SharedFile::new(copy, Meter::default())?, 0)
            }
        };
        let row_type = RowType { element, shape: row_shape };
        Ok(Self { rows: shape[0], row_type, storage, bytes_left: bytes })
    }

    /// Makes an array of (16, 16) one grid, unless its rows are 4x4 grids, as their numbers show.
    pub(super) fn join_rows(&mut self, size: Option<usize>) -> io::Result<()> {
        if self.rows != 16 || self.row_type.shape != [16] || size == Some(4) {
            return Ok(());
        }
        let (mut data, mut text) = (Vec::new(), Vec::new());
        self.read_to_end(&mut data)?;
        let whole = RowType { shape: vec![16, 16], ..self.row_type };
        let list = Value::text(whole.value(&data, false, &mut text));
        let mut numbers =
            list.split(|it| b"[],".contains(it)).filter_map(|it| serde_json::from_slice(it).ok());
        if size == Some(16) || numbers.any(|number: f64| number > 4.0) {
            (self.rows, self.row_type) = (1, whole);
        }
        self.bytes_left = data.len() as u64;
        self.storage = Storage::InOrder(Content::Stream(Box::new(Cursor::new(data))));
        Ok(())
    }

    pub(super) fn not_boards(&self) -> io::Error {
        let inner = self.row_type.shape.iter().map(|&size| size as u64);
        not_boards(&Vec::from_iter([self.rows].into_iter().chain(inner)))
    }

    /// Reads past the last row, where an archive checks its sums. Fails if data follows.
    fn finish(&mut self) -> io::Result<()> {
        let follows = match &mut self.storage {
            Storage::InOrder(content) => content.read(&mut [0])? > 0,
            Storage::Transposed(Transposed { file, start, .. }) => {
                file.size() > *start + self.rows * self.row_type.bytes() as u64
            }
        };
        let joined =
            "more data follows the NumPy array, as when files are joined; name each file by itself";
        if follows { Err(io::Error::other(joined)) } else { Ok(()) }
    }
}

impl Read for Array<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.bytes_left == 0 {
            return self.finish().map(|()| 0);
        }
        let wanted = self.bytes_left.min(buffer.len() as u64) as usize;
        let count = match &mut self.storage {
            Storage::InOrder(content) => content.read(&mut buffer[..wanted])?,
            Storage::Transposed(array) => {
                if array.block.position() == array.block.get_ref().len() as u64 {
                    array.read_block(self.rows, &self.row_type).map_err(truncated)?;
                }
                array.block.read(buffer)?
            }
        };
        self.bytes_left -= count as u64;
        if count == 0 && wanted > 0 {
            return Err(truncated(io::ErrorKind::UnexpectedEof.into()));
        }
        Ok(count)
    }
}

impl Transposed {
    fn read_block(&mut self, all_rows: u64, row_type: &RowType) -> io::Result<()> {
        let (row_bytes, size) = (row_type.bytes(), row_type.element.bytes);
        let rows = (all_rows - self.next_row).min(BLOCK_BYTES.div_ceil(row_bytes) as u64) as usize;
        let (mut block, mut column) = (vec![0; rows * row_bytes], vec![0; rows * size]);
        for stored in 0..row_bytes / size {
            let first = stored as u64 * all_rows + self.next_row;
            self.file.at(self.start + first * size as u64).read_exact(&mut column)?;
            let reverse = |(place, rest): (usize, usize), &length| {
                (place * length + rest % length, rest / length)
            };
            let (place, _) = row_type.shape.iter().fold((0, stored), reverse);
            for (row, value) in block.chunks_exact_mut(row_bytes).zip(column.chunks_exact(size)) {
                row[place * size..][..size].copy_from_slice(value);
            }
        }
        self.block = Cursor::new(block);
        self.next_row += rows as u64;
        Ok(())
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
    io::Error::other(format!("the NumPy array has the shape {}; {BOARD_SHAPES}", shown(shape)))
}

fn shown(shape: &[u64]) -> String {
    format!("({})", shape.iter().map(u64::to_string).collect::<Vec<_>>().join(", "))
}
