//! The one list of file formats: what each is called, how it is known, and what reads and writes it.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use super::compress::Compression;
use super::write::{self, Encoding};
use crate::error::Error;
use crate::refusal::Refusal;

/// How a job writes its records.
///
/// ```
/// use gridmill::batch::Format;
///
/// assert_eq!("csv".parse().ok(), Some(Format::Csv));
/// assert!(Format::all().any(|format| format.name() == "grid"));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default)]
#[non_exhaustive]
pub enum Format {
    /// A line for each record.
    #[default]
    Lines,
    /// Nine boxed rows for each board, and an empty line after each record.
    Grid,
    /// A header, then a row for each record.
    Csv,
    /// A JSON object on each line.
    Jsonl,
}

#[rustfmt::skip]
const FORMATS: &[Entry] = &[
    Entry::new("lines", "txt").written(Format::Lines, &write::lines::ENCODING),
    Entry::new("grid", "grid").written(Format::Grid, &write::grid::ENCODING),
    Entry::new("csv", "csv").written(Format::Csv, &write::csv::ENCODING),
    Entry::new("jsonl", "jsonl ndjson json").written(Format::Jsonl, &write::jsonl::ENCODING),
    Entry::new("tsv", "tsv tab"),
    Entry::new("xml", "xml opensudoku"),
    Entry::new("parquet", "parquet pq"),
    Entry::new("npy", "npy"),
    Entry::new("npz", "npz"),
    Entry::new("Arrow", "arrow feather ipc"),
    Entry::new("SQLite", "sqlite sqlite3 db duckdb"),
    Entry::new("other data", "h5 hdf5 mat pkl pickle pt pth safetensors tfrecord avro orc rds msgpack sql yaml yml toml"),
    Entry::new("Office", "xlsx xlsm xls ods docx doc odt rtf pptx"),
    Entry::new("PDF", "pdf"),
    Entry::new("pages", "html htm tex ps eps epub"),
    Entry::new("pictures", "svg png jpg jpeg gif webp bmp tif tiff"),
];

/// Archives, and compressions that output cannot have. Naming a format does not make one.
const ARCHIVES: &str = "zip 7z rar tar tgz xz lzma bz2 lz4 br gz gzip zst zstd";

struct Entry {
    name: &'static str,
    /// With spaces between them, the usual one first.
    extensions: &'static str,
    writer: Option<(Format, &'static Encoding)>,
}

impl Entry {
    const fn new(name: &'static str, extensions: &'static str) -> Self {
        Self { name, extensions, writer: None }
    }

    const fn written(self, format: Format, encoding: &'static Encoding) -> Self {
        Self { writer: Some((format, encoding)), ..self }
    }

    fn with_extension(extension: &str) -> Option<&'static Self> {
        FORMATS.iter().find(|entry| has_word(entry.extensions, extension))
    }
}

impl Format {
    /// Every format that can be written.
    pub fn all() -> impl Iterator<Item = Self> {
        FORMATS.iter().filter_map(|entry| Some(entry.writer?.0))
    }

    /// The name that it is parsed from.
    pub fn name(self) -> &'static str {
        self.entry().0.name
    }

    pub(crate) fn encoding(self) -> &'static Encoding {
        self.entry().1
    }

    fn entry(self) -> (&'static Entry, &'static Encoding) {
        let own =
            |entry: &'static Entry| Some((entry, entry.writer.filter(|own| own.0 == self)?.1));
        FORMATS.iter().find_map(own).expect("every format is in the table")
    }

    /// The format for a file: the `chosen` one, or else the one that its name asks for.
    pub(crate) fn for_file(path: &Path, chosen: Option<Self>) -> Result<Self, Refusal> {
        let extension = inner_extension(path);
        let format = match (chosen, Entry::with_extension(&extension)) {
            _ if has_word(ARCHIVES, &extension) => None,
            (Some(format), _) => Some(format),
            (None, Some(entry)) => entry.writer.map(|(format, _)| format),
            (None, None) => Some(Self::Lines),
        };
        format.ok_or_else(|| {
            let usual =
                Self::all().filter_map(|format| format.entry().0.extensions.split(' ').next());
            misnamed(extension, usual.filter(|extension| !extension.is_empty()))
        })
    }
}

/// Checks that a file's name promises nothing but plain text, or a format with one of `extensions`.
pub(crate) fn check_name(path: &Path, extensions: &[&str]) -> Result<(), Refusal> {
    let extension = inner_extension(path);
    let is_promise = has_word(ARCHIVES, &extension) || Entry::with_extension(&extension).is_some();
    if !is_promise || extension == "txt" || extensions.contains(&&*extension) {
        Ok(())
    } else {
        Err(misnamed(extension, extensions.iter().copied()))
    }
}

/// The extension in lower case, looking past `.gz` or `.zst`.
fn inner_extension(path: &Path) -> String {
    let inner = Compression::of_path(path).map_or(path.into(), |_| path.with_extension(""));
    inner.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

fn has_word(words: &str, word: &str) -> bool {
    words.split_whitespace().any(|each| each == word)
}

fn misnamed<'a>(extension: String, fitting: impl Iterator<Item = &'a str>) -> Refusal {
    let fitting: Vec<String> = fitting.map(|extension| format!(".{extension}")).collect();
    let written = format!("{}, perhaps with .gz or .zst", fitting.join(", "));
    Refusal::Extension { extension, written }
}

/// Takes a [name](Format::name). `json` also means JSON Lines.
impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let name = if name == "json" { "jsonl" } else { name };
        Self::all().find(|format| format.name() == name).ok_or_else(|| {
            let names: Vec<&str> = Self::all().map(Self::name).collect();
            Error::Refused(format!("the output formats are {}", names.join(", ")))
        })
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
