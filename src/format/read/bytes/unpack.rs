//! Unpacks an input's archives and compression, one layer after another.

use super::content::Content;
use super::decompress::{Codec, Unpacking};
use super::zip::{self, Zip};
use crate::format::read::error::ReadError;

/// An archive may hold an archive, as downloads sometimes do, but not without end.
const MAX_ARCHIVES: usize = 3;

/// What is inside, and its first bytes. Each archive is named in `wrappers`.
pub(in crate::format::read) fn unpack<'a>(
    mut content: Content<'a>,
    member: Option<&str>,
    wrappers: &mut Vec<&'static str>,
) -> Result<(Content<'a>, Vec<u8>), ReadError> {
    loop {
        let head = content.head()?;
        let (name, unpacked) = if zip::begins(&head) {
            let file = content.into_seekable("a zip archive")?;
            let archive = Zip::open(file.clone())?;
            // An archive of arrays is a format of its own.
            if member.is_none() && archive.arrays().is_some() {
                return Ok((Content::Seekable(file), head));
            }
            ("zip", archive.member(archive.choose(member)?)?)
        } else if let Some(codec) = Codec::of_head(&head) {
            let (name, unpacked) = (codec.name(), codec.open(Box::new(content))?);
            (name, Content::Stream(Box::new(Unpacking { name, unpacked })))
        } else {
            return Ok((content, head));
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
