//! Where an input's bytes are.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
#[cfg(unix)]
use std::os::fd::AsFd;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use crate::format::read::{Content, Meter, SharedFile};
use crate::locks::lock;

#[derive(Clone, Debug)]
pub(super) enum Origin {
    File(PathBuf),
    Stdin,
    Bytes(Arc<[u8]>),
    Reader(Arc<SingleUse>),
}

/// The caller's reader, until it is taken.
pub(super) struct SingleUse(Mutex<Option<Box<dyn Read + Send>>>);

impl fmt::Debug for SingleUse {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

impl Origin {
    pub(super) fn reader(reader: impl Read + Send + 'static) -> Self {
        Self::Reader(Arc::new(SingleUse(Mutex::new(Some(Box::new(reader))))))
    }

    /// Reading a pipe or a terminal fails once the job is cancelled, even if no data comes.
    pub(super) fn open(&self, meter: &Meter) -> io::Result<Content<'_>> {
        Ok(match self {
            Self::File(path) => {
                let file = File::open(path)?;
                // The files of /proc claim to be empty, and cannot be sought to their end.
                if file.metadata().map(|file| file.is_file() && file.len() > 0)? {
                    Content::Seekable(SharedFile::new(file, meter.clone())?)
                } else {
                    stream(file, meter)
                }
            }
            #[cfg(unix)]
            Self::Stdin => stream(io::stdin().as_fd().try_clone_to_owned()?.into(), meter),
            #[cfg(not(unix))]
            Self::Stdin => Content::Stream(Box::new(Metered(io::stdin().lock(), meter.clone()))),
            Self::Bytes(bytes) => {
                Content::Seekable(SharedFile::in_memory(Arc::clone(bytes), meter.clone()))
            }
            Self::Reader(reader) => {
                let reader = lock(&reader.0).take();
                let reader =
                    reader.ok_or_else(|| io::Error::other("the stream has been read already"))?;
                Content::Stream(Box::new(Metered(reader, meter.clone())))
            }
        })
    }
}

fn stream(file: File, meter: &Meter) -> Content<'static> {
    Content::Stream(Box::new(Metered(Impatient(file), meter.clone())))
}

struct Metered<R>(R, Meter);

impl<R: Read> Read for Metered<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            match self.1.measure(|| self.0.read(buffer)) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => return result,
            }
        }
    }
}

/// Its reads are interrupted now and then, so that a cancelled job stops waiting.
struct Impatient(File);

impl Read for Impatient {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if stays_silent(&self.0) {
            Err(io::ErrorKind::Interrupted.into())
        } else {
            self.0.read(buffer)
        }
    }
}

/// Whether a tenth of a second goes by with nothing to read.
#[cfg(unix)]
fn stays_silent(file: &File) -> bool {
    use nix::poll::{PollFd, PollFlags, poll};

    let ready = poll(&mut [PollFd::new(file.as_fd(), PollFlags::POLLIN)], 100u8);
    matches!(ready, Ok(0) | Err(nix::Error::EINTR))
}

#[cfg(not(unix))]
fn stays_silent(_: &File) -> bool {
    false
}
