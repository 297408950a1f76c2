//! The kinds of compression that are read.

use std::io::{self, BufRead, BufReader, Read};

use bzip2::bufread::BzDecoder;
use flate2::bufread::GzDecoder;

/// The most memory that an xz file may ask for. `xz -9` needs 65 MiB.
const XZ_MEMORY_KIB: u32 = 1 << 20;

/// As with `zstd --long=31`, the longest window there is. Memory is touched only as text comes.
const ZSTD_WINDOW_BITS: u32 = if usize::BITS > 32 { 31 } else { 30 };

#[derive(Clone, Copy)]
pub(super) enum Codec {
    Gzip,
    Zstd,
    Xz,
    Bzip2,
}

impl Codec {
    pub(super) fn of_head(head: &[u8]) -> Option<Self> {
        match head {
            [0x1f, 0x8b, ..] => Some(Self::Gzip),
            // The second signature is a skippable frame, which pzstd writes first.
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Some(Self::Zstd),
            [0xfd, b'7', b'z', b'X', ..] => Some(Self::Xz),
            [b'B', b'Z', b'h', b'1'..=b'9', ..] => Some(Self::Bzip2),
            _ => None,
        }
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Gzip => "gzip",
            Self::Zstd => "zstd",
            Self::Xz => "xz",
            Self::Bzip2 => "bzip2",
        }
    }

    /// What `packed` stands for. It may have several parts, one after another.
    pub(super) fn open<'a>(self, packed: Box<dyn Read + 'a>) -> io::Result<Box<dyn Read + 'a>> {
        let packed = BufReader::with_capacity(1 << 16, packed);
        Ok(match self {
            Self::Gzip => Box::new(Parts::new(packed, GzDecoder::new, GzDecoder::into_inner)),
            Self::Zstd => {
                let mut decoder = zstd::Decoder::with_buffer(packed)?;
                decoder.window_log_max(ZSTD_WINDOW_BITS)?;
                Box::new(decoder)
            }
            Self::Xz => Box::new(lzma_rust2::XzReader::new_mem_limit(packed, true, XZ_MEMORY_KIB)),
            Self::Bzip2 => Box::new(Parts::new(packed, BzDecoder::new, BzDecoder::into_inner)),
        })
    }
}

/// The parts of a file, each read by a decoder `D`. Tapes and some tools pad them with zeros.
struct Parts<R, D> {
    part: Option<D>,
    open: fn(R) -> D,
    close: fn(D) -> R,
}

impl<R, D> Parts<R, D> {
    fn new(packed: R, open: fn(R) -> D, close: fn(D) -> R) -> Self {
        Self { part: Some(open(packed)), open, close }
    }
}

impl<R: BufRead, D: Read> Read for Parts<R, D> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(part) = &mut self.part {
            let count = part.read(buffer)?;
            if count > 0 || buffer.is_empty() {
                return Ok(count);
            }
            if let Some(mut rest) = self.part.take().map(self.close)
                && skip_zeros(&mut rest)?
            {
                self.part = Some((self.open)(rest));
            }
        }
        Ok(0)
    }
}

/// False if nothing else follows.
fn skip_zeros(source: &mut impl BufRead) -> io::Result<bool> {
    loop {
        let ready = source.fill_buf()?;
        match ready.iter().take_while(|&&byte| byte == 0).count() {
            0 => return Ok(!ready.is_empty()),
            zeros => source.consume(zeros),
        }
    }
}

/// Says in each error which archive it is about.
pub(super) struct Unpacking<'a> {
    pub(super) name: &'static str,
    pub(super) unpacked: Box<dyn Read + 'a>,
}

impl Unpacking<'_> {
    pub(super) fn worded(name: &str, error: io::Error) -> io::Error {
        io::Error::other(match error.kind() {
            io::ErrorKind::UnexpectedEof => format!("the {name} archive is truncated"),
            _ if error.raw_os_error().is_some() => return error,
            io::ErrorKind::OutOfMemory => {
                format!("the {name} archive asks for more memory than the limit of 1 GiB")
            }
            _ => format!("the {name} archive is damaged or truncated: {error}"),
        })
    }
}

impl Read for Unpacking<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.unpacked.read(buffer).map_err(|error| Self::worded(self.name, error))
    }
}
