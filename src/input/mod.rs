//! Where a job's records come from.

mod entries;
mod sequence;
mod text;
mod version;

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

pub use entries::Entry;
pub(crate) use sequence::Sequence;
pub(crate) use version::Version;

use crate::error::Error;
use crate::format::Flaw;
use crate::format::read::Column;

/// A source of records, in any format that gridmill reads.
#[derive(Clone, Debug)]
pub struct Input {
    pub(crate) name: String,
    origin: Origin,
    pub(crate) column: Option<Column>,
    /// Whether its puzzles are only there to be compared with.
    pub(crate) is_reference: bool,
}

#[derive(Clone, Debug)]
enum Origin {
    File(PathBuf),
    Stdin,
    Bytes(Vec<u8>),
}

/// What can be known of an input without reading it, if it can be read more than once.
pub(crate) struct Stamp {
    pub(crate) bytes: u64,
    /// Nanoseconds since 1970, or 0 if unknown.
    pub(crate) modified: u128,
}

impl Input {
    /// A file, a named pipe or a device.
    pub fn file(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        Self::new(path.display().to_string(), Origin::File(path))
    }

    /// Standard input.
    pub fn stdin() -> Self {
        Self::new("<stdin>".into(), Origin::Stdin)
    }

    /// The content of a file, and a name for messages.
    pub fn bytes(name: impl Into<String>, content: impl Into<Vec<u8>>) -> Self {
        Self::new(name.into(), Origin::Bytes(content.into()))
    }

    fn new(name: String, origin: Origin) -> Self {
        Self { name, origin, column: None, is_reference: false }
    }

    /// Says which column of this input holds the puzzle, whatever the job says of the others.
    #[must_use]
    pub fn column(self, column: Column) -> Self {
        Self { column: Some(column), ..self }
    }

    pub(crate) fn into_reference(self) -> Self {
        Self { is_reference: true, ..self }
    }

    /// Whether this input is the regular file at `path`, under whatever name.
    pub fn is_file(&self, path: &Path) -> bool {
        // Opening anything else, such as a named pipe, might block or take its data.
        let handle =
            |path: &Path| path.is_file().then(|| same_file::Handle::from_path(path).ok()).flatten();
        let own = match &self.origin {
            Origin::File(own) => handle(own),
            Origin::Stdin => same_file::Handle::stdin().ok(),
            Origin::Bytes(_) => None,
        };
        own.is_some() && own == handle(path)
    }

    /// Fails if the input plainly cannot be read. `None` for a stream.
    pub(crate) fn stamp(&self) -> Result<Option<Stamp>, Error> {
        let metadata = match &self.origin {
            Origin::File(path) => fs::metadata(path).map_err(|error| self.error(None, error))?,
            Origin::Stdin => return Ok(None),
            Origin::Bytes(bytes) => {
                return Ok(Some(Stamp { bytes: bytes.len() as u64, modified: 0 }));
            }
        };
        if metadata.is_dir() {
            return Err(self.error(None, "this is a folder; name the files in it"));
        }
        let modified =
            metadata.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
        Ok(metadata.is_file().then(|| Stamp {
            bytes: metadata.len(),
            modified: modified.unwrap_or_default().as_nanos(),
        }))
    }

    pub(crate) fn open(&self) -> Result<Box<dyn Read + '_>, Error> {
        Ok(match &self.origin {
            Origin::File(path) => {
                Box::new(File::open(path).map_err(|error| self.error(None, error))?)
            }
            Origin::Stdin => Box::new(io::stdin().lock()),
            Origin::Bytes(bytes) => Box::new(&bytes[..]),
        })
    }

    pub(crate) fn error(&self, line: Option<u64>, reason: impl ToString) -> Error {
        Error::Input { input: self.name.clone(), line, reason: reason.to_string(), remedy: None }
    }

    pub(crate) fn flaw_error(&self, line: u64, flaw: &Flaw) -> Error {
        let (input, reason) = (self.name.clone(), flaw.to_string());
        Error::Input { input, line: Some(line), reason, remedy: flaw.remedy() }
    }
}
