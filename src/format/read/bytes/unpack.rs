//! Unpacks an input's archives and compression, one layer after another.

use super::content::Content;
use super::decompress::{Codec, Unpacking};
use super::frames::ZstdFrames;
use super::zip::{self, Zip};
use crate::format::read::error::ReadError;

/// An archive may hold an archive, as downloads sometimes do, but not without end.
const MAX_ARCHIVES: usize = 3;

pub(crate) struct Unpacked<'a> {
    pub(crate) content: Content<'a>,
    /// Its first bytes.
    pub(crate) head: Vec<u8>,
    /// Another way to the same content, if that is a zstd file's.
    pub(crate) frames: Option<ZstdFrames>,
    /// Whether it comes from a pipe or the like, which may pause.
    pub(crate) is_live: bool,
}

/// Each archive is named in `wrappers`.
pub(crate) fn unpack<'a>(
    mut content: Content<'a>,
    member: Option<&str>,
    wrappers: &mut Vec<&'static str>,
) -> Result<Unpacked<'a>, ReadError> {
    let (is_live, mut frames) = (matches!(content, Content::Stream(_)), None);
    loop {
        let head = content.head()?;
        let (name, unpacked) = if zip::begins(&head) {
            let file = content.into_seekable("a zip archive")?;
            let archive = Zip::open(file.clone())?;
            // An archive of arrays is a format of its own.
            if member.is_none() && archive.arrays().is_some() {
                return Ok(Unpacked { content: Content::Seekable(file), head, frames, is_live });
            }
            ("zip", archive.member(archive.choose(member)?)?)
        } else if let Some(codec) = Codec::of_head(&head) {
            frames = match (&content, codec) {
                (Content::Seekable(file), Codec::Zstd) => {
                    Some(ZstdFrames { file: file.clone(), position: 0 })
                }
                _ => None,
            };
            let (name, unpacked) = (codec.name(), codec.open(Box::new(content))?);
            (name, Content::Stream(Box::new(Unpacking { name, unpacked })))
        } else {
            return Ok(Unpacked { content, head, frames, is_live });
        };
        if wrappers.len() == MAX_ARCHIVES {
            return Err(ReadError::whole(format!(
                "this is compressed more than {MAX_ARCHIVES} times over"
            )));
        }
        wrappers.push(name);
        content = unpacked;
    }
}
