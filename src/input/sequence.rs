//! A job's inputs, read one after another.

use std::cell::Cell;
use std::io::{self, Read, Seek, SeekFrom};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use super::Input;
use crate::error::Error;
use crate::format::Record;
use crate::format::read::{
    Content, Findings, LineSyntax, Lines, Opened, Options, ReadError, SharedFile, Sink,
};

pub(crate) struct Sequence<'a> {
    inputs: &'a [Input],
    options: &'a Options,
    cancel: &'a Arc<AtomicBool>,
    /// The input being read, and the bytes read from all so far.
    current: Cell<usize>,
    bytes_read: Arc<AtomicU64>,
}

impl<'a> Sequence<'a> {
    pub(crate) fn new(
        inputs: &'a [Input],
        options: &'a Options,
        cancel: &'a Arc<AtomicBool>,
    ) -> Self {
        Self { inputs, options, cancel, current: Cell::new(0), bytes_read: Arc::default() }
    }

    pub(crate) fn current(&self) -> &'a Input {
        &self.inputs[self.current.get()]
    }

    pub(crate) fn bytes_read(&self) -> u64 {
        self.bytes_read.load(Ordering::Relaxed)
    }

    fn metered<R>(&self, inner: R) -> Metered<R> {
        Metered { inner, bytes_read: Arc::clone(&self.bytes_read), cancel: Arc::clone(self.cancel) }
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
        self.bytes_read.store(0, Ordering::Relaxed);
        let mut shape = self.inputs.iter().find_map(|input| input.shape);
        for (index, input) in self.inputs.iter().enumerate() {
            self.current.set(index);
            findings.push(Findings::default());
            let opened = input.open(self.cancel)?;
            let content = match opened.content {
                Content::Stream(inner) => Content::Stream(Box::new(self.metered(inner))),
                Content::Seekable(inner) => Content::Seekable(
                    SharedFile::new(self.metered(inner))
                        .map_err(|error| input.error(None, error))?,
                ),
            };
            let result = Opened { content, shape, ..opened }.read(
                &input.options(self.options),
                sink,
                &mut findings[index],
            );
            result.map_err(|error| match self.cancel.load(Ordering::Relaxed) {
                true => Error::Interrupted,
                false => input.read_error(error),
            })?;
            shape = Some(findings[index].shape);
        }
        Ok(())
    }

    pub(crate) fn count_units(&self) -> Result<u64, Error> {
        let mut counter = UnitCounter(0);
        self.read_into(&mut counter, &mut Vec::new()).map(|()| counter.0)
    }
}

/// Counts the bytes that pass, and fails once the job is cancelled.
struct Metered<R> {
    inner: R,
    bytes_read: Arc<AtomicU64>,
    cancel: Arc<AtomicBool>,
}

impl<R: Read> Read for Metered<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.cancel.load(Ordering::Relaxed) {
            return Err(io::Error::other("cancelled"));
        }
        let count = self.inner.read(buffer)?;
        self.bytes_read.fetch_add(count as u64, Ordering::Relaxed);
        Ok(count)
    }
}

impl<R: Seek> Seek for Metered<R> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.inner.seek(to)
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
