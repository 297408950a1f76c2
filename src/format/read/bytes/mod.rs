//! From an input's bytes to its text: archives, compression and encodings.

mod content;
mod decode;
mod decompress;
mod unpack;
mod zip;

pub(crate) use content::Content;
pub(crate) use decode::to_utf8;
pub(super) use decode::{Utf8Reader, decode, read_some};
pub(super) use unpack::unpack;
