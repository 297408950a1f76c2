//! What can be known of an input without reading it.

use std::fmt;
use std::fs::{self, Metadata};
use std::time::UNIX_EPOCH;

use super::Input;
use super::origin::Origin;
use crate::error::Error;

/// Changes whenever a file is written to.
#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub(crate) struct Stamp {
    /// Whether the input can be read more than once. Standard input cannot, even if it is a file.
    pub(crate) is_repeatable: bool,
    /// Both are 0 unless it is a regular file. The time is in nanoseconds since 1970.
    pub(crate) bytes: u64,
    modified: u128,
}

impl Stamp {
    fn of(metadata: Metadata) -> Self {
        if !metadata.is_file() {
            return Self::default();
        }
        let modified = metadata.modified().ok().and_then(|it| it.duration_since(UNIX_EPOCH).ok());
        Self {
            is_repeatable: true,
            bytes: metadata.len(),
            modified: modified.unwrap_or_default().as_nanos(),
        }
    }
}

/// Resume files store this.
impl fmt::Display for Stamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { is_repeatable: true, bytes, modified } = self else {
            return f.write_str("a stream");
        };
        write!(f, "{bytes} bytes, modified at {modified} ns")
    }
}

impl Input {
    /// Fails if the input plainly cannot be read.
    pub(crate) fn stamp(&self) -> Result<Stamp, Error> {
        self.variant.unwrap_or_default().check_named().map_err(|error| self.error(None, error))?;
        Ok(match &self.origin {
            Origin::File(path) if path.is_dir() => {
                Err(self.error(None, "this is a folder; name the files in it"))?
            }
            Origin::File(path) => {
                Stamp::of(fs::metadata(path).map_err(|why| self.error(None, why))?)
            }
            Origin::Stdin => {
                let file = same_file::Handle::stdin().and_then(|stdin| stdin.as_file().metadata());
                Stamp { is_repeatable: false, ..file.map(Stamp::of).unwrap_or_default() }
            }
            Origin::Bytes(bytes) => {
                Stamp { is_repeatable: true, bytes: bytes.len() as u64, modified: 0 }
            }
            Origin::Reader(_) => Stamp::default(),
        })
    }

    /// Fails if the file is no longer as it was `before`. One that was deleted could still be read.
    pub(crate) fn check_unchanged(&self, before: Stamp) -> Result<(), Error> {
        let Some(now) = self.stamp().ok().filter(|&now| now != before) else { return Ok(()) };
        let (before, now) = (before.bytes, now.bytes);
        let sizes = (before != now).then(|| format!(", from {before} bytes to {now}"));
        Err(self
            .error(None, format!("the file changed during the run{}", sizes.unwrap_or_default())))
    }
}
