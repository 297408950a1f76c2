//! Walks the entries of one leaf, a batch of rows at a time.

use std::ops::Range;

use parquet::column::page::PageReader;
use parquet::column::reader::{ColumnReader, ColumnReaderImpl, get_column_reader};
use parquet::data_type::{ByteArray, DataType, FixedLenByteArray, Int96};
use parquet::errors::{ParquetError, Result};
use parquet::schema::types::ColumnDescPtr;

use super::scalar::Stored;

/// The Julian day of 1970-01-01, from which old timestamps count.
pub(super) const JULIAN_EPOCH: i128 = 2_440_588;
pub(super) const NANOSECONDS_IN_A_DAY: i128 = 86_400_000_000_000;

pub(super) struct Cursor {
    values: Box<dyn Values>,
    /// The definition level of an entry that has a value.
    filled: i16,
    /// The lists around a value.
    deepest: i16,
    /// Empty if every entry has a value, and if there is no list.
    definitions: Vec<i16>,
    repetitions: Vec<i16>,
    entry: usize,
    value: usize,
}

impl Cursor {
    pub(super) fn new(leaf: ColumnDescPtr, pages: Box<dyn PageReader>) -> Self {
        fn boxed<T: DataType<T: AsStored>>(reader: ColumnReaderImpl<T>) -> Box<dyn Values> {
            Box::new((reader, Vec::new()))
        }
        let (filled, deepest) = (leaf.max_def_level(), leaf.max_rep_level());
        let values = match get_column_reader(leaf, pages) {
            ColumnReader::BoolColumnReader(reader) => boxed(reader),
            ColumnReader::Int32ColumnReader(reader) => boxed(reader),
            ColumnReader::Int64ColumnReader(reader) => boxed(reader),
            ColumnReader::Int96ColumnReader(reader) => boxed(reader),
            ColumnReader::FloatColumnReader(reader) => boxed(reader),
            ColumnReader::DoubleColumnReader(reader) => boxed(reader),
            ColumnReader::ByteArrayColumnReader(reader) => boxed(reader),
            ColumnReader::FixedLenByteArrayColumnReader(reader) => boxed(reader),
        };
        let (definitions, repetitions) = Default::default();
        Self { values, filled, deepest, definitions, repetitions, entry: 0, value: 0 }
    }

    pub(super) fn read(&mut self, rows: usize) -> Result<()> {
        self.definitions.clear();
        self.repetitions.clear();
        (self.entry, self.value) = (0, 0);
        let found = self.values.read(rows, &mut self.definitions, &mut self.repetitions)?;
        if found == rows { Ok(()) } else { Err(short()) }
    }

    /// The definition level of the next entry.
    #[inline]
    pub(super) fn definition(&self) -> i16 {
        self.definitions.get(self.entry).copied().unwrap_or(self.filled)
    }

    /// The repetition level of the next entry. After the last, it is 0.
    #[inline]
    pub(super) fn repetition(&self) -> i16 {
        self.repetitions.get(self.entry).copied().unwrap_or(0)
    }

    /// Passes an entry that has no value.
    #[inline]
    pub(super) fn skip(&mut self) {
        self.entry += 1;
    }

    #[inline]
    pub(super) fn take(&mut self) -> Result<Stored<&[u8]>> {
        (self.entry, self.value) = (self.entry + 1, self.value + 1);
        self.values.get(self.value - 1).ok_or_else(short)
    }

    /// Takes the next row into `numbers`, if it is numbers up to 127, in one list or in lists of one
    /// length. Gives that length.
    pub(super) fn take_numbers(&mut self, numbers: &mut Vec<u8>) -> Option<u8> {
        let later = self.repetitions.get(self.entry + 1..)?;
        let levels = &later[..later.iter().position(|&level| level == 0).unwrap_or(later.len())];
        let (count, inner) = (levels.len() + 1, *levels.first()?);
        let width = 1 + levels.iter().take_while(|&&level| level == inner).count();
        let is_regular = |row: &[i16]| {
            row[..width - 1].iter().all(|&it| it == inner)
                && row.get(width - 1).is_none_or(|&it| it == 1)
        };
        let is_filled = self
            .definitions
            .get(self.entry..self.entry + count)?
            .iter()
            .all(|&it| it == self.filled);
        let is_flat = width == count && inner == 1 && self.deepest == 1;
        let is_table = count % width == 0
            && inner == 2
            && width <= 255
            && levels.chunks(width).all(is_regular);
        (is_filled && (is_flat || is_table))
            .then(|| self.values.numbers(self.value..self.value + count, numbers))??;
        (self.entry, self.value) = (self.entry + count, self.value + count);
        Some(if is_flat { 0 } else { width as u8 })
    }

    /// Passes over some rows.
    pub(super) fn pass(&mut self, rows: usize) -> Result<()> {
        if rows == 0 || self.values.pass(rows)? == rows { Ok(()) } else { Err(short()) }
    }
}

fn short() -> ParquetError {
    ParquetError::General("a column has fewer values than its rows need".into())
}

/// A column reader of any type, with the values of its batch.
trait Values: Send {
    /// Says how many rows there were.
    fn read(
        &mut self,
        rows: usize,
        definitions: &mut Vec<i16>,
        repetitions: &mut Vec<i16>,
    ) -> Result<usize>;

    fn get(&self, index: usize) -> Option<Stored<&[u8]>>;

    fn pass(&mut self, rows: usize) -> Result<usize>;

    /// Appends these values, if all are small numbers.
    fn numbers(&self, indices: Range<usize>, numbers: &mut Vec<u8>) -> Option<()>;
}

impl<T: DataType<T: AsStored>> Values for (ColumnReaderImpl<T>, Vec<T::T>) {
    fn read(
        &mut self,
        rows: usize,
        definitions: &mut Vec<i16>,
        repetitions: &mut Vec<i16>,
    ) -> Result<usize> {
        self.1.clear();
        Ok(self.0.read_records(rows, Some(definitions), Some(repetitions), &mut self.1)?.0)
    }

    fn get(&self, index: usize) -> Option<Stored<&[u8]>> {
        self.1.get(index).map(AsStored::as_stored)
    }

    fn pass(&mut self, rows: usize) -> Result<usize> {
        self.0.skip_records(rows)
    }

    fn numbers(&self, indices: Range<usize>, numbers: &mut Vec<u8>) -> Option<()> {
        let small = |value: &T::T| match value.as_stored() {
            Stored::Integer(number @ 0..128) => number as u8,
            _ => u8::MAX,
        };
        numbers.extend(self.1.get(indices)?.iter().map(small));
        (!numbers.contains(&u8::MAX)).then_some(())
    }
}

trait AsStored {
    fn as_stored(&self) -> Stored<&[u8]>;
}

macro_rules! as_stored {
    ($($type:ty: $value:ident => $stored:expr),* $(,)?) => {$(
        impl AsStored for $type {
            #[inline]
            fn as_stored(&self) -> Stored<&[u8]> {
                let $value = self;
                $stored
            }
        }
    )*};
}

as_stored! {
    bool: truth => Stored::Integer((*truth).into()),
    i32: number => Stored::Integer((*number).into()),
    i64: number => Stored::Integer((*number).into()),
    Int96: moment => Stored::Integer(nanoseconds(moment.data())),
    f32: number => Stored::Float(*number),
    f64: number => Stored::Double(*number),
    ByteArray: bytes => Stored::Bytes(bytes.data()),
    FixedLenByteArray: bytes => Stored::Bytes(bytes.data()),
}

/// An old timestamp is the nanoseconds of its day in two words, and then the Julian day.
fn nanoseconds(words: &[u32]) -> i128 {
    let [low, high, day] = [0, 1, 2].map(|index| i128::from(words[index]));
    (day - JULIAN_EPOCH) * NANOSECONDS_IN_A_DAY + (high << 32 | low)
}
