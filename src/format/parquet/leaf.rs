//! The entries of one leaf, as the bytes of a page: its levels as runs, and then its values plainly.
//!
//! The crate's column writers want each string in a shared buffer of its own, and copy it several
//! times. With them, writing Parquet takes three times as long as writing CSV.

use std::mem;

use bytes::Bytes;
use parquet::basic::{Encoding, Type as Physical};
use parquet::column::page::{CompressedPage, Page};
use parquet::errors::{ParquetError, Result};
use parquet::schema::types::ColumnDescriptor;

use super::cursor::{JULIAN_EPOCH, NANOSECONDS_IN_A_DAY};
use super::scalar::{Scalar, Stored};

pub(super) struct Leaf {
    physical: Physical,
    /// The bytes of each value, if they are strings of one length.
    width: Option<usize>,
    definitions: Levels,
    repetitions: Levels,
    entries: u32,
    values: Vec<u8>,
    /// How many booleans `values` holds, eight to a byte.
    booleans: usize,
    ended: EndedPage,
}

#[derive(Default)]
struct EndedPage {
    bytes: Bytes,
    unpacked_length: usize,
    entries: u32,
}

impl Leaf {
    pub(super) fn new(descriptor: &ColumnDescriptor) -> Self {
        let physical = descriptor.physical_type();
        let is_fixed = physical == Physical::FIXED_LEN_BYTE_ARRAY;
        Self {
            physical,
            width: usize::try_from(descriptor.type_length()).ok().filter(|_| is_fixed),
            definitions: Levels::up_to(descriptor.max_def_level()),
            repetitions: Levels::up_to(descriptor.max_rep_level()),
            entries: 0,
            values: Vec::new(),
            booleans: 0,
            ended: EndedPage::default(),
        }
    }

    /// Adds an entry. Unless a value follows, it is a null or an empty list.
    #[inline(always)]
    pub(super) fn add_levels(&mut self, definition: i16, repetition: i16) {
        self.definitions.push(definition);
        self.repetitions.push(repetition);
        self.entries += 1;
    }

    /// Adds the value that `text` spells. `None` if it is none of this type.
    pub(super) fn add_text(&mut self, repetition: i16, scalar: Scalar, text: &[u8]) -> Option<()> {
        if scalar == Scalar::Text {
            return self.add(repetition, Stored::Bytes(text));
        }
        let text = str::from_utf8(text).ok()?;
        // By way of a double it might be rounded twice.
        if self.physical == Physical::FLOAT {
            return self.add(repetition, Stored::Float(text.parse().ok()?));
        }
        self.add(repetition, scalar.parse(text)?.borrowed())
    }

    /// `None` if the value does not fit the type.
    #[inline(always)]
    pub(super) fn add(&mut self, repetition: i16, value: Stored<&[u8]>) -> Option<()> {
        self.add_levels(self.definitions.highest, repetition);
        // An unsigned number is stored as the signed one with the same bits.
        match (self.physical, value) {
            (Physical::BYTE_ARRAY, Stored::Bytes(bytes)) => self.append_with_length(bytes),
            (Physical::INT32, Stored::Integer(number)) if number.abs() <= u32::MAX.into() => {
                self.values.extend_from_slice(&(number as i32).to_le_bytes())
            }
            (Physical::INT64, Stored::Integer(number)) if number.abs() <= u64::MAX.into() => {
                self.values.extend_from_slice(&(number as i64).to_le_bytes())
            }
            (Physical::DOUBLE, Stored::Double(number)) => self.values.extend(number.to_le_bytes()),
            _ => return self.append_rare(value),
        }
        Some(())
    }

    #[inline]
    fn append_with_length(&mut self, bytes: &[u8]) {
        self.values.extend_from_slice(&(bytes.len() as u32).to_le_bytes());
        self.values.extend_from_slice(bytes);
    }

    fn append_rare(&mut self, value: Stored<&[u8]>) -> Option<()> {
        match (self.physical, value, self.width) {
            (Physical::FLOAT, Stored::Float(number), _) => self.values.extend(number.to_le_bytes()),
            (Physical::BOOLEAN, Stored::Integer(truth), _) => {
                self.values.resize(self.booleans / 8 + 1, 0);
                self.values[self.booleans / 8] |= u8::from(truth != 0) << (self.booleans % 8);
                self.booleans += 1;
            }
            (Physical::INT96, Stored::Integer(nanoseconds), _) => {
                let day = nanoseconds.div_euclid(NANOSECONDS_IN_A_DAY) + JULIAN_EPOCH;
                let time = nanoseconds.rem_euclid(NANOSECONDS_IN_A_DAY) as u64;
                self.values.extend(time.to_le_bytes());
                self.values.extend(u32::try_from(day).ok()?.to_le_bytes());
            }
            (Physical::BYTE_ARRAY, Stored::Integer(decimal), _) => {
                self.append_with_length(&decimal.to_be_bytes())
            }
            (_, Stored::Integer(decimal), Some(width)) => {
                let sign = std::iter::repeat_n(if decimal < 0 { 0xff } else { 0 }, width);
                self.values.extend(sign.chain(decimal.to_be_bytes()).skip(size_of::<i128>()));
            }
            (_, Stored::Bytes(bytes), Some(width)) if width == bytes.len() => {
                self.values.extend_from_slice(bytes)
            }
            _ => return None,
        }
        Some(())
    }

    /// Makes the [page](Self::page) of the entries so far, and starts afresh in the same memory.
    pub(super) fn end_page(&mut self, snappy: Option<&mut snap::raw::Encoder>) -> Result<()> {
        let mut bytes = Vec::from(mem::take(&mut self.ended.bytes));
        bytes.clear();
        self.repetitions.move_to(&mut bytes);
        self.definitions.move_to(&mut bytes);
        bytes.append(&mut self.values);
        let unpacked_length = bytes.len();
        if let Some(snappy) = snappy {
            let packed = snappy.compress_vec(&bytes);
            bytes.clone_from(&packed.map_err(|error| ParquetError::External(error.into()))?);
        }
        self.booleans = 0;
        let entries = mem::take(&mut self.entries);
        self.ended = EndedPage { bytes: bytes.into(), unpacked_length, entries };
        Ok(())
    }

    pub(super) fn page(&self) -> CompressedPage {
        let page = Page::DataPage {
            buf: self.ended.bytes.clone(),
            num_values: self.ended.entries,
            encoding: Encoding::PLAIN,
            def_level_encoding: Encoding::RLE,
            rep_level_encoding: Encoding::RLE,
            statistics: None,
        };
        CompressedPage::new(page, self.ended.unpacked_length)
    }
}

/// Levels as runs of equal ones. A run is twice its length as a varint, and then its level, which
/// fits in a byte because deeper types are refused.
struct Levels {
    highest: i16,
    finished_runs: Vec<u8>,
    /// The last run's level and length.
    level: i16,
    length: u32,
}

impl Levels {
    fn up_to(highest: i16) -> Self {
        Self { highest, finished_runs: Vec::new(), level: 0, length: 0 }
    }

    #[inline(always)]
    fn push(&mut self, level: i16) {
        if level != self.level {
            self.finish_run();
            self.level = level;
        }
        self.length += 1;
    }

    #[inline(never)]
    fn finish_run(&mut self) {
        let mut rest = 2 * mem::take(&mut self.length);
        if rest == 0 {
            return;
        }
        while rest >= 0x80 {
            self.finished_runs.push(rest as u8 | 0x80);
            rest >>= 7;
        }
        self.finished_runs.extend([rest as u8, self.level as u8]);
    }

    /// Appends the runs, after their length. Levels that can only be 0 are not stored.
    fn move_to(&mut self, page: &mut Vec<u8>) {
        self.finish_run();
        if self.highest > 0 {
            page.extend((self.finished_runs.len() as u32).to_le_bytes());
            page.extend(&self.finished_runs);
        }
        self.finished_runs.clear();
    }
}
