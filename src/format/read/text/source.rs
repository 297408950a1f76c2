//! An input's text, through one buffer of bounded size.

use std::io::{self, Read};

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;
use memchr::{memchr2, memrchr2};

use super::unit::{Unit, line_ends};
use crate::format::read::MAX_RECORD_BYTES;
use crate::format::read::bytes::{Content, Frame, SharedFile, Unpacked, ZstdFrames};
use crate::format::read::error::ReadError;

/// The least that is asked for at once.
const BLOCK_BYTES: usize = 1 << 16;

pub(crate) struct Source<'a> {
    reader: Box<dyn Read + 'a>,
    buffer: Vec<u8>,
    /// What has been read and not yet taken.
    start: usize,
    end: usize,
    /// The bytes that have been read, with a byte-order mark.
    offset: u64,
    /// The line that the untaken text starts on.
    pub(crate) line: u64,
    pub(crate) has_ended: bool,
    pub(crate) is_decoded: bool,
    is_live: bool,
    /// Whether the last read gave less than was asked for.
    is_dry: bool,
    /// The ways in which a worker can get at the text by itself.
    file: Option<SharedFile>,
    frames: Option<ZstdFrames>,
}

/// Some of the text, or where it is.
pub(super) enum Part {
    Read(Vec<u8>),
    Range(SharedFile, usize),
    Frame(Frame),
}

impl Part {
    pub(super) fn read(self) -> io::Result<Vec<u8>> {
        match self {
            Self::Read(text) => Ok(text),
            Self::Range(file, length) => file.read_up_to(length),
            Self::Frame(frame) => frame.unpack(),
        }
    }
}

impl<'a> Source<'a> {
    /// A byte-order mark decides the encoding, or else the caller, or else it is UTF-8.
    pub(crate) fn new(
        Unpacked { content, head, frames, is_live }: Unpacked<'a>,
        encoding: Option<&'static Encoding>,
        wrappers: &mut Vec<&'static str>,
    ) -> Result<Self, ReadError> {
        let (encoding, mark) = Encoding::for_bom(&head).unwrap_or((encoding.unwrap_or(UTF_8), 0));
        let is_decoded = encoding != UTF_8;
        let file = if let Content::Seekable(file) = &content { Some(file.clone()) } else { None };
        let (file, frames) = if is_decoded { (None, None) } else { (file, frames) };
        let mut reader: Box<dyn Read> = Box::new(content);
        reader.read_exact(&mut [0; 3][..mark])?;
        if is_decoded {
            wrappers.push(encoding.name());
            reader =
                Box::new(DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(reader));
        }
        let (buffer, start, end, has_ended, is_dry) = Default::default();
        let (offset, line) = (mark as u64, 1);
        Ok(Self {
            reader,
            buffer,
            start,
            end,
            offset,
            line,
            has_ended,
            is_decoded,
            is_live,
            is_dry,
            file,
            frames,
        })
    }

    pub(crate) fn text(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// Passes over some of the text.
    #[inline]
    pub(crate) fn take(&mut self, bytes: usize) {
        let taken = &self.text()[..bytes];
        // A sign of JSON, or a space after one.
        self.line += if matches!(taken, [b' '..=b'~']) { 0 } else { line_ends(taken) };
        self.start += bytes;
    }

    /// Whether the writer of a pipe has no more to give for now.
    pub(crate) fn may_wait(&self) -> bool {
        self.is_live && self.is_dry && !self.has_ended
    }

    /// The same, when no whole line is left.
    pub(crate) fn is_paused(&self) -> bool {
        self.may_wait() && memchr2(b'\n', b'\r', self.text()).is_none()
    }

    /// Reads about as much again as there is, or from a pipe what it has.
    pub(crate) fn fill(&mut self) -> io::Result<()> {
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        let wanted = self.end + self.end.clamp(BLOCK_BYTES, MAX_RECORD_BYTES);
        self.buffer.resize(self.buffer.len().max(wanted), 0);
        while !self.has_ended && self.end < wanted {
            let count = self.reader.read(&mut self.buffer[self.end..wanted])?;
            (self.end, self.offset) = (self.end + count, self.offset + count as u64);
            (self.has_ended, self.is_dry) = (count == 0, count < BLOCK_BYTES);
            if self.is_live {
                break;
            }
        }
        Ok(())
    }

    /// The next line and its number. A very long one comes in pieces, each up to a comma or a space.
    pub(crate) fn next_piece(&mut self) -> Result<Option<(u64, &[u8])>, ReadError> {
        loop {
            let text = self.text();
            let (length, taken) = match Unit::first(text, None, self.has_ended) {
                Some(unit) => (unit.content.len(), unit.whole.len()),
                None if self.has_ended => return Ok(None),
                None => match memchr::memrchr(b',', text).or(memrchr2(b' ', b'\t', text)) {
                    Some(last) if text.len() > BLOCK_BYTES => (last + 1, last + 1),
                    _ if text.len() > MAX_RECORD_BYTES => {
                        return Err(ReadError::too_long(self.line));
                    }
                    _ => {
                        self.fill()?;
                        continue;
                    }
                },
            };
            let (start, line) = (self.start, self.line);
            (self.start, self.line) = (start + taken, line + u64::from(taken > length));
            return Ok(Some((line, &self.buffer[start..start + length])));
        }
    }

    /// About `bytes` more, or with `takes_bulk` a whole frame. `None` at the end.
    pub(super) fn next_part(&mut self, bytes: usize, takes_bulk: bool) -> io::Result<Option<Part>> {
        while self.text().is_empty() && !self.has_ended {
            if let Some(file) = &self.file {
                let length = file.size().saturating_sub(self.offset).min(bytes as u64);
                let part = Part::Range(file.at(self.offset), length as usize);
                self.offset += length;
                return Ok((length > 0).then_some(part));
            }
            // One worker is better served by the stream, which has no buffer for each frame.
            let Some(frames) = self.frames.as_mut().filter(|it| takes_bulk || it.position > 0)
            else {
                let mut text = vec![0; bytes.max(BLOCK_BYTES)];
                let count = self.reader.read(&mut text)?;
                text.truncate(count);
                (self.has_ended, self.offset) = (count == 0, self.offset + count as u64);
                if (1..=bytes).contains(&count) {
                    return Ok(Some(Part::Read(text)));
                }
                (self.start, self.end, self.buffer) = (0, count, text);
                continue;
            };
            // The start of the text was read as a stream, and is passed over in the frames.
            match frames.next() {
                Some(frame) if self.offset == 0 && takes_bulk => {
                    return Ok(Some(Part::Frame(frame)));
                }
                Some(frame) if self.offset > frame.bytes as u64 => {
                    self.offset -= frame.bytes as u64
                }
                Some(frame) => {
                    self.buffer = frame.unpack()?;
                    (self.start, self.end) =
                        (self.buffer.len().min(self.offset as usize), self.buffer.len());
                    self.offset -= self.start as u64;
                }
                None => {
                    self.reader = frames.rest()?;
                    io::copy(&mut self.reader.by_ref().take(self.offset), &mut io::sink())?;
                    self.frames = None;
                }
            }
        }
        let part = self.text()[..bytes.min(self.end - self.start)].to_vec();
        self.start += part.len();
        Ok((!part.is_empty()).then_some(Part::Read(part)))
    }
}

/// What has not been taken.
impl Read for Source<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.text().is_empty() {
            self.fill()?;
        }
        self.text().read(buffer).inspect(|count| self.start += count)
    }
}
