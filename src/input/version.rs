//! Tells whether a file was changed while it was read.

use std::fs::{self, Metadata};
use std::time::SystemTime;

use super::Input;
use super::origin::Origin;
use crate::error::Error;

/// Changes whenever a file is written to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Version {
    bytes: u64,
    modified: Option<SystemTime>,
}

impl Input {
    /// `None` unless the input is a regular file, as standard input may be.
    pub(crate) fn version(&self) -> Option<Version> {
        let metadata = match &self.origin {
            Origin::File(path) => fs::metadata(path),
            Origin::Stdin => {
                same_file::Handle::stdin().and_then(|stdin| stdin.as_file().metadata())
            }
            _ => return None,
        };
        let file = metadata.ok().filter(Metadata::is_file)?;
        Some(Version { bytes: file.len(), modified: file.modified().ok() })
    }

    /// Fails if the file is no longer as it was `before`. One that was deleted could still be read.
    pub(crate) fn check_unchanged(&self, before: Option<Version>) -> Result<(), Error> {
        match before.zip(self.version()).filter(|(before, now)| before != now) {
            None => Ok(()),
            Some((before, now)) => {
                let (before, now) = (before.bytes, now.bytes);
                let sizes = (before != now).then(|| format!(", from {before} bytes to {now}"));
                let sizes = sizes.unwrap_or_default();
                Err(self.error(None, format!("the file changed during the run{sizes}")))
            }
        }
    }
}
