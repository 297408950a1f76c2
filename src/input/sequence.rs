//! A job's inputs, read one after another.

use std::cell::Cell;
use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::Input;
use crate::error::Error;
use crate::format::Record;
use crate::format::read::{self, Findings, LineSyntax, Lines, Options, ReadError, Sink};

pub(crate) struct Sequence<'a> {
    inputs: &'a [Input],
    options: &'a Options,
    cancel: &'a AtomicBool,
    /// The input being read, and the bytes read from all so far.
    current: Cell<usize>,
    pub(crate) bytes_read: Cell<u64>,
}

impl<'a> Sequence<'a> {
    pub(crate) fn new(inputs: &'a [Input], options: &'a Options, cancel: &'a AtomicBool) -> Self {
        Self { inputs, options, cancel, current: Cell::new(0), bytes_read: Cell::new(0) }
    }

    pub(crate) fn current(&self) -> &'a Input {
        &self.inputs[self.current.get()]
    }

    /// The first records, up to `most`.
    pub(crate) fn take(&self, most: usize) -> Result<Vec<Record>, Error> {
        let mut sample = Sample { records: Vec::new(), most };
        match self.read_into(&mut sample, &mut Vec::new()) {
            Err(error) if sample.records.len() < most => Err(error),
            _ => Ok(sample.records),
        }
    }

    /// Stops early, with [`Error::Interrupted`], if the sink does.
    pub(crate) fn read_into(
        &self,
        sink: &mut dyn Sink,
        findings: &mut Vec<Findings>,
    ) -> Result<(), Error> {
        self.bytes_read.set(0);
        for (index, input) in self.inputs.iter().enumerate() {
            self.current.set(index);
            findings.push(Findings::default());
            let metered = Metered { inner: input.open()?, source: self };
            let mut options =
                if input.is_reference { Options::default() } else { self.options.clone() };
            options.column = input.column.clone().or(options.column);
            read::read(metered, &options, sink, &mut findings[index]).map_err(
                |error| match error {
                    _ if self.cancel.load(Ordering::Relaxed) => Error::Interrupted,
                    ReadError::Stopped => Error::Interrupted,
                    ReadError::Refused { line, reason, remedy } => {
                        Error::Input { input: input.name.clone(), line, reason, remedy }
                    }
                    ReadError::Io(error) => input.error(None, error),
                },
            )?;
        }
        Ok(())
    }

    pub(crate) fn count_units(&self) -> Result<u64, Error> {
        let mut counter = UnitCounter(0);
        self.read_into(&mut counter, &mut Vec::new()).map(|()| counter.0)
    }
}

/// Counts the bytes that pass, and fails once the job is cancelled.
struct Metered<'a> {
    inner: Box<dyn Read + 'a>,
    source: &'a Sequence<'a>,
}

impl Read for Metered<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.source.cancel.load(Ordering::Relaxed) {
            return Err(io::Error::other("cancelled"));
        }
        let count = self.inner.read(buffer)?;
        self.source.bytes_read.update(|total| total + count as u64);
        Ok(count)
    }
}

struct Sample {
    records: Vec<Record>,
    most: usize,
}

impl Sink for Sample {
    fn appetite(&self) -> usize {
        (self.most - self.records.len()).min(1 << 10)
    }

    fn records(&mut self, records: Vec<Record>) -> Result<(), ReadError> {
        self.records.extend(records.into_iter().take(self.most - self.records.len()));
        if self.records.len() < self.most { Ok(()) } else { Err(ReadError::Stopped) }
    }

    fn lines(&mut self, lines: Lines<'_>, syntax: &Arc<LineSyntax>) -> Result<(), ReadError> {
        let mut records = Vec::new();
        syntax.parse(lines, &mut records);
        self.records(records)
    }
}

struct UnitCounter(u64);

impl Sink for UnitCounter {
    fn appetite(&self) -> usize {
        1 << 13
    }

    fn records(&mut self, records: Vec<Record>) -> Result<(), ReadError> {
        self.0 += records.len() as u64;
        Ok(())
    }

    fn lines(&mut self, lines: Lines<'_>, _: &Arc<LineSyntax>) -> Result<(), ReadError> {
        self.0 += lines.count as u64;
        Ok(())
    }
}
