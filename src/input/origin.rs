//! Where an input's bytes are.

use std::fmt;
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::PathBuf;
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

    pub(super) fn open(&self) -> io::Result<Content<'_>> {
        Ok(match self {
            Self::File(path) => {
                let file = File::open(path)?;
                // The files of /proc claim to be empty, and cannot be sought to their end.
                if file.metadata().map(|file| file.is_file() && file.len() > 0)? {
                    Content::Seekable(SharedFile::new(file)?)
                } else {
                    Content::Stream(Box::new(file))
                }
            }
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
