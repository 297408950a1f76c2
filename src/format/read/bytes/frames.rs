//! The frames of a zstd file, found without unpacking them, so that each worker can unpack its own.

use std::io::{self, Read};

use super::decompress::{Codec, Unpacking};
use super::shared_file::SharedFile;
use crate::format::read::MAX_RECORD_BYTES;

/// The longest header of a frame.
const HEADER_BYTES: usize = 18;

/// What is left of the file.
pub(crate) struct ZstdFrames {
    pub(super) file: SharedFile,
    pub(crate) position: u64,
}

pub(crate) struct Frame {
    file: SharedFile,
    packed_bytes: usize,
    pub(crate) bytes: usize,
}

impl ZstdFrames {
    /// The next frame, if it is whole and says that it is no larger than those that gridmill writes.
    pub(crate) fn next(&mut self) -> Option<Frame> {
        let file = self.file.at(self.position);
        let header = file.read_up_to(HEADER_BYTES).ok()?;
        let bytes = zstd::zstd_safe::get_frame_content_size(&header).ok()??;
        let &[0x28, 0xb5, 0x2f, 0xfd, flags, ..] = &header[..] else { return None };
        if bytes > MAX_RECORD_BYTES as u64 {
            return None;
        }
        // RFC 8878, 3.1.1: the flags give the header's length, and each block starts with its own.
        let is_one_segment = flags & 0x20 != 0;
        let size_bytes = [u64::from(is_one_segment), 2, 4, 8][usize::from(flags >> 6)];
        let id_bytes = [0, 1, 2, 4][usize::from(flags & 3)];
        let mut length = 5 + u64::from(!is_one_segment) + id_bytes + size_bytes;
        loop {
            let mut block = [0; 4];
            self.file.at(self.position + length).read_exact(&mut block[..3]).ok()?;
            let block = u32::from_le_bytes(block);
            let is_one_byte = block >> 1 & 3 == 1;
            length += 3 + if is_one_byte { 1 } else { u64::from(block >> 3) };
            if length > 2 * MAX_RECORD_BYTES as u64 {
                return None;
            } else if block & 1 == 1 {
                break;
            }
        }
        length += if flags & 4 != 0 { 4 } else { 0 };
        self.position = Some(self.position + length).filter(|&end| end <= file.size())?;
        Some(Frame { file, packed_bytes: length as usize, bytes: bytes as usize })
    }

    /// The rest as a stream, which also says what is wrong with a damaged frame.
    pub(crate) fn rest(&self) -> io::Result<Box<dyn Read>> {
        if self.position == self.file.size() {
            return Ok(Box::new(io::empty()));
        }
        let unpacked = Codec::Zstd.open(Box::new(self.file.at(self.position)))?;
        Ok(Box::new(Unpacking { name: Codec::Zstd.name(), unpacked }))
    }
}

impl Frame {
    pub(crate) fn unpack(&self) -> io::Result<Vec<u8>> {
        zstd::bulk::decompress(&self.file.read_up_to(self.packed_bytes)?, self.bytes)
            .map_err(|error| Unpacking::worded(Codec::Zstd.name(), error))
    }
}
