//! Text files for callers that have no job, written as safely as a job's output.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use super::checkpoint::Identity;
use super::destination::Destination;
use super::partial::Resuming;
use super::target;
use crate::chores::Chores;
use crate::error::{Error, Refusal};
use crate::format::compress::Compression;
use crate::format::table;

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
        let chores = Chores::new(1);
        Ok(Self(Some(Destination::file(path, Identity::default(), Resuming::Impossible, &chores)?)))
    }

    /// Appends text, without buffering.
    pub fn write(&mut self, text: &str) -> Result<(), Error> {
        let Some(file) = &mut self.0 else { return Ok(()) };
        file.write_all(text.as_bytes()).map_err(|cause| file.error(cause))
    }

    /// Completes the file, and puts it in its place.
    pub fn finish(mut self) -> Result<(), Error> {
        if let Some(file) = &mut self.0 {
            file.finish().map_err(|cause| file.error(cause))?;
        }
        self.0 = None;
        Ok(())
    }

    /// Writes a short file in place, compressed if its extension says so. Unlike
    /// [`create`](Self::create), this needs no right to make other files in its folder.
    pub fn overwrite(path: &Path, text: &str) -> Result<(), Error> {
        let write = || {
            let bytes = match Compression::of_path(path) {
                Some(compression) => compression.frame(text.as_bytes())?,
                None => text.into(),
            };
            let mut file = File::create(path)?;
            file.write_all(&bytes).and_then(|()| target::sync(&file))
        };
        write().map_err(|cause| Error::Output { output: path.display().to_string(), cause })
    }

    /// Refuses a name whose extension is that of a known format, unless it is one of `extensions`.
    /// A further `.gz` or `.zst` is allowed.
    ///
    /// ```
    /// use gridmill::batch::TextFile;
    ///
    /// assert!(TextFile::check_name("stats.json.gz".as_ref(), &["json"]).is_ok());
    /// assert!(TextFile::check_name("stats.log".as_ref(), &["json"]).is_ok());
    /// assert!(TextFile::check_name("stats.png".as_ref(), &["json"]).is_err());
    /// ```
    pub fn check_name(path: &Path, extensions: &[&str]) -> Result<(), Refusal> {
        table::check_name(path, extensions)
    }
}

impl Drop for TextFile {
    fn drop(&mut self) {
        self.0.take().into_iter().for_each(Destination::abandon);
    }
}
