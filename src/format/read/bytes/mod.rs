//! From an input's bytes to its text: archives, compression and encodings.

mod content;
mod decode;
mod decompress;
mod quoted_returns;
mod shared_file;
mod unpack;
mod zip;

pub(crate) use content::Content;
pub(crate) use decode::to_utf8;
pub(super) use decode::{BYTE_ORDER_MARK, Utf8Reader, decode, read_some};
pub(super) use quoted_returns::is_header;
pub(crate) use shared_file::SharedFile;
pub(super) use unpack::unpack;
pub(in crate::format) use zip::Zip;
