//! The parts in which an input reaches its sink, and what any thread can do with one.
//!
//! An input is counted in *units*: the lines of a list or a table, and the records of anything else.

use std::ops::Range;
use std::sync::Arc;

use crc32fast::Hasher;

use super::error::ReadError;
use super::plan::Plan;
use super::skip::Skip;
use super::stored::StoredRows;
use super::text::{Lines, Unread};
use crate::board::Shape;
use crate::format::{FieldTypes, Record};

/// Takes an input's chunks, in order. An error stops the reading.
pub(crate) trait Sink {
    /// How many units to send at once. Fewer come when no more have arrived.
    fn units_wanted(&self) -> usize;

    /// Whether a chunk may be several times that, to spare this thread unpacking it.
    fn takes_bulk(&self) -> bool {
        false
    }

    /// Comes before the first chunk.
    fn begin(&mut self, _: &Preview<'_>) -> Result<(), ReadError> {
        Ok(())
    }

    fn take(&mut self, chunk: Chunk) -> Result<(), ReadError>;
}

/// What an input's start shows.
pub(crate) struct Preview<'a> {
    pub(crate) shape: Shape,
    /// They come again in the chunks.
    pub(crate) records: &'a [Record],
    pub(crate) types: &'a FieldTypes,
}

pub(crate) enum Chunk {
    Unread(Unread),
    Read(Block),
}

impl Chunk {
    /// Waits until the chunks before it have been read.
    pub(crate) fn read(self) -> Result<Block, ReadError> {
        match self {
            Self::Unread(unread) => unread.read().map(Block::Lines),
            Self::Read(block) => Ok(block),
        }
    }

    /// Its records, and what it holds besides.
    pub(crate) fn records(self) -> Result<(Vec<Record>, Vec<Skip>), ReadError> {
        let mut records = Vec::new();
        let skips = self.read()?.parse(&mut records)?;
        Ok((records, skips))
    }
}

/// Whole units.
pub(crate) enum Block {
    Records(Vec<Record>),
    Lines(Lines),
    Rows(RowRange),
}

pub(crate) struct RowRange {
    pub(super) rows: Arc<dyn StoredRows>,
    pub(super) range: Range<u64>,
    pub(super) plan: Arc<Plan>,
}

impl Default for Block {
    fn default() -> Self {
        Self::Records(Vec::new())
    }
}

impl Block {
    pub(crate) fn units(&self) -> usize {
        match self {
            Self::Records(records) => records.len(),
            Self::Lines(lines) => lines.count,
            Self::Rows(RowRange { range, .. }) => (range.end - range.start) as usize,
        }
    }

    /// Keeps the first `units`, and gives the rest.
    pub(crate) fn split_off(&mut self, units: usize) -> Self {
        match self {
            Self::Records(records) => Self::Records(records.split_off(units)),
            Self::Lines(lines) => Self::Lines(lines.split_off(units)),
            Self::Rows(RowRange { rows, range, plan }) => {
                let rest = range.start + units as u64..range.end;
                range.end = rest.start;
                Self::Rows(RowRange { rows: Arc::clone(rows), range: rest, plan: Arc::clone(plan) })
            }
        }
    }

    /// The CRC of its units. Resume files store it, so what goes into it must not change.
    pub(crate) fn digest(&self) -> Hasher {
        let mut digest = Hasher::new();
        match self {
            Self::Lines(lines) => digest.update(&lines.text),
            _ => self.digest_each(&mut digest, |_| {}),
        }
        digest
    }

    /// The same, and `visit` sees it after each unit.
    pub(crate) fn digest_each(&self, digest: &mut Hasher, mut visit: impl FnMut(&Hasher)) {
        match self {
            Self::Records(records) => records.iter().for_each(|record| {
                record.digest(digest);
                visit(digest);
            }),
            Self::Lines(lines) => lines.units().for_each(|unit| {
                digest.update(unit.whole);
                visit(digest);
            }),
            Self::Rows(RowRange { rows, range, .. }) => range.clone().for_each(|row| {
                rows.digest(row, digest);
                visit(digest);
            }),
        }
    }

    /// Appends its records, and gives the other units, numbered from 0. Records that came parsed
    /// are moved.
    pub(crate) fn parse(&mut self, records: &mut Vec<Record>) -> Result<Vec<Skip>, ReadError> {
        records.reserve(self.units());
        match self {
            Self::Records(parsed) => records.append(parsed),
            Self::Lines(lines) => return Ok(lines.parse(records)),
            Self::Rows(RowRange { rows, range, plan }) => {
                plan.read_stored(&**rows, range.clone(), records)?
            }
        }
        Ok(Vec::new())
    }
}
