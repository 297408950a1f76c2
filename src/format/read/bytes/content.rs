//! An input's bytes, which some formats need to read out of order.

use std::io::{self, Cursor, Read};
use std::mem;

use super::shared_file::SharedFile;
use crate::format::read::error::ReadError;

pub(crate) enum Content<'a> {
    /// A pipe, or what is being unpacked.
    Stream(Box<dyn Read + 'a>),
    /// A regular file, or bytes in memory.
    Seekable(SharedFile),
}

impl Content<'_> {
    /// Enough of the start to recognize a file's signature, without waiting for more than a line.
    /// Later reads begin at the start again.
    pub(crate) fn head(&mut self) -> io::Result<Vec<u8>> {
        let mut head = Vec::new();
        let mut block = [0; 512];
        let mut has_ended = false;
        while !has_ended && (head.len() < 6 || head.len() < 16 && !head.contains(&b'\n')) {
            let count = self.read(&mut block)?;
            head.extend_from_slice(&block[..count]);
            has_ended = count == 0;
        }
        match self {
            Self::Seekable(file) => *file = file.at(0),
            // A terminal would be asked again after its end, and wait.
            Self::Stream(stream) if has_ended => *stream = Box::new(Cursor::new(head.clone())),
            Self::Stream(stream) => {
                let rest = mem::replace(stream, Box::new(io::empty()));
                *stream = Box::new(Cursor::new(head.clone()).chain(rest));
            }
        }
        Ok(head)
    }

    /// For a format that has its index at its end. `kind` is like "a zip archive".
    pub(crate) fn into_seekable(self, kind: &str) -> Result<SharedFile, ReadError> {
        match self {
            Self::Seekable(file) => Ok(file),
            Self::Stream(_) => Err(ReadError::whole(format!(
                "this is {kind}, which has its index at its end and so cannot come through a pipe \
                 or out of another archive; save it as a file, and name that"
            ))),
        }
    }
}

impl Read for Content<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Stream(stream) => stream.read(buffer),
            Self::Seekable(file) => file.read(buffer),
        }
    }
}
