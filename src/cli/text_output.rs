//! Buffered text, for standard output or a file.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};
use gridmill::batch::TextFile;

const BUFFER_BYTES: usize = 1 << 16;

pub struct TextOutput {
    file: Option<TextFile>,
    buffer: String,
}

impl TextOutput {
    /// Standard output, unless there is a `path`.
    pub fn open(path: Option<&Path>) -> Result<Self> {
        Ok(Self { file: path.map(TextFile::create).transpose()?, buffer: String::new() })
    }

    pub fn write(&mut self, text: &str) -> Result<()> {
        self.buffer += text;
        if self.buffer.len() < BUFFER_BYTES { Ok(()) } else { self.flush() }
    }

    pub fn flush(&mut self) -> Result<()> {
        let text = std::mem::take(&mut self.buffer);
        match &mut self.file {
            Some(file) => Ok(file.write(&text)?),
            None => io::stdout().write_all(text.as_bytes()).context("cannot write the output"),
        }
    }

    pub fn finish(mut self) -> Result<()> {
        self.flush()?;
        Ok(self.file.map_or(Ok(()), TextFile::finish)?)
    }
}
