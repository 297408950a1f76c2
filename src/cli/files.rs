//! The files that the flags name, and the clashes between them.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use gridmill::batch::{Input, TextFile};

/// Whether a name stands for standard input or output.
pub fn is_standard(path: &Path) -> bool {
    path == Path::new("-")
}

/// The file that a flag names, unless that is standard input or output.
pub fn named(path: &Option<PathBuf>) -> Option<&Path> {
    path.as_deref().filter(|path| !is_standard(path))
}

/// A file that the command itself writes, such as that of `--stats`.
#[derive(Clone, Copy)]
pub struct SideFile<'a> {
    pub flag: &'static str,
    /// `None` if the flag was not given.
    pub path: Option<&'a Path>,
    /// The file extensions that suit its content, such as `json`.
    pub extensions: &'static [&'static str],
}

impl SideFile<'_> {
    /// Checks, before the work starts, that the file can be written and is not one of the inputs or
    /// outputs.
    pub fn check(self, inputs: &[Input], outputs: &[&Path]) -> Result<()> {
        let Some(path) = self.path.filter(|path| !is_standard(path)) else { return Ok(()) };
        let name = format!("{} {}", self.flag, path.display());
        ensure!(!inputs.iter().any(|input| input.is_file(path)), "{name} would overwrite an input");
        ensure!(!path.is_dir(), "{name} is a folder");
        let place = resolved(path).with_context(|| format!("cannot write {name}"))?;
        let is_device = path.exists() && !path.is_file();
        let is_taken =
            outputs.iter().any(|output| resolved(output).is_ok_and(|other| other == place));
        ensure!(is_device || !is_taken, "{name} would overwrite the output");
        TextFile::check_name(path, self.extensions).context(name)
    }

    pub fn write(self, text: impl FnOnce() -> String) -> Result<()> {
        match self.path {
            None => Ok(()),
            Some(path) if is_standard(path) => io::stdout()
                .write_all(text().as_bytes())
                .with_context(|| format!("cannot write {} -", self.flag)),
            Some(path) => TextFile::overwrite(path, &text()).context(self.flag),
        }
    }
}

/// The canonical path of a file, whether or not it exists yet.
fn resolved(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize().or_else(|_| {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        let folder = folder.unwrap_or(Path::new(".")).canonicalize()?;
        Ok(folder.join(path.file_name().unwrap_or_default()))
    })
}
