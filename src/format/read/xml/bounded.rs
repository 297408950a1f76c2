//! Keeps a streaming parser's memory bounded, and knows which line it has reached.

use std::cell::Cell;
use std::io::{self, BufRead, BufReader, Read};

use crate::format::read::limits::{self, MAX_RECORD_BYTES};

/// How far a parser has come. Shared between the parser's source and the code that drives it.
#[derive(Default)]
pub(super) struct Gauge {
    newlines: Cell<u64>,
    since_reset: Cell<usize>,
}

impl Gauge {
    pub(super) fn line(&self) -> u64 {
        self.newlines.get() + 1
    }

    /// Call when the parser holds nothing of what it has read.
    pub(super) fn reset(&self) {
        self.since_reset.set(0);
    }

    pub(super) fn is_over_limit(&self) -> bool {
        self.since_reset.get() > MAX_RECORD_BYTES
    }
}

/// A source that fails once its gauge is over the limit.
pub(super) struct Bounded<'a, R> {
    source: BufReader<R>,
    gauge: &'a Gauge,
}

impl<'a, R: Read> Bounded<'a, R> {
    pub(super) fn new(source: R, gauge: &'a Gauge) -> Self {
        Self { source: BufReader::with_capacity(1 << 16, source), gauge }
    }
}

impl<R: Read> BufRead for Bounded<'_, R> {
    #[inline]
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.gauge.is_over_limit() {
            Err(io::Error::other(limits::record_too_long()))
        } else {
            self.source.fill_buf()
        }
    }

    #[inline]
    fn consume(&mut self, count: usize) {
        let newlines = self.source.buffer()[..count].iter().filter(|&&byte| byte == b'\n').count();
        self.gauge.newlines.update(|total| total + newlines as u64);
        self.gauge.since_reset.update(|total| total + count);
        self.source.consume(count);
    }
}

impl<R: Read> Read for Bounded<'_, R> {
    #[inline]
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(buffer)?;
        self.consume(count);
        Ok(count)
    }
}
