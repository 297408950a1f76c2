//! A file that several readers go through at once, each at a place of its own.

use std::io::{self, Read, Seek, SeekFrom};
use std::sync::{Arc, Mutex};

use crate::locks::lock;

pub(crate) trait Seekable: Read + Seek + Send {}

impl<T: Read + Seek + Send> Seekable for T {}

struct OpenFile {
    file: Box<dyn Seekable>,
    /// Unknown at first, and after a failure.
    position: Option<u64>,
}

#[derive(Clone)]
pub(crate) struct SharedFile {
    file: Arc<Mutex<OpenFile>>,
    size: u64,
    position: u64,
}

impl SharedFile {
    pub(crate) fn new(mut file: impl Seekable + 'static) -> io::Result<Self> {
        let size = file.seek(SeekFrom::End(0))?;
        let file = OpenFile { file: Box::new(file), position: None };
        Ok(Self { file: Arc::new(Mutex::new(file)), size, position: 0 })
    }

    /// As it was when the file was opened.
    pub(crate) fn size(&self) -> u64 {
        self.size
    }

    /// Another reader of the file.
    pub(crate) fn at(&self, position: u64) -> Self {
        Self { position, ..self.clone() }
    }
}

impl Read for SharedFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let OpenFile { file, position } = &mut *lock(&self.file);
        if position.take() != Some(self.position) {
            file.seek(SeekFrom::Start(self.position))?;
        }
        let count = file.read(buffer)?;
        self.position += count as u64;
        *position = Some(self.position);
        Ok(count)
    }
}

impl Seek for SharedFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::End(offset) => self.size.checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}
