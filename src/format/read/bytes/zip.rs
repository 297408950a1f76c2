//! Zip archives: finds the file to read, and checks it as it is unpacked.

use std::io::Read;

use rawzip::{CompressionMethod, ZipArchive, ZipArchiveEntryWayfinder, ZipLocator};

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

pub(crate) struct Zip {
    archive: ZipArchive<SharedFile>,
    members: Vec<Member>,
}

/// A file in the archive, as the index describes it.
struct Member {
    name: String,
    place: ZipArchiveEntryWayfinder,
    method: CompressionMethod,
    is_encrypted: bool,
}

impl Member {
    fn file_name(&self) -> &str {
        self.name.rsplit(['/', '\\']).next().unwrap_or_default()
    }

    /// What an operating system adds, or what people put beside their data.
    fn is_incidental(&self) -> bool {
        let name = self.file_name().to_ascii_lowercase();
        let (stem, extension) = name.split_once('.').unwrap_or((&name, ""));
        let is_about_the_data = matches!(stem, "readme" | "license" | "licence" | "copying")
            && matches!(extension, "" | "txt" | "md" | "rst" | "html" | "pdf");
        self.name.starts_with("__MACOSX/")
            || is_about_the_data
            || name.starts_with("._")
            || matches!(&*name, ".ds_store" | ".gitattributes" | "thumbs.db" | "desktop.ini")
    }
}

impl Zip {
    /// Reads the index.
    pub(crate) fn open(file: SharedFile) -> Result<Self, ReadError> {
        let mut buffer = vec![0; rawzip::MAX_CENTRAL_DIRECTORY_RECORD_SIZE];
        let archive = ZipLocator::new().locate_in_reader(file.at(0), &mut buffer, file.size());
        let archive = archive.map_err(|(_, cause)| damaged(cause))?;
        let (mut entries, mut members) = (archive.entries(&mut buffer), Vec::new());
        while let Some(entry) = entries.next_entry().map_err(damaged)? {
            if !entry.is_dir() {
                members.push(Member {
                    name: String::from_utf8_lossy(entry.file_path().as_bytes()).into(),
                    place: entry.wayfinder(),
                    method: entry.compression_method(),
                    is_encrypted: entry.flags().is_encrypted(),
                });
            }
        }
        Ok(Self { archive, members })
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
        Err(ReadError::mended_by(Remedy::ChooseMember, reason))
    }

    fn list(&self, members: &[usize]) -> String {
        let name = |&index: &usize| format!("{:?}", self.members[index].name);
        let names: Vec<String> = members.iter().take(MAX_LISTED).map(name).collect();
        names.join(", ") + if members.len() > MAX_LISTED { " and more" } else { "" }
    }

    /// The number and the name of each NumPy array, if the archive holds no other data.
    pub(crate) fn arrays(&self) -> Option<Vec<(usize, &str)>> {
        let data = self.members.iter().enumerate().filter(|(_, member)| !member.is_incidental());
        let arrays =
            data.map(|(index, member)| Some((index, member.file_name().strip_suffix(".npy")?)));
        arrays.collect::<Option<Vec<_>>>().filter(|arrays| !arrays.is_empty())
    }

    pub(crate) fn member(&self, index: usize) -> Result<Content<'static>, ReadError> {
        let Member { ref name, place, method, is_encrypted } = self.members[index];
        let refuse = |what: &str| {
            ReadError::whole(format!("{name:?} in the zip archive is {what}; unpack it first"))
        };
        if is_encrypted {
            return Err(refuse("encrypted"));
        }
        let (file, size) = (self.archive.get_ref(), place.uncompressed_size_hint());
        let packed_size = place.compressed_size_hint();
        let is_absurd = packed_size > file.size()
            || method == CompressionMethod::STORE && size != packed_size
            || method == CompressionMethod::DEFLATE && size / MAX_DEFLATE_RATIO > packed_size;
        if is_absurd {
            return Err(damaged(format!("it claims a size for {name:?} that it cannot hold")));
        }
        let entry = self.archive.get_entry(place).map_err(damaged)?;
        let packed = Box::new(file.at(entry.compressed_data_range().0).take(packed_size));
        let unpacked: Box<dyn Read> = match method {
            CompressionMethod::STORE => packed,
            CompressionMethod::DEFLATE => Box::new(flate2::read::DeflateDecoder::new(packed)),
            CompressionMethod::BZIP2 => Codec::Bzip2.open(packed)?,
            CompressionMethod::ZSTD => Codec::Zstd.open(packed)?,
            CompressionMethod::XZ => Codec::Xz.open(packed)?,
            other => return Err(refuse(&format!("packed by the method {other}"))),
        };
        let unpacked = Box::new(entry.verifying_reader(unpacked));
        Ok(Content::Stream(Box::new(Unpacking { name: "zip", unpacked })))
    }
}

fn damaged(cause: impl ToString) -> ReadError {
    ReadError::whole(format!("the zip archive is damaged or truncated: {}", cause.to_string()))
}
