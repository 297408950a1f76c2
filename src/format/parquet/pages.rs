//! Gives the `parquet` crate a file's bytes, and stops it believing sizes that cannot be true.
//!
//! The crate allocates whatever a page's header claims, so each header is looked at here first.

use std::io::{BufRead, BufReader};
use std::sync::Arc;

use bytes::Bytes;
use parquet::column::page::PageReader;
use parquet::errors::{ParquetError, Result};
use parquet::file::metadata::{ColumnChunkMetaData, ParquetMetaData, ParquetMetaDataReader};
use parquet::file::reader::{ChunkReader, Length, SerializedPageReader};

use crate::format::read::SharedFile;

/// Writers aim at pages of 1 MiB.
const MAX_PAGE_BYTES: i64 = 1 << 28;

struct CheckedFile {
    file: SharedFile,
    /// The unpacked bytes and the values of the column chunk, if this reads one.
    chunk: Option<(i64, i64)>,
}

pub(super) fn metadata(file: &SharedFile) -> Result<ParquetMetaData> {
    ParquetMetaDataReader::new().parse_and_finish(&CheckedFile { file: file.clone(), chunk: None })
}

pub(super) fn open(
    file: &SharedFile,
    chunk: &ColumnChunkMetaData,
    rows: usize,
) -> Result<Box<dyn PageReader>> {
    let start = chunk.dictionary_page_offset().unwrap_or(chunk.data_page_offset());
    let end = start.checked_add(chunk.compressed_size()).and_then(|end| u64::try_from(end).ok());
    if start < 0 || chunk.compressed_size() < 0 || end.is_none_or(|end| end > file.size()) {
        return Err(absurd("a column"));
    }
    let source = CheckedFile {
        file: file.clone(),
        chunk: Some((chunk.uncompressed_size(), chunk.num_values())),
    };
    Ok(Box::new(SerializedPageReader::new(Arc::new(source), chunk, rows, None)?))
}

pub(super) fn absurd(part: &str) -> ParquetError {
    ParquetError::General(format!("{part} claims a size that the file cannot hold"))
}

impl Length for CheckedFile {
    fn len(&self) -> u64 {
        self.file.size()
    }
}

impl ChunkReader for CheckedFile {
    type T = BufReader<SharedFile>;

    /// Within a column chunk, the crate reads only page headers this way.
    fn get_read(&self, start: u64) -> Result<Self::T> {
        let mut reader = BufReader::with_capacity(1 << 10, self.file.at(start));
        if let Some((bytes, values)) = self.chunk
            && let Some(claim) = Claim::of_header(reader.fill_buf()?)
        {
            // A dictionary may hold more than its column uses, but each value takes a byte or more.
            let most_values = if claim.is_dictionary { claim.bytes.max(2) } else { values };
            if claim.bytes > bytes.min(MAX_PAGE_BYTES) || claim.values > most_values {
                return Err(absurd("a page"));
            }
        }
        Ok(reader)
    }

    fn get_bytes(&self, start: u64, length: usize) -> Result<Bytes> {
        if start.saturating_add(length as u64) > self.len() {
            return Err(absurd("a part"));
        }
        let bytes = self.file.at(start).read_up_to(length)?;
        if bytes.len() == length { Ok(bytes.into()) } else { Err(absurd("a part")) }
    }
}

/// What a page's header says of its content, once unpacked.
struct Claim {
    is_dictionary: bool,
    bytes: i64,
    values: i64,
}

impl Claim {
    /// In Thrift's compact form a header starts with integers: its type, its unpacked size, and
    /// one or two more. Then comes a structure whose first integer is the number of values.
    fn of_header(header: &[u8]) -> Option<Self> {
        const INTEGER: u8 = 5;
        let mut bytes = header.iter().copied().peekable();
        let mut next = |enters: bool| {
            while enters && bytes.next()? & 0xf == INTEGER {
                varint(&mut bytes)?;
            }
            bytes.next_if(|tag| tag & 0xf == INTEGER).and_then(|_| varint(&mut bytes))
        };
        Some(Self { is_dictionary: next(false)? == 2, bytes: next(false)?, values: next(true)? })
    }
}

/// A negative number, which no size is, comes out as the largest.
fn varint(bytes: &mut impl Iterator<Item = u8>) -> Option<i64> {
    let mut number = 0;
    for (shift, byte) in (0..35).step_by(7).zip(bytes) {
        number |= i64::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return Some(if number & 1 == 0 { number >> 1 } else { i32::MAX.into() });
        }
    }
    None
}
