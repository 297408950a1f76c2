//! Files of any text, read and written as a job reads and writes its own.

use std::path::Path;

use super::Error;
use super::checkpoint::Identity;
use super::output::{Destination, Resuming};
use super::partial::SideFiles;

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
