//! Zip archives: finds the file to read, and checks it as it is unpacked.

use std::io::{self, Read};

use rawzip::{CompressionMethod, ZipArchive, ZipArchiveEntryWayfinder};

use super::content::Content;
use super::decompress::{Codec, Unpacking};
use super::shared_file::SharedFile;
use crate::error::Remedy;
use crate::format::read::error::ReadError;

/// The most files that a message lists.
const MAX_LISTED: usize = 20;

/// The most that one byte of deflated data can stand for.
const MAX_DEFLATE_RATIO: u64 = 1032;

pub(super) fn begins(head: &[u8]) -> bool {
    head.starts_with(b"PK\x03\x04") || head.starts_with(b"PK\x05\x06")
}

pub(in crate::format) struct Zip {
    file: SharedFile,
    members: Vec<Member>,
}

/// A file in the archive, as the index describes it.
struct Member {
    name: String,
    place: ZipArchiveEntryWayfinder,
    method: CompressionMethod,
    is_encrypted: bool,
    checksum: u32,
}

impl Member {
    fn file_name(&self) -> &str {
        self.name.rsplit(['/', '\\']).next().unwrap_or_default()
    }

    /// What an operating system adds, or what people put beside their data.
    fn is_incidental(&self) -> bool {
        let name = self.file_name().to_ascii_lowercase();
        self.name.starts_with("__MACOSX/")
            || [".", "readme", "license", "licence", "copying", "thumbs.db", "desktop.ini"]
                .iter()
                .any(|start| name.starts_with(start))
    }
}

impl Zip {
    /// Reads the index.
    pub(in crate::format) fn open(mut file: SharedFile) -> Result<Self, ReadError> {
        let mut buffer = vec![0; rawzip::MAX_CENTRAL_DIRECTORY_RECORD_SIZE];
        let archive = ZipArchive::from_seekable(&mut file, &mut buffer).map_err(damaged)?;
        let (mut entries, mut members) = (archive.entries(&mut buffer), Vec::new());
        while let Some(entry) = entries.next_entry().map_err(damaged)? {
            if !entry.is_dir() {
                members.push(Member {
                    name: String::from_utf8_lossy(entry.file_path().as_bytes()).into(),
                    place: entry.wayfinder(),
                    method: entry.compression_method(),
                    is_encrypted: entry.flags().is_encrypted(),
                    checksum: entry.crc32(),
                });
            }
        }
        Ok(Self { file, members })
    }

    /// The number of the file called `wanted`, with or without its folder, or else of the only
    /// file that may hold data.
    pub(super) fn choose(&self, wanted: Option<&str>) -> Result<usize, ReadError> {
        let those = |test: &dyn Fn(&Member) -> bool| -> Vec<usize> {
            (0..self.members.len()).filter(|&index| test(&self.members[index])).collect()
        };
        if !those(&|member| matches!(&*member.name, "[Content_Types].xml" | "mimetype")).is_empty()
        {
            return Err(ReadError::whole(
                "this is a spreadsheet workbook or an office document; save it as CSV first",
            ));
        }
        let data = those(&|member| !member.is_incidental());
        let found = match wanted {
            Some(wanted) => match those(&|member| member.name == wanted) {
                exact if exact.is_empty() => those(&|member| member.file_name() == wanted),
                exact => exact,
            },
            None => data.clone(),
        };
        let reason = match (&found[..], wanted) {
            ([only], _) => return Ok(*only),
            ([], _) if data.is_empty() => {
                return Err(ReadError::whole("the zip archive holds no file of data"));
            }
            ([], Some(wanted)) => {
                format!("the zip archive has no {wanted:?} among {}", self.list(&data))
            }
            _ => format!("the zip archive holds {} files: {}", found.len(), self.list(&found)),
        };
        Err(ReadError::Refused { line: None, reason, remedy: Some(Remedy::ChooseMember) })
    }

    fn list(&self, members: &[usize]) -> String {
        let name = |&index: &usize| format!("{:?}", self.members[index].name);
        let names: Vec<String> = members.iter().take(MAX_LISTED).map(name).collect();
        names.join(", ") + if members.len() > MAX_LISTED { " and more" } else { "" }
    }

    /// The number and the name of each NumPy array, if the archive holds no other data.
    pub(in crate::format) fn arrays(&self) -> Option<Vec<(usize, &str)>> {
        let data = self.members.iter().enumerate().filter(|(_, member)| !member.is_incidental());
        let arrays =
            data.map(|(index, member)| Some((index, member.file_name().strip_suffix(".npy")?)));
        arrays.collect::<Option<Vec<_>>>().filter(|arrays| !arrays.is_empty())
    }

    pub(in crate::format) fn member(&self, index: usize) -> Result<Content<'static>, ReadError> {
        let Member { ref name, place, method, is_encrypted, checksum } = self.members[index];
        let refuse = |what: &str| {
            ReadError::whole(format!("{name:?} in the zip archive is {what}; unpack it first"))
        };
        if is_encrypted {
            return Err(refuse("encrypted"));
        }
        let (file_size, size) = (self.file.size(), place.uncompressed_size_hint());
        let packed_size = place.compressed_size_hint();
        let is_absurd = packed_size > file_size
            || method == CompressionMethod::STORE && size != packed_size
            || method == CompressionMethod::DEFLATE && size / MAX_DEFLATE_RATIO > packed_size;
        if is_absurd {
            return Err(damaged(format!("it claims a size for {name:?} that it cannot hold")));
        }
        let mut buffer = vec![0; rawzip::RECOMMENDED_BUFFER_SIZE];
        let archive = ZipArchive::from_seekable(self.file.at(0), &mut buffer).map_err(damaged)?;
        let (start, _) = archive.get_entry(place).map_err(damaged)?.compressed_data_range();
        let packed = Box::new(self.file.at(start).take(packed_size));
        let unpacked: Box<dyn Read> = match method {
            CompressionMethod::STORE => packed,
            CompressionMethod::DEFLATE => Box::new(flate2::read::DeflateDecoder::new(packed)),
            CompressionMethod::BZIP2 => Codec::Bzip2.open(packed)?,
            CompressionMethod::ZSTD => Codec::Zstd.open(packed)?,
            CompressionMethod::XZ => Codec::Xz.open(packed)?,
            other => return Err(refuse(&format!("packed by the method {other}"))),
        };
        let unpacked = Box::new(Checked {
            unpacked,
            bytes_left: size,
            checksum,
            seen: crc32fast::Hasher::new(),
        });
        Ok(Content::Stream(Box::new(Unpacking { name: "zip", unpacked })))
    }
}

fn damaged(cause: impl ToString) -> ReadError {
    ReadError::whole(format!("the zip archive is damaged or truncated: {}", cause.to_string()))
}

/// Fails unless the bytes have the size and checksum that the index gives.
struct Checked<'a> {
    unpacked: Box<dyn Read + 'a>,
    bytes_left: u64,
    checksum: u32,
    seen: crc32fast::Hasher,
}

impl Read for Checked<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.unpacked.read(buffer)?;
        self.seen.update(&buffer[..count]);
        let has_ended = count == 0 && !buffer.is_empty();
        self.bytes_left = (self.bytes_left.checked_sub(count as u64))
            .filter(|&left| left == 0 || !has_ended)
            .ok_or_else(|| io::Error::other("the file is not of the size that the index gives"))?;
        if self.bytes_left == 0 && self.seen.clone().finalize() != self.checksum {
            return Err(io::Error::other("the file's checksum is wrong"));
        }
        Ok(count)
    }
}
