//! Standard output, or a file that takes its name only once it is complete.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use flate2::write::GzEncoder;

pub struct Output {
    name: String,
    writer: BufWriter<Box<dyn Write + Send>>,
    compressor: Option<Compressor>,
    draft: Option<Draft>,
}

/// Each holds the bytes that are ready to be written.
enum Compressor {
    Gzip(GzEncoder<Vec<u8>>),
    Zstd(zstd::Encoder<'static, Vec<u8>>),
}

/// A file that is removed unless it is renamed to `target` first.
struct Draft {
    path: PathBuf,
    target: PathBuf,
}

impl Drop for Draft {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

impl Output {
    pub fn stdout() -> Self {
        let writer = BufWriter::new(Box::new(io::stdout()) as _);
        Self { name: "the output".into(), writer, compressor: None, draft: None }
    }

    /// `target` is the file that `path` leads to.
    pub fn file(path: &Path, target: PathBuf) -> Result<Self> {
        let name = path.display().to_string();
        let open = || -> io::Result<Self> {
            // A device, a pipe or an open descriptor cannot be replaced.
            let is_descriptor = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"]
                .iter()
                .any(|prefix| path.starts_with(prefix));
            let (file, draft) = if is_descriptor || path.exists() && !path.is_file() {
                (File::options().append(true).open(path)?, None)
            } else {
                let mut partial = target.clone().into_os_string();
                partial.push(format!(".{}.partial", std::process::id()));
                let file = File::create_new(&partial)?;
                if let Ok(old) = target.metadata() {
                    file.set_permissions(old.permissions())?;
                }
                (file, Some(Draft { path: partial.into(), target }))
            };
            let writer = BufWriter::new(Box::new(file) as _);
            Ok(Self { name: name.clone(), writer, compressor: Compressor::of_path(path)?, draft })
        };
        open().with_context(|| format!("cannot write {name}"))
    }

    pub fn write(&mut self, text: &str) -> Result<()> {
        let written = match &mut self.compressor {
            None => self.writer.write_all(text.as_bytes()),
            Some(compressor) => {
                compressor.pack(text).and_then(|bytes| self.writer.write_all(&bytes))
            }
        };
        written.with_context(|| format!("cannot write {}", self.name))
    }

    pub fn flush(&mut self) -> Result<()> {
        self.writer.flush().with_context(|| format!("cannot write {}", self.name))
    }

    pub fn finish(self) -> Result<()> {
        let Self { name, mut writer, compressor, draft } = self;
        let finish = || {
            if let Some(compressor) = compressor {
                writer.write_all(&compressor.finish()?)?;
            }
            writer.into_inner()?.flush()?;
            draft.map_or(Ok(()), |draft| fs::rename(&draft.path, &draft.target))
        };
        finish().with_context(|| format!("cannot write {name}"))
    }
}

impl Compressor {
    fn of_path(path: &Path) -> io::Result<Option<Self>> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        Ok(match extension.to_str() {
            Some("gz" | "gzip") => {
                Some(Self::Gzip(GzEncoder::new(Vec::new(), flate2::Compression::fast())))
            }
            Some("zst" | "zstd") => Some(Self::Zstd(zstd::Encoder::new(Vec::new(), 1)?)),
            _ => None,
        })
    }

    /// Takes text, and gives the bytes that are ready.
    fn pack(&mut self, text: &str) -> io::Result<Vec<u8>> {
        let ready = match self {
            Self::Gzip(encoder) => encoder.write_all(text.as_bytes()).map(|()| encoder.get_mut()),
            Self::Zstd(encoder) => encoder.write_all(text.as_bytes()).map(|()| encoder.get_mut()),
        };
        ready.map(std::mem::take)
    }

    fn finish(self) -> io::Result<Vec<u8>> {
        match self {
            Self::Gzip(encoder) => encoder.finish(),
            Self::Zstd(encoder) => encoder.finish(),
        }
    }
}
