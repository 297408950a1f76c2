//! Where a job's records come from.

mod encoding;
mod entries;
mod origin;
mod predictions;
mod sequence;
mod stamp;
mod text;

use std::io::Read;
use std::path::{Path, PathBuf};

pub use encoding::Encoding;
pub use entries::Entry;
pub(crate) use sequence::Sequence;
pub(crate) use stamp::Stamp;

use crate::board::{Shape, Variant};
use crate::error::Error;

use crate::format::read::{Column, Meter, Opened, Options, Symbols};
use crate::format::table::InputFormat;
use origin::Origin;

/// A source of records, in any format that gridmill reads.
#[derive(Clone, Debug)]
pub struct Input {
    pub(crate) name: String,
    origin: Origin,
    column: Option<Column>,
    solution_column: Option<Column>,
    /// For hints: the position of every puzzle.
    pub(crate) position: String,
    format: Option<InputFormat>,
    member: Option<String>,
    symbols: Option<Symbols>,
    encoding: Option<Encoding>,
    size: Option<usize>,
    boxes: Option<Shape>,
    variant: Option<Variant>,
    /// Whether its puzzles are only there to be compared with.
    pub(crate) is_reference: bool,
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
        Self::new(name.into(), Origin::Bytes(content.into().into()))
    }

    /// Whatever `reader` gives, and a name for messages. Like standard input it is read once, even
    /// if the input is cloned, so it cannot be sharded and cannot be a zip archive.
    ///
    /// ```
    /// use gridmill::batch::Input;
    ///
    /// let input = Input::reader("download", std::io::Cursor::new("some text\n"));
    /// assert_eq!(input.read_text()?, "some text\n");
    /// assert!(input.read_text().is_err());
    /// # Ok::<(), gridmill::batch::Error>(())
    /// ```
    pub fn reader(name: impl Into<String>, reader: impl Read + Send + 'static) -> Self {
        Self::new(name.into(), Origin::reader(reader))
    }

    fn new(name: String, origin: Origin) -> Self {
        Self {
            name,
            origin,
            column: None,
            solution_column: None,
            position: String::new(),
            format: None,
            member: None,
            symbols: None,
            encoding: None,
            size: None,
            boxes: None,
            variant: None,
            is_reference: false,
        }
    }

    /// What messages call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Says which column of this input holds the puzzle, whatever the job says of the others.
    #[must_use]
    pub fn column(self, column: Column) -> Self {
        Self { column: Some(column), ..self }
    }

    /// Says which column holds the solution.
    #[must_use]
    pub fn solution_column(self, column: Column) -> Self {
        Self { solution_column: Some(column), ..self }
    }

    /// Reads it in this format, whatever it looks like. Compression is still found.
    #[must_use]
    pub fn format(self, format: InputFormat) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Says which file to read if the input is a zip archive, with or without its folder.
    #[must_use]
    pub fn member(self, name: impl Into<String>) -> Self {
        Self { member: Some(name.into()), ..self }
    }

    /// Says what stands for the digits, where that is not 1 to 9 and then `A` to `P`.
    #[must_use]
    pub fn symbols(self, symbols: Symbols) -> Self {
        Self { symbols: Some(symbols), ..self }
    }

    /// Says which encoding its text has, if that is not UTF-8 and no byte-order mark says so.
    #[must_use]
    pub fn encoding(self, encoding: Encoding) -> Self {
        Self { encoding: Some(encoding), ..self }
    }

    /// Says how many rows its puzzles have. A record of another size is then invalid.
    #[must_use]
    pub fn size(self, size: usize) -> Self {
        Self { size: Some(size), boxes: None, ..self }
    }

    /// Says which size and which boxes its puzzles have. A record of another size, or one that states
    /// other boxes, is then invalid. Otherwise each record's size follows from its cells.
    #[must_use]
    pub fn shape(self, shape: Shape) -> Self {
        Self { size: Some(shape.size()), boxes: Some(shape), ..self }
    }

    /// Says which rules its puzzles have, beside any that they state. The names must
    /// [say them in full](Variant::check_named). [`Variant::CLASSIC`] says that a title or a prompt which
    /// mentions a variant gives no rules.
    #[must_use]
    pub fn variant(self, variant: Variant) -> Self {
        Self { variant: Some(variant), ..self }
    }

    /// The name and value of each setting that has been made. Resume files store them.
    pub(crate) fn settings(&self) -> impl Iterator<Item = (&'static str, String)> {
        let settings = [
            ("column", self.column.as_ref().map(Column::to_string)),
            ("solution column", self.solution_column.as_ref().map(Column::to_string)),
            ("format", self.format.map(|format| format.to_string())),
            ("member", self.member.clone()),
            ("symbols", self.symbols.as_ref().map(Symbols::to_string)),
            ("encoding", self.encoding.map(|encoding| encoding.to_string())),
            ("box", self.boxes.or(self.size.and_then(Shape::of_any_size)).map(|it| it.to_string())),
            ("variant", self.variant.as_ref().map(Variant::to_string)),
        ];
        settings.into_iter().filter_map(|(name, value)| Some((name, value?)))
    }

    /// A job's options, with this input's settings in their place.
    fn options(&self, of_job: &Options) -> Options {
        let options = if self.is_reference { Options::default() } else { of_job.clone() };
        Options {
            column: self.column.clone(),
            solution_column: self.solution_column.clone(),
            position: self.position.clone(),
            symbols: self.symbols.clone(),
            size: self.size,
            boxes: self.boxes,
            variant: self.variant.unwrap_or_default(),
            is_said_classic: self.variant == Some(Variant::CLASSIC),
            ..options
        }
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
            Origin::Bytes(_) | Origin::Reader(_) => None,
        };
        own.is_some() && own == handle(path)
    }

    fn open(&self, meter: &Meter) -> Result<Opened<'_>, Error> {
        let content = self.origin.open(meter).map_err(|error| self.error(None, error))?;
        Ok(Opened {
            content,
            member: self.member.as_deref(),
            format: self.format,
            encoding: self.encoding.map(|encoding| encoding.0),
        })
    }

    pub(crate) fn error(&self, line: Option<u64>, reason: impl ToString) -> Error {
        Error::in_input(&self.name, line, reason, None)
    }
}
