//! From bytes to UTF-8 text with `\n` line ends.

use std::borrow::Cow;
use std::io::{self, Cursor, Read};

use encoding_rs::WINDOWS_1252;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::quoted_returns::{self, QuotedReturns};

pub(in crate::format::read) const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

/// The text of `source`, which starts with `head`. UTF-16 is named in `wrappers`.
///
/// Text in a one-byte encoding passes as it is, since boards are ASCII. The fields that are
/// carried go through [`to_utf8`].
pub(in crate::format::read) fn decode<'a>(
    mut source: Box<dyn Read + 'a>,
    head: &[u8],
    wrappers: &mut Vec<&'static str>,
) -> io::Result<Box<dyn Read + 'a>> {
    // UTF-16 without a byte-order mark shows in its ASCII, and is given one.
    let utf16_mark: Option<&[u8]> = match head {
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => Some(b""),
        [1..=127, 0, 1..=127, 0, 1..=127, 0, ..] => Some(b"\xff\xfe"),
        [0, 1..=127, 0, 1..=127, 0, 1..=127, ..] => Some(b"\xfe\xff"),
        _ => None,
    };
    if let Some(mark) = utf16_mark {
        wrappers.push("UTF-16");
        source =
            Box::new(DecodeReaderBytesBuilder::new().strip_bom(true).build(mark.chain(source)));
    } else if head.starts_with(BYTE_ORDER_MARK) {
        source.read_exact(&mut [0; BYTE_ORDER_MARK.len()])?;
    }
    Ok(Box::new(Newlines { source: QuotedReturns::new(source), after_return: false }))
}

/// Bytes that are not UTF-8 are taken as Windows-1252, which has the letters of Latin-1.
#[inline]
pub(crate) fn to_utf8(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| to_utf8_slowly(bytes).into(), Cow::from)
}

#[cold]
fn to_utf8_slowly(bytes: &[u8]) -> String {
    String::from_utf8(quoted_returns::restore(bytes))
        .unwrap_or_else(|other| WINDOWS_1252.decode_without_bom_handling(other.as_bytes()).0.into())
}

/// One read, repeated if a signal interrupts it.
pub(in crate::format::read) fn read_some(
    source: &mut impl Read,
    buffer: &mut [u8],
) -> io::Result<usize> {
    loop {
        match source.read(buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}

/// Does to a stream what [`to_utf8`] does to a field, for a parser that takes only UTF-8.
pub(in crate::format::read) struct Utf8Reader<R> {
    source: R,
    /// The start of a character that the next read will complete.
    unfinished: Vec<u8>,
    ready: Cursor<String>,
}

impl<R> Utf8Reader<R> {
    pub(in crate::format::read) fn new(source: R) -> Self {
        Self { source, unfinished: Vec::new(), ready: Cursor::default() }
    }
}

impl<R: Read> Read for Utf8Reader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let count = self.ready.read(buffer)?;
            if count > 0 {
                return Ok(count);
            }
            let count = self.source.read(buffer)?;
            let bytes = &mut self.unfinished;
            bytes.extend_from_slice(&buffer[..count]);
            if bytes.is_empty() {
                return Ok(0);
            }
            let last = bytes.utf8_chunks().last().filter(|_| count > 0);
            let whole = bytes.len() - last.map_or(0, |chunk| chunk.invalid().len());
            let chunks = bytes[..whole].utf8_chunks();
            let text = chunks.flat_map(|chunk| [chunk.valid().into(), to_utf8(chunk.invalid())]);
            self.ready = Cursor::new(text.collect());
            bytes.drain(..whole);
        }
    }
}

/// Turns `\r\n` and a lone `\r` into `\n`.
struct Newlines<'a> {
    source: QuotedReturns<Box<dyn Read + 'a>>,
    /// The last read ended in `\r`, so a `\n` that starts this one is the same line end.
    after_return: bool,
}

impl Read for Newlines<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let end = read_some(&mut self.source, buffer)?;
            if end == 0 {
                return Ok(0);
            }
            let mut from = usize::from(self.after_return && buffer[0] == b'\n');
            self.after_return = buffer[end - 1] == b'\r';
            let mut kept = 0;
            while from < end {
                let stop = memchr::memchr(b'\r', &buffer[from..end]).map(|offset| from + offset);
                let next = stop.map_or(end, |stop| stop + 1);
                if from != kept {
                    buffer.copy_within(from..next, kept);
                }
                kept += next - from;
                from = next;
                if stop.is_some() {
                    buffer[kept - 1] = b'\n';
                    from += usize::from(from < end && buffer[from] == b'\n');
                }
            }
            if kept > 0 {
                return Ok(kept);
            }
        }
    }
}
