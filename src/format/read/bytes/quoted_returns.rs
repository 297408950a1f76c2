//! Protects the carriage returns that are part of a field, so that they are not read as line ends.
//!
//! They are those inside the quotes of a table whose header ends in a bare line feed, as all that
//! gridmill writes do. Each becomes a byte that is no character by itself, in UTF-8 or in
//! Windows-1252, until its field is turned into text.

use std::io::{self, Read};

use memchr::{memchr, memchr_iter, memchr2};

use crate::format::read::split::DELIMITERS;

const KEPT_RETURN: u8 = 0x8d;

/// This much of a first line is enough to show whether it is a header.
const HEADER_BYTES: usize = 1 << 12;

pub(super) struct QuotedReturns<R> {
    source: R,
    state: State,
}

enum State {
    /// Still in the first line. Holds what has been read of it.
    FirstLine(Vec<u8>),
    Table {
        is_in_quotes: bool,
    },
    OtherText,
}

impl<R> QuotedReturns<R> {
    pub(super) fn new(source: R) -> Self {
        Self { source, state: State::FirstLine(Vec::new()) }
    }
}

impl<R: Read> Read for QuotedReturns<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        let mut text = &mut buffer[..count];
        if let State::FirstLine(line) = &mut self.state {
            let end = memchr2(b'\n', b'\r', text).unwrap_or(count);
            line.extend(text[..end].iter().take(HEADER_BYTES - line.len()));
            text = &mut text[end..];
            match text.first() {
                Some(b'\n') if is_header(line) => self.state = State::Table { is_in_quotes: false },
                Some(_) => self.state = State::OtherText,
                None => {}
            }
        }
        if let State::Table { is_in_quotes } = &mut self.state {
            while !text.is_empty() {
                let end = memchr(b'\r', text).map_or(text.len(), |at| at + 1);
                *is_in_quotes ^= memchr_iter(b'"', &text[..end]).count() % 2 == 1;
                if *is_in_quotes && text[end - 1] == b'\r' {
                    text[end - 1] = KEPT_RETURN;
                }
                text = &mut text[end..];
            }
        }
        Ok(count)
    }
}

/// Whether a file's first line is names with delimiters between them.
pub(in crate::format::read) fn is_header(line: &[u8]) -> bool {
    let is_name =
        |name: &[u8]| name.len() < 80 && !name.iter().any(|byte| b"[]{}<>=#".contains(byte));
    let mut names = line.split(|byte| DELIMITERS.contains(byte));
    names.clone().nth(1).is_some() && line.iter().any(u8::is_ascii_alphabetic) && names.all(is_name)
}

/// `text` with its kept returns as they were.
pub(super) fn restore(text: &[u8]) -> Vec<u8> {
    let parts = text.utf8_chunks().flat_map(|chunk| {
        [
            chunk.valid().as_bytes(),
            if chunk.invalid() == [KEPT_RETURN] { b"\r" } else { chunk.invalid() },
        ]
    });
    parts.flatten().copied().collect()
}
