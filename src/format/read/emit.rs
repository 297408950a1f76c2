//! Gathers parsed records into batches, called runs, and refuses a file that has no usable record.

use std::mem;

use super::error::ReadError;
use super::sink::Sink;
use crate::error::Remedy;
use crate::format::{Flaw, Record};

/// How many records are read in search of a puzzle before a file with a wholesale flaw is refused.
/// A flaw is wholesale if it usually affects a whole file, as lost leading zeros do.
const LOOKAHEAD: usize = 1000;

/// The length of the first run. Later runs are as long as the sink asks, but the first is fixed, so
/// that the columns taken from it are the same every time.
const FIRST_RUN: usize = 256;

/// A run ends early once its fields take this much.
const RUN_BYTES: usize = 1 << 20;

pub(super) struct Emitter<'a> {
    pub(super) sink: &'a mut dyn Sink,
    pending: Vec<Record>,
    pending_bytes: usize,
    sent_any: bool,
    has_puzzle: bool,
    /// Whether the sink judges the file itself, and so gets every record.
    pub(super) is_trial: bool,
    /// The first wholesale flaw, for as long as no puzzle has turned up to disprove it.
    suspicion: Option<(u64, Flaw)>,
}

impl<'a> Emitter<'a> {
    pub(super) fn new(sink: &'a mut dyn Sink) -> Self {
        Self {
            sink,
            pending: Vec::new(),
            pending_bytes: 0,
            sent_any: false,
            has_puzzle: false,
            is_trial: false,
            suspicion: None,
        }
    }

    pub(super) fn has_puzzle(&self) -> bool {
        self.has_puzzle
    }

    pub(super) fn push(&mut self, record: Record) -> Result<(), ReadError> {
        match record.flaw() {
            None => (self.has_puzzle, self.suspicion) = (true, None),
            Some(_) if self.is_trial => {}
            // The file spells its digits differently. Refuse it at once, since a later puzzle that
            // happens not to show this would be misread.
            Some(flaw) if flaw.shows_other_digits() && !self.has_puzzle => {
                self.suspicion = Some((record.line, flaw.clone()));
                return self.refuse_if_suspect();
            }
            Some(flaw) if flaw.is_wholesale() && !self.has_puzzle => {
                self.suspicion.get_or_insert_with(|| (record.line, flaw.clone()));
            }
            Some(_) => {}
        }
        self.pending_bytes += record.fields().size();
        self.pending.push(record);
        if self.pending.len() >= LOOKAHEAD {
            self.refuse_if_suspect()?;
        }
        let wanted = if self.sent_any { self.sink.appetite() } else { FIRST_RUN };
        if self.pending.len() >= wanted || self.pending_bytes >= RUN_BYTES {
            self.flush()?;
        }
        Ok(())
    }

    pub(super) fn extend(
        &mut self,
        records: impl IntoIterator<Item = Record>,
    ) -> Result<(), ReadError> {
        records.into_iter().try_for_each(|record| self.push(record))
    }

    /// Sends what is pending, unless the file may yet be refused.
    pub(super) fn flush(&mut self) -> Result<(), ReadError> {
        if self.pending.is_empty() || self.suspicion.is_some() {
            return Ok(());
        }
        (self.sent_any, self.pending_bytes) = (true, 0);
        self.sink.records(mem::take(&mut self.pending))
    }

    /// Ends a file whose reading gave `result`. Records from before an error still go out.
    pub(super) fn finish(mut self, result: Result<(), ReadError>) -> Result<(), ReadError> {
        self.flush().and(result)?;
        self.refuse_if_suspect()?;
        let (reason, remedy) = ("no puzzle found".into(), Some(Remedy::DescribeInput));
        if self.sent_any { Ok(()) } else { Err(ReadError::Refused { line: None, reason, remedy }) }
    }

    fn refuse_if_suspect(&self) -> Result<(), ReadError> {
        self.suspicion.as_ref().map_or(Ok(()), |(line, flaw)| Err(ReadError::flawed(*line, flaw)))
    }
}
