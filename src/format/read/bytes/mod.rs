//! An input's bytes: files, pipes, archives and compression.

mod content;
mod decompress;
mod frames;
mod shared_file;
mod unpack;
mod zip;

pub(crate) use content::Content;
pub(super) use frames::{Frame, ZstdFrames};
pub(crate) use shared_file::{Meter, SharedFile};
pub(super) use unpack::{Unpacked, unpack};
pub(crate) use zip::Zip;
