//! A job's inputs, read one after another.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::Input;
use crate::error::Error;
use crate::format::Record;
use crate::format::read::{Chunk, Findings, Meter, Options, ReadError, Sink};

pub(crate) struct Sequence<'a> {
    inputs: &'a [Input],
    options: &'a Options,
    /// The input being read, and the bytes read from all so far.
    current: Cell<usize>,
    meter: Meter,
}

impl<'a> Sequence<'a> {
    pub(crate) fn new(inputs: &'a [Input], options: &'a Options, cancel: &Arc<AtomicBool>) -> Self {
        let meter = Meter { bytes: Arc::default(), cancel: Arc::clone(cancel) };
        Self { inputs, options, current: Cell::new(0), meter }
    }

    pub(crate) fn current(&self) -> &'a Input {
        &self.inputs[self.current.get()]
    }

    pub(crate) fn bytes_read(&self) -> u64 {
        self.meter.bytes.load(Ordering::Relaxed)
    }

    /// Shows `visit` each record in turn, on this thread, until it returns `Break`.
    pub(crate) fn each(
        &self,
        mut visit: impl FnMut(Record) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let mut has_stopped = false;
        let mut sink = Here(|chunk: Chunk| {
            has_stopped = chunk.records()?.0.into_iter().try_for_each(&mut visit).is_break();
            if has_stopped { Err(ReadError::Stopped) } else { Ok(()) }
        });
        let result = self.read_into(&mut sink, &mut Vec::new());
        if has_stopped { Ok(()) } else { result }
    }

    /// The first records, up to `most`.
    pub(crate) fn take(&self, most: usize) -> Result<Vec<Record>, Error> {
        let mut records = Vec::new();
        self.each(|record| {
            records.push(record);
            if records.len() < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        Ok(records)
    }

    /// Stops early, with [`Error::Interrupted`], if the sink does.
    pub(crate) fn read_into(
        &self,
        sink: &mut dyn Sink,
        findings: &mut Vec<Findings>,
    ) -> Result<(), Error> {
        self.meter.bytes.store(0, Ordering::Relaxed);
        for (index, input) in self.inputs.iter().enumerate() {
            self.current.set(index);
            findings.push(Findings::default());
            let result = input.open(&self.meter)?.read(
                &input.options(self.options),
                sink,
                &mut findings[index],
            );
            result.map_err(|error| match self.meter.cancel.load(Ordering::Relaxed) {
                true => Error::Interrupted,
                false => error.of_input(&input.name),
            })?;
        }
        Ok(())
    }

    pub(crate) fn count_units(&self) -> Result<u64, Error> {
        let mut units = 0;
        let mut sink = Here(|chunk: Chunk| chunk.read().map(|block| units += block.units() as u64));
        self.read_into(&mut sink, &mut Vec::new()).map(|()| units)
    }
}

/// A sink that deals with each chunk on the reading thread.
struct Here<F>(F);

impl<F: FnMut(Chunk) -> Result<(), ReadError>> Sink for Here<F> {
    fn units_wanted(&self) -> usize {
        1 << 10
    }

    fn take(&mut self, chunk: Chunk) -> Result<(), ReadError> {
        (self.0)(chunk)
    }
}
