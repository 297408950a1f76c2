//! Where an input's bytes are.

use std::fmt;
use std::fs::File;
use std::io::{self, Cursor, Read};
#[cfg(unix)]
use std::os::fd::AsFd;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use crate::format::read::{Content, SharedFile};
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

    /// Reading a pipe or a terminal fails once `cancel` is set, even if no data comes.
    pub(super) fn open(&self, cancel: &Arc<AtomicBool>) -> io::Result<Content<'_>> {
        Ok(match self {
            Self::File(path) => {
                let file = File::open(path)?;
                // The files of /proc claim to be empty, and cannot be sought to their end.
                if file.metadata().map(|file| file.is_file() && file.len() > 0)? {
                    Content::Seekable(SharedFile::new(file)?)
                } else {
                    stream(file, cancel)
                }
            }
            #[cfg(unix)]
            Self::Stdin => stream(io::stdin().as_fd().try_clone_to_owned()?.into(), cancel),
            #[cfg(not(unix))]
            Self::Stdin => Content::Stream(Box::new(io::stdin().lock())),
            Self::Bytes(bytes) => {
                Content::Seekable(SharedFile::new(Cursor::new(Arc::clone(bytes)))?)
            }
            Self::Reader(reader) => {
                let reader = lock(&reader.0).take();
                Content::Stream(
                    reader.ok_or_else(|| io::Error::other("the stream has been read already"))?,
                )
            }
        })
    }
}

fn stream(file: File, cancel: &Arc<AtomicBool>) -> Content<'static> {
    Content::Stream(Box::new(Cancellable(file, Arc::clone(cancel))))
}

struct Cancellable(File, Arc<AtomicBool>);

impl Read for Cancellable {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while !self.1.load(Ordering::Relaxed) {
            if !stays_silent(&self.0) {
                return self.0.read(buffer);
            }
        }
        Err(io::Error::other("cancelled"))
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
