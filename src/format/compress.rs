//! Compressed output, in frames that a resumed job can append to.

use std::io::{self, Write};
use std::path::Path;

/// Text is compressed in independent frames of this size. Their bounds depend on nothing but the
/// text, so the bytes are the same at any thread count and after any interruption.
const FRAME_BYTES: usize = 1 << 20;

/// Low levels: digits have few long repeats to find, and higher ones would hold up the solver.
const GZIP_LEVEL: u32 = 2;
const ZSTD_LEVEL: i32 = 1;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Compression {
    Gzip,
    Zstd,
}

impl Compression {
    pub(crate) fn of_path(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "gz" | "gzip" => Some(Self::Gzip),
            "zst" | "zstd" => Some(Self::Zstd),
            _ => None,
        }
    }

    fn frame(self, text: &[u8], out: &mut Vec<u8>) -> io::Result<()> {
        match self {
            Self::Gzip => {
                let mut encoder =
                    flate2::write::GzEncoder::new(out, flate2::Compression::new(GZIP_LEVEL));
                encoder.write_all(text)?;
                encoder.try_finish()
            }
            Self::Zstd => {
                let mut compressor = zstd::bulk::Compressor::new(ZSTD_LEVEL)?;
                compressor.include_checksum(true)?;
                out.write_all(&compressor.compress(text)?)
            }
        }
    }
}

/// Turns text into the bytes of a file. Without compression they are the same.
pub(crate) struct Packer {
    compression: Option<Compression>,
    /// The text since the last frame.
    pub(crate) tail: Vec<u8>,
    frames: Vec<u8>,
}

impl Packer {
    pub(crate) fn new(compression: Option<Compression>) -> Self {
        Self { compression, tail: Vec::new(), frames: Vec::new() }
    }

    /// Hands `write` the bytes that `text` completes. If that fails, the text is not taken.
    pub(crate) fn pack(
        &mut self,
        text: &[u8],
        write: impl FnOnce(&[u8]) -> io::Result<()>,
    ) -> io::Result<()> {
        let Some(compression) = self.compression else {
            return write(text);
        };
        let before = self.tail.len();
        self.tail.extend_from_slice(text);
        self.frames.clear();
        let mut whole = self.tail.chunks_exact(FRAME_BYTES);
        let packed = self.tail.len() - whole.remainder().len();
        let result = whole
            .try_for_each(|text| compression.frame(text, &mut self.frames))
            .and_then(|()| write(&self.frames));
        match result {
            Ok(()) => drop(self.tail.drain(..packed)),
            Err(_) => self.tail.truncate(before),
        }
        result
    }

    /// The bytes that end the file. A frame of no text is still written: an empty file is no archive.
    pub(crate) fn ending(&self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        if let Some(compression) = self.compression {
            compression.frame(&self.tail, &mut bytes)?;
        }
        Ok(bytes)
    }
}
