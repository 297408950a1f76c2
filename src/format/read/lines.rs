//! Cuts text into runs of whole lines, through one buffer of bounded size.

use std::io::{self, Read};

use memchr::{memchr, memchr_iter, memrchr};

use super::bytes::read_some;
use super::limits::MAX_RECORD_BYTES;
use super::quotes;
use crate::board::Shape;

/// The most that is read at once. A run and its results then stay in the processor's cache.
const BLOCK_BYTES: usize = 1 << 18;

/// Whole lines, each ending in `\n`. A `\r` stands for a line break inside a quoted field.
///
/// The rows of a binary array count as lines too. They all have one width, and no line end.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lines<'a> {
    pub(crate) text: &'a [u8],
    /// The number of the first line in its file, from 1.
    pub(crate) first: u64,
    pub(crate) count: usize,
    width: Option<usize>,
    /// False if there is surely no `\r`, which saves looking for one.
    may_be_joined: bool,
}

impl<'a> Lines<'a> {
    /// Each line's number and its text, without the `\n`.
    #[inline]
    pub(super) fn numbered(self) -> impl Iterator<Item = (u64, &'a [u8])> {
        let (mut rest, mut next) = (self.text, self.first);
        std::iter::from_fn(move || {
            let line = match self.width {
                Some(width) => rest.split_off(..width)?,
                None => rest.split_off(..=memchr(b'\n', rest)?)?.split_last()?.1,
            };
            let number = next;
            next += 1 + self.breaks_in(line);
            Some((number, line))
        })
    }

    /// Passes the first lines for as long as they have `width` bytes that `take` accepts. It must accept
    /// no line break. This spares looking for the end of each.
    #[inline(always)]
    pub(super) fn skip_boards(mut self, width: usize, mut take: impl FnMut(&[u8]) -> bool) -> Self {
        while let Some((cells, [b'\n', rest @ ..])) = self.text.split_at_checked(width)
            && take(cells)
        {
            (self.text, self.first, self.count) = (rest, self.first + 1, self.count - 1);
        }
        self
    }

    /// The first `count` lines, or all if there are fewer, and the rest.
    pub(crate) fn split(self, count: usize) -> (Self, Self) {
        let count = count.min(self.count);
        let cut = match self.width {
            _ if count == self.count => self.text.len(),
            Some(width) => count * width,
            None => length_of(self.text, count),
        };
        let (front, back) = self.text.split_at(cut);
        let front = Self { text: front, count, ..self };
        let first = self.first + count as u64 + self.breaks_in(front.text);
        (front, Self { text: back, first, count: self.count - count, ..self })
    }

    /// The same lines, in a copy of their text.
    pub(crate) fn with_text(self, text: &[u8]) -> Lines<'_> {
        let Self { text: _, first, count, width, may_be_joined } = self;
        Lines { text, first, count, width, may_be_joined }
    }

    /// The line breaks inside quoted fields.
    fn breaks_in(self, text: &[u8]) -> u64 {
        if self.may_be_joined { memchr_iter(b'\r', text).count() as u64 } else { 0 }
    }
}

/// The bytes in the first `count` lines of `text`.
fn length_of(text: &[u8], count: usize) -> usize {
    memchr_iter(b'\n', text).take(count).last().map_or(0, |end| end + 1)
}

pub(super) enum Taken<'a> {
    Lines(Lines<'a>),
    /// A line over the limit. The next `take` passes over the rest of it.
    Overlong {
        line: u64,
        start: &'a [u8],
    },
    End,
}

/// ```text
///  buffer:  | taken | whole lines, ready | not yet a whole record | free |
///                 start               settled                    end
/// ```
pub(super) struct LineReader<'a> {
    source: Box<dyn Read + 'a>,
    buffer: Vec<u8>,
    start: usize,
    settled: usize,
    end: usize,
    settled_lines: usize,
    next_number: u64,
    at_end: bool,
    in_overlong_line: bool,
    has_seen_quote: bool,
    /// What is known of the lines before `settled`, for deciding where quoted fields end.
    before: quotes::Before,
    /// If a quoted field may hold line breaks, as in CSV: the shape of the boards in the table.
    pub(super) joins_quotes: Option<Shape>,
    /// The bytes in every row, if the source has the rows of a binary array in place of lines.
    pub(super) width: Option<usize>,
    /// Whether the source is a pipe or the like, which may pause.
    pub(super) is_live: bool,
}

impl<'a> LineReader<'a> {
    pub(super) fn new(source: Box<dyn Read + 'a>) -> Self {
        Self {
            source,
            buffer: Vec::new(),
            start: 0,
            settled: 0,
            end: 0,
            settled_lines: 0,
            next_number: 1,
            at_end: false,
            in_overlong_line: false,
            has_seen_quote: false,
            before: quotes::Before::default(),
            joins_quotes: None,
            width: None,
            is_live: false,
        }
    }

    /// A reader of just `text`, which is a part of what has [arrived](Self::arrived).
    pub(super) fn of_part(&self, text: &[u8]) -> LineReader<'static> {
        let mut buffer = text.to_vec();
        buffer.extend((self.width.is_none() && !text.ends_with(b"\n")).then_some(b'\n'));
        let (end, source) = (buffer.len(), Box::new(io::empty()));
        LineReader { buffer, end, at_end: true, width: self.width, ..LineReader::new(source) }
    }

    /// Before anything is taken: all that has been read, and whether the input ends with it.
    pub(super) fn arrived(&self) -> (&[u8], bool) {
        (&self.buffer[..self.end], self.at_end)
    }

    /// Before anything is taken: the first `count` lines from where the text starts, as far as
    /// they exist and fit.
    pub(super) fn head(&mut self, count: usize) -> io::Result<&[u8]> {
        let found = |text: &[u8]| memchr_iter(b'\n', text.trim_ascii_start()).nth(count - 1);
        while found(&self.buffer[..self.end]).is_none()
            && !self.at_end
            && self.end <= MAX_RECORD_BYTES
        {
            self.fill()?;
        }
        let text = self.buffer[..self.end].trim_ascii_start();
        Ok(found(text).map_or(text, |end| &text[..end]))
    }

    /// The line that starts `offset` bytes into what has not been taken, without its `\n`.
    /// `None` at the end, or if it is over the limit.
    pub(super) fn peek(&mut self, offset: usize) -> io::Result<Option<&[u8]>> {
        loop {
            let start = self.start + offset;
            match memchr(b'\n', &self.buffer[start..self.end]) {
                Some(length) => return Ok(Some(&self.buffer[start..start + length])),
                None if self.at_end || self.end - start > MAX_RECORD_BYTES => return Ok(None),
                None => self.fill()?,
            }
        }
    }

    /// Passes over whole lines that have been peeked at.
    pub(super) fn skip(&mut self, bytes: usize) {
        let skipped = &self.buffer[self.start..][..bytes];
        let lines = memchr_iter(b'\n', skipped).count();
        self.next_number += (lines + memchr_iter(b'\r', skipped).count()) as u64;
        self.start += bytes;
        self.settled_lines = self.settled_lines.saturating_sub(lines);
        self.settled = self.settled.max(self.start);
    }

    /// Whether everything read has been taken, so that the next `take` may have to wait.
    pub(super) fn is_drained(&self) -> bool {
        self.start == self.end
    }

    /// Up to `most` lines. Waits only if there is not even one.
    pub(super) fn take(&mut self, most: usize) -> io::Result<Taken<'_>> {
        if self.in_overlong_line {
            self.skip_line()?;
        }
        while self.start == self.settled {
            let unsettled = &self.buffer[self.start..self.end];
            let length = self.width.or_else(|| memchr(b'\n', unsettled));
            if length.unwrap_or(unsettled.len()) > MAX_RECORD_BYTES {
                self.in_overlong_line = true;
                return Ok(Taken::Overlong {
                    line: self.next_number,
                    start: &self.buffer[self.start..self.end],
                });
            }
            if self.settle() {
                break;
            }
            if self.at_end {
                return Ok(Taken::End);
            }
            self.fill()?;
        }
        let ready = Lines {
            text: &self.buffer[self.start..self.settled],
            first: self.next_number,
            count: self.settled_lines,
            width: self.width,
            may_be_joined: self.has_seen_quote,
        };
        let (taken, rest) = ready.split(most.max(1));
        self.start += taken.text.len();
        (self.next_number, self.settled_lines) = (rest.first, rest.count);
        Ok(Taken::Lines(taken))
    }

    /// Marks the whole records in the buffer as ready. False if there is none.
    fn settle(&mut self) -> bool {
        let unsettled = &mut self.buffer[self.start..self.end];
        if let Some(width) = self.width {
            self.settled_lines = unsettled.len() / width;
            self.settled = self.start + self.settled_lines * width;
            return self.settled_lines > 0;
        }
        let no_more_room = self.at_end || unsettled.len() > MAX_RECORD_BYTES;
        let mut length = memrchr(b'\n', unsettled).map_or(0, |last| last + 1);
        if let Some(shape) = self.joins_quotes
            && memchr(b'"', unsettled).is_some()
        {
            self.has_seen_quote = true;
            length = quotes::join_lines(&mut unsettled[..length], self.before, no_more_room, shape);
        }
        self.before = self.before.after(&unsettled[..length]);
        self.settled = self.start + length;
        self.settled_lines = memchr_iter(b'\n', &unsettled[..length]).count();
        length > 0
    }

    fn skip_line(&mut self) -> io::Result<()> {
        loop {
            let found = memchr(b'\n', &self.buffer[self.start..self.end]);
            self.start = found.map_or(self.end, |offset| self.start + offset + 1);
            self.settled = self.start;
            if found.is_some() || self.at_end {
                self.next_number += 1;
                self.in_overlong_line = false;
                return Ok(());
            }
            self.fill()?;
        }
    }

    /// Reads once.
    pub(super) fn fill(&mut self) -> io::Result<()> {
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.end, self.start, self.settled) =
                (self.end - self.start, 0, self.settled - self.start);
        }
        if self.buffer.len() < self.end + BLOCK_BYTES {
            self.buffer.resize(self.end + BLOCK_BYTES, 0);
        }
        let count = read_some(&mut self.source, &mut self.buffer[self.end..][..BLOCK_BYTES])?;
        self.end += count;
        self.at_end = count == 0;
        let is_line_open = self.buffer[..self.end].last().is_some_and(|&last| last != b'\n');
        if self.at_end && is_line_open && self.width.is_none() {
            self.buffer[self.end] = b'\n';
            self.end += 1;
        }
        Ok(())
    }
}

/// What has not been taken, for a format that is not read by lines.
impl Read for LineReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // A terminal would be asked again after its end, and wait.
        if self.is_drained() && !self.at_end {
            return read_some(&mut self.source, buffer);
        }
        let count = (&self.buffer[self.start..self.end]).read(buffer)?;
        self.start += count;
        Ok(count)
    }
}
