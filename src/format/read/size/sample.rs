//! Takes longer and longer samples from the start of an input, without waiting for text that is not
//! needed.

use std::io;

use memchr::memchr_iter;

use crate::format::read::limits::MAX_RECORD_BYTES;
use crate::format::read::lines::LineReader;

/// The most bytes and lines of each sample. The first is enough for nearly every file.
const STAGES: [(usize, usize); 3] = [(1 << 13, 64), (1 << 16, 2048), (2 * MAX_RECORD_BYTES, 2048)];

/// How often a slow stream is tried again.
const MOST_PAUSES: usize = 256;

pub(super) struct Sample<'a> {
    pub(super) text: &'a [u8],
    pub(super) ending: Ending,
    reader: &'a LineReader<'a>,
}

/// Why a sample ends where it does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    /// More has arrived, so only a reading that is beyond doubt should count.
    Early,
    /// It is long enough to judge by.
    Limit,
    /// No more has arrived, and the writer may be waiting for an answer.
    Pause,
    Input,
}

impl Sample<'_> {
    pub(super) fn lines(&self) -> LineReader<'static> {
        self.reader.of_part(self.text)
    }
}

pub(super) struct Samples {
    /// Whether the input has a writer, who may wait for an answer before writing more.
    is_live: bool,
    stage: usize,
    pauses: usize,
    /// The length of the last sample.
    length: usize,
}

impl Samples {
    pub(super) fn new(is_live: bool) -> Self {
        Self { is_live, stage: 0, pauses: 0, length: 0 }
    }

    pub(super) fn next<'a>(
        &mut self,
        reader: &'a mut LineReader<'_>,
    ) -> io::Result<Option<Sample<'a>>> {
        while let Some(&(bytes, lines)) =
            STAGES.get(self.stage).filter(|_| self.pauses < MOST_PAUSES)
        {
            let (arrived, is_all) = reader.arrived();
            let (count, mut length) =
                whole_lines(&arrived[..arrived.len().min(bytes)], reader.width, lines);
            let has_more = length < arrived.len();
            let ending = if is_all && !has_more {
                self.stage = STAGES.len();
                Ending::Input
            } else if has_more && (is_all || count == lines || arrived.len() > bytes) {
                self.stage += 1;
                // A document may be all on one line.
                if count < lines && length < bytes / 2 {
                    length = bytes.min(arrived.len());
                }
                if self.stage == 1 { Ending::Early } else { Ending::Limit }
            } else if self.is_live && length > self.length {
                self.pauses += 1;
                if has_more { Ending::Early } else { Ending::Pause }
            } else {
                reader.fill()?;
                continue;
            };
            self.length = length;
            return Ok(Some(Sample { text: &reader.arrived().0[..length], ending, reader }));
        }
        Ok(None)
    }
}

/// The number of whole lines in `text`, up to `most`, and their bytes. Binary rows have a `width`.
fn whole_lines(text: &[u8], width: Option<usize>, most: usize) -> (usize, usize) {
    match width {
        Some(width) => {
            let count = (text.len() / width).min(most);
            (count, count * width)
        }
        None => (1..)
            .zip(memchr_iter(b'\n', text))
            .take(most)
            .last()
            .map_or((0, 0), |(count, end)| (count, end + 1)),
    }
}
