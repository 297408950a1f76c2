//! A file that several threads read at once, each at a place of its own.

use std::fs::File;
use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use rawzip::{FileReader, ReaderAt};

/// Counts the bytes that are read, and fails the reading once a job is cancelled.
#[derive(Clone, Default)]
pub(crate) struct Meter {
    pub(crate) bytes: Arc<AtomicU64>,
    pub(crate) cancel: Arc<AtomicBool>,
}

impl Meter {
    pub(crate) fn measure(&self, read: impl FnOnce() -> io::Result<usize>) -> io::Result<usize> {
        if self.cancel.load(Ordering::Relaxed) {
            return Err(io::Error::other("cancelled"));
        }
        read().inspect(|&count| _ = self.bytes.fetch_add(count as u64, Ordering::Relaxed))
    }
}

#[derive(Clone)]
pub(crate) struct SharedFile {
    file: Arc<dyn ReaderAt + Send + Sync>,
    meter: Meter,
    size: u64,
    position: u64,
}

impl SharedFile {
    pub(crate) fn new(file: File, meter: Meter) -> io::Result<Self> {
        let size = file.metadata()?.len();
        Ok(Self { file: Arc::new(FileReader::from(file)), meter, size, position: 0 })
    }

    pub(crate) fn in_memory(bytes: Arc<[u8]>, meter: Meter) -> Self {
        Self {
            size: bytes.len() as u64,
            file: Arc::new(io::Cursor::new(bytes)),
            meter,
            position: 0,
        }
    }

    /// As it was when the file was opened.
    pub(crate) fn size(&self) -> u64 {
        self.size
    }

    /// Another reader of the file.
    pub(crate) fn at(&self, position: u64) -> Self {
        Self { position, ..self.clone() }
    }

    /// The next `length` bytes, or fewer if the file has been cut short.
    pub(crate) fn read_up_to(&self, length: usize) -> io::Result<Vec<u8>> {
        let (mut bytes, mut filled) = (vec![0; length], 0);
        while filled < length {
            match self.read_at(&mut bytes[filled..], self.position + filled as u64)? {
                0 => break,
                count => filled += count,
            }
        }
        bytes.truncate(filled);
        Ok(bytes)
    }
}

impl ReaderAt for SharedFile {
    fn read_at(&self, buffer: &mut [u8], position: u64) -> io::Result<usize> {
        self.meter.measure(|| self.file.read_at(buffer, position))
    }
}

impl Read for SharedFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.read_at(buffer, self.position).inspect(|&count| self.position += count as u64)
    }
}
