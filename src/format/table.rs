//! The one list of file formats: what each is called, how it is known, and what reads and writes it.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use super::compress::Compression;
use super::read::ReadAs;
use super::write::{self, Writer};
use super::{numpy, parquet};
use crate::error::{Error, Refusal};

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
    /// Boxed rows for each board, and an empty line after each record.
    Grid,
    /// A header, then a row for each record.
    Csv,
    /// A JSON object on each line.
    Jsonl,
    /// A Parquet file, with a type for each column.
    Parquet,
    /// A NumPy array of shape (n, cells): the boards that `Lines` has, with 255 in each cell
    /// where it has none.
    Npy,
    /// A NumPy archive with an array for each column of boards or numbers, and for the status.
    Npz,
    /// CSV with tabs for commas.
    Tsv,
    /// One JSON document, which is a list of objects. Its name is `json`.
    JsonArray,
    /// A book to print: numbered puzzles, and then their answers.
    Pdf,
    /// One picture of the boards that `Lines` has.
    Svg,
}

#[rustfmt::skip]
const FORMATS: &[Entry] = &[
    Entry::new("lines", "txt").read(ReadAs::Lines).written(Format::Lines, &write::lines::WRITER),
    Entry::new("grid", "grid").read(ReadAs::Grid).written(Format::Grid, &write::grid::WRITER),
    Entry::new("csv", "csv").read(ReadAs::Csv).written(Format::Csv, &write::csv::WRITER),
    Entry::new("jsonl", "jsonl ndjson").read(ReadAs::JsonLines).written(Format::Jsonl, &write::jsonl::WRITER),
    Entry::new("json", "json").read(ReadAs::Json).written(Format::JsonArray, &write::json_array::WRITER),
    Entry::new("tsv", "tsv tab").read(ReadAs::Csv).written(Format::Tsv, &write::csv::TSV_WRITER),
    Entry::new("xml", "xml opensudoku").read(ReadAs::Xml),
    Entry::new("parquet", "parquet pq").magic(0, &[b"PAR1"]).read(ReadAs::Binary(parquet::open)).written(Format::Parquet, &parquet::WRITER),
    Entry::new("npy", "npy").magic(0, &[b"\x93NUMPY"]).read(ReadAs::Binary(numpy::open)).written(Format::Npy, &numpy::NPY_WRITER),
    Entry::new("npz", "npz").magic(0, &[b"PK\x03\x04"]).read(ReadAs::Binary(numpy::open)).written(Format::Npz, &numpy::NPZ_WRITER),
    Entry::new("pdf", "pdf").magic(0, &[b"%PDF-"]).refused("a PDF document, a binary format; only text is supported").written(Format::Pdf, &write::pdf::WRITER),
    Entry::new("svg", "svg").written(Format::Svg, &write::svg::WRITER),
    Entry::new("Arrow", "arrow feather ipc").magic(0, &[b"ARROW1"]).refused("an Arrow file; convert it to CSV first"),
    Entry::new("SQLite", "sqlite sqlite3 db duckdb").magic(0, &[b"SQLite format 3"]).refused("an SQLite database; export the puzzles as CSV first"),
    Entry::new("other data", "h5 hdf5 mat pkl pickle pt pth safetensors tfrecord avro orc rds msgpack sql yaml yml toml"),
    Entry::new("Office", "xlsx xlsm xls ods docx doc odt rtf pptx").magic(0, &[b"\xd0\xcf\x11\xe0"]).refused("an Excel or Office document; save it as CSV first"),
    Entry::new("7-Zip", "").magic(0, &[b"7z\xbc\xaf"]).refused("a 7-Zip archive; unpack it first"),
    Entry::new("tar", "").magic(257, &[b"ustar\0", b"ustar  \0"]).refused("a tar archive; unpack it first"),
    Entry::new("UTF-32", "").magic(0, &[b"\xff\xfe\0\0", b"\0\0\xfe\xff"]).refused("UTF-32 text; save it as UTF-8 first"),
    Entry::new("pages", "html htm tex ps eps epub"),
    Entry::new("pictures", "png jpg jpeg gif webp bmp tif tiff"),
];

/// Archives, and compressions that output cannot have. Naming a format does not make one.
const ARCHIVES: &str = "zip 7z rar tar tgz xz lzma bz2 lz4 br gz gzip zst zstd";

struct Entry {
    name: &'static str,
    /// With spaces between them, the usual one first.
    extensions: &'static str,
    /// A binary format has one of these signatures at this offset.
    magic: (usize, &'static [&'static [u8]]),
    reader: Option<ReadAs>,
    /// What a file with its signature is and what to do about it, if there is no reader.
    refusal: Option<&'static str>,
    writer: Option<(Format, &'static Writer)>,
}

impl Entry {
    const fn new(name: &'static str, extensions: &'static str) -> Self {
        Self { name, extensions, magic: (0, &[]), reader: None, refusal: None, writer: None }
    }

    const fn magic(self, offset: usize, signatures: &'static [&'static [u8]]) -> Self {
        Self { magic: (offset, signatures), ..self }
    }

    const fn read(self, reader: ReadAs) -> Self {
        Self { reader: Some(reader), ..self }
    }

    const fn refused(self, advice: &'static str) -> Self {
        Self { refusal: Some(advice), ..self }
    }

    fn with_signature(head: &[u8]) -> Option<&'static Self> {
        FORMATS.iter().find(|Self { magic: (offset, signatures), .. }| {
            let rest = head.get(*offset..).unwrap_or_default();
            signatures.iter().any(|signature| rest.starts_with(signature))
        })
    }

    const fn written(self, format: Format, writer: &'static Writer) -> Self {
        Self { writer: Some((format, writer)), ..self }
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

    /// Whether it is no text, and so not for a terminal.
    pub fn is_binary(self) -> bool {
        self.writer().is_binary
    }

    pub(crate) fn writer(self) -> &'static Writer {
        self.entry().1
    }

    fn entry(self) -> (&'static Entry, &'static Writer) {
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
        if let (Some(format), Some(_)) =
            (format.filter(|format| format.is_binary()), Compression::of_path(path))
        {
            // Programs that load these need to seek in them.
            let outer = path.extension().unwrap_or_default().display();
            let written = format!(".{format} with nothing after it");
            return Err(Refusal::Extension { extension: format!("{format}.{outer}"), written });
        }
        format.ok_or_else(|| {
            let usual =
                Self::all().filter_map(|format| format.entry().0.extensions.split(' ').next());
            misnamed(extension, usual)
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
    let written = format!("{}; text may have .gz or .zst after that", fitting.join(", "));
    Refusal::Extension { extension, written }
}

/// Takes a [name](Format::name).
impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::all().find(|format| format.name() == name).ok_or_else(|| {
            let names: Vec<&str> = Self::all().map(Self::name).collect();
            Error::unworkable(format!("the output formats are {}", names.join(", ")))
        })
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A format to read an input in, in place of the one that its content suggests.
///
/// It is parsed from its name: `lines`, `grid`, `csv`, `tsv`, `jsonl`, `json`, `xml`,
/// `parquet`, `npy` or `npz`.
/// `json` takes any JSON document, or several in a row.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct InputFormat(&'static str);

impl InputFormat {
    /// Every format that is read.
    pub fn all() -> impl Iterator<Item = Self> {
        FORMATS.iter().filter(|entry| entry.reader.is_some()).map(|entry| Self(entry.name))
    }

    /// The name that it is parsed from.
    pub fn name(self) -> &'static str {
        self.0
    }

    pub(super) fn kind(self) -> Option<ReadAs> {
        FORMATS.iter().find(|entry| entry.name == self.0)?.reader
    }
}

/// How to read a file that starts with `head`, once it is unpacked, if it is not text.
pub(super) fn kind_of(head: &[u8]) -> Option<ReadAs> {
    Entry::with_signature(head)?.reader
}

/// What a file that starts with `head` is and what to do about it, if it is not text.
pub(super) fn why_not_text(head: &[u8]) -> Option<String> {
    Entry::with_signature(head).map(|entry| match entry.refusal {
        Some(advice) => format!("this is {advice}"),
        None => format!("this is {}, a binary format, and text was expected", entry.name),
    })
}

impl FromStr for InputFormat {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::all().find(|format| format.0 == name).ok_or_else(|| {
            let names: Vec<&str> = Self::all().map(|format| format.0).collect();
            Error::unworkable(format!("the input formats are {}", names.join(", ")))
        })
    }
}

impl fmt::Display for InputFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0)
    }
}
