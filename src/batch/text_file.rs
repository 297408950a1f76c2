//! Files of any text, read and written as a job reads and writes its own.

use std::io::Read;
use std::path::Path;

use super::checkpoint::Identity;
use super::output::{Destination, Resuming};
use super::partial::SideFiles;
use super::{Error, Input};
use crate::format::read::{ReadError, to_text};

const MAX_BYTES: usize = 1 << 30;
const BLOCK_BYTES: u64 = 1 << 20;

impl Input {
    /// The whole text, of 1 GiB at most, whatever its compression, encoding and line ends.
    ///
    /// ```
    /// let input = gridmill::batch::Input::bytes("example", b"caf\xe9\r\n");
    /// assert_eq!(input.read_text()?, "café\n");
    /// # Ok::<(), gridmill::batch::Error>(())
    /// ```
    pub fn read_text(&self) -> Result<String, Error> {
        self.stamp()?;
        let failed = |error: ReadError| self.error(None, error);
        let mut text = to_text(self.open()?, &mut Vec::new()).map_err(failed)?;
        let mut bytes = Vec::new();
        loop {
            let block = text.by_ref().take(BLOCK_BYTES).read_to_end(&mut bytes);
            let block = block.map_err(|error| failed(error.into()))?;
            if bytes[bytes.len() - block..].contains(&0) {
                return Err(self.error(None, "this is binary data, and only text is supported"));
            } else if bytes.len() > MAX_BYTES {
                return Err(self.error(None, "the text is longer than the limit of 1 GiB"));
            } else if block == 0 {
                // As Latin-1, names that differ in any other encoding still differ.
                let as_latin1 = |bytes: &[u8]| bytes.iter().copied().map(char::from).collect();
                return Ok(String::from_utf8(bytes).unwrap_or_else(|not| as_latin1(not.as_bytes())));
            }
        }
    }
}

/// A file that is compressed if its extension says so, and takes its name only once it is
/// [finished](Self::finish). If it is dropped before that, an earlier file of that name stays.
///
/// ```
/// let folder = tempfile::tempdir()?;
/// let path = folder.path().join("notes.txt.gz");
/// let mut file = gridmill::batch::TextFile::create(&path)?;
/// file.write("done\n")?;
/// assert!(!path.exists());
/// file.finish()?;
/// assert_eq!(gridmill::batch::Input::file(path).read_text()?, "done\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct TextFile(Option<Destination<'static>>);

impl TextFile {
    /// Starts the file. A device or a named pipe is written directly.
    pub fn create(path: &Path) -> Result<Self, Error> {
        Destination::open_file(path, &[], Identity::default(), Resuming::Impossible)
            .map(Some)
            .map(Self)
    }

    /// Appends text, without buffering.
    pub fn write(&mut self, text: &str) -> Result<(), Error> {
        self.0.iter_mut().try_for_each(|file| file.write_ahead(&mut text.into()))
    }

    /// Completes the file, and puts it in its place.
    pub fn finish(mut self) -> Result<(), Error> {
        self.0.iter_mut().try_for_each(Destination::finish)?;
        self.0 = None;
        Ok(())
    }
}

impl Drop for TextFile {
    fn drop(&mut self) {
        for partial in self.0.take().map(Destination::suspend).unwrap_or_default() {
            SideFiles::of(&partial.with_extension("")).remove();
        }
    }
}
