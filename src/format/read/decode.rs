//! From a file's bytes to UTF-8 text with `\n` line ends.

use std::io::{self, BufReader, Cursor, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::ReadError;

/// Formats that hold puzzles, or are mistaken for those that do: offset, signature and advice.
const FOREIGN: [(usize, &[u8], &str); 14] = [
    (0, b"PAR1", "a Parquet file; convert it to CSV first"),
    (0, b"ARROW1", "an Arrow file; convert it to CSV first"),
    (0, b"\x93NUMPY", "a NumPy array file; save it as CSV first"),
    (0, b"SQLite format 3", "an SQLite database; export the puzzles as CSV first"),
    (
        0,
        b"PK\x03\x04",
        "a zip archive or a spreadsheet workbook; unpack it, or save it as CSV, first",
    ),
    (0, b"\xd0\xcf\x11\xe0", "an Excel or Office document; save it as CSV first"),
    (0, b"\xfd7zXZ", "an xz archive; pipe it in through `xz -dc`"),
    (4, b"1AY&SY", "a bzip2 archive; pipe it in through `bzip2 -dc`"),
    (0, b"7z\xbc\xaf", "a 7-Zip archive; unpack it first"),
    (257, b"ustar\0", "a tar archive; unpack it first"),
    (257, b"ustar  \0", "a tar archive; unpack it first"),
    (0, b"%PDF-", "a PDF document, a binary format; only text is supported"),
    (0, b"\xff\xfe\0\0", "UTF-32 text; save it as UTF-8 first"),
    (0, b"\0\0\xfe\xff", "UTF-32 text; save it as UTF-8 first"),
];

/// An archive may hold an archive, as downloads sometimes do, but not without end.
const MAX_COMPRESSIONS: usize = 3;

type Source<'a> = Box<dyn Read + 'a>;

/// Unwraps `source`, and names each wrapper in `wrappers`.
pub(crate) fn to_text<'a, R: Read + 'a>(
    source: R,
    wrappers: &mut Vec<&'static str>,
) -> Result<impl Read + use<'a, R>, ReadError> {
    let mut source: Source<'a> = Box::new(source);
    loop {
        let head = read_head(&mut source)?;
        let foreign = |(offset, signature, _): &&(usize, &[u8], &str)| {
            head.get(*offset..).is_some_and(|rest| rest.starts_with(signature))
        };
        if let Some((.., advice)) = FOREIGN.iter().find(foreign) {
            return Err(ReadError::whole(format!("this is {advice}")));
        }
        let whole = |head: &[u8], rest: Source<'a>| Cursor::new(head.to_vec()).chain(rest);
        let (name, unpacked): (_, Source<'a>) = match head[..] {
            [0x1f, 0x8b, ..] => {
                ("gzip", Box::new(flate2::read::MultiGzDecoder::new(whole(&head, source))))
            }
            // The second signature is a skippable frame, which pzstd writes first.
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => (
                "zstd",
                Box::new(zstd::Decoder::with_buffer(BufReader::with_capacity(
                    1 << 16,
                    whole(&head, source),
                ))?),
            ),
            _ => {
                return Ok(Newlines {
                    source: decode(head, source, wrappers),
                    after_return: false,
                });
            }
        };
        if wrappers.len() == MAX_COMPRESSIONS {
            return Err(ReadError::whole(format!(
                "this is compressed more than {MAX_COMPRESSIONS} times over"
            )));
        }
        wrappers.push(name);
        source = Box::new(Archive { name, unpacked });
    }
}

/// Reads enough to tell a signature, but does not wait for more than a line.
fn read_head(source: &mut Source<'_>) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    let mut block = [0; 512];
    while head.len() < 6 || head.len() < 16 && !head.contains(&b'\n') {
        match read_some(source, &mut block)? {
            0 => break,
            count => head.extend_from_slice(&block[..count]),
        }
    }
    Ok(head)
}

/// One read, repeated if a signal interrupts it.
pub(super) fn read_some(source: &mut impl Read, buffer: &mut [u8]) -> io::Result<usize> {
    loop {
        match source.read(buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}

fn decode<'a>(mut head: Vec<u8>, rest: Source<'a>, wrappers: &mut Vec<&'static str>) -> Source<'a> {
    // UTF-16 without a byte-order mark shows in its ASCII, and is given one.
    let mark: &[u8] = match head[..] {
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => b"",
        [1..=127, 0, 1..=127, 0, 1..=127, 0, ..] => b"\xff\xfe",
        [0, 1..=127, 0, 1..=127, 0, 1..=127, ..] => b"\xfe\xff",
        _ => {
            if head.starts_with(super::field::BYTE_ORDER_MARK) {
                head.drain(..3);
            }
            return Box::new(Cursor::new(head).chain(rest));
        }
    };
    wrappers.push("UTF-16");
    Box::new(
        DecodeReaderBytesBuilder::new()
            .strip_bom(true)
            .build(mark.chain(Cursor::new(head)).chain(rest)),
    )
}

/// Says in each error which archive it is about.
struct Archive<'a> {
    name: &'static str,
    unpacked: Source<'a>,
}

impl Read for Archive<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.unpacked.read(buffer).map_err(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof => {
                io::Error::other(format!("the {} archive is truncated", self.name))
            }
            _ if error.raw_os_error().is_some() => error,
            _ => io::Error::other(format!(
                "the {} archive is damaged or truncated: {error}",
                self.name
            )),
        })
    }
}

/// Turns `\r\n` and a lone `\r` into `\n`.
struct Newlines<'a> {
    source: Source<'a>,
    /// The last read ended in `\r`, so a `\n` that starts this one is the same line end.
    after_return: bool,
}

impl Read for Newlines<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let end = read_some(&mut self.source, buffer)?;
            if end == 0 {
                return Ok(0);
            }
            let mut from = usize::from(self.after_return && buffer[0] == b'\n');
            self.after_return = buffer[end - 1] == b'\r';
            let mut kept = 0;
            while from < end {
                let stop = memchr::memchr(b'\r', &buffer[from..end]).map(|offset| from + offset);
                let next = stop.map_or(end, |stop| stop + 1);
                if from != kept {
                    buffer.copy_within(from..next, kept);
                }
                kept += next - from;
                from = next;
                if stop.is_some() {
                    buffer[kept - 1] = b'\n';
                    from += usize::from(from < end && buffer[from] == b'\n');
                }
            }
            if kept > 0 {
                return Ok(kept);
            }
        }
    }
}
