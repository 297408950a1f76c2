//! The steps from an input's bytes to its records.

use std::io::Read;
use std::sync::Arc;

use super::binary::{Rendered, StoredRow};
use super::bytes::{self, Content};
use super::emit::Emitter;
use super::error::ReadError;
use super::findings::Findings;
use super::json::JsonLines;
use super::lines::LineReader;
use super::options::Options;
use super::plain;
use super::reader::{Dialect, Reader, Text};
use super::sink::Sink;
use super::size;
use crate::board::Shape;
use crate::format::table::{self, InputFormat};

/// An input's bytes, and what the caller says of them.
pub(crate) struct Opened<'a> {
    pub(crate) content: Content<'a>,
    /// The file to read, if the input is an archive of several.
    pub(crate) member: Option<&'a str>,
    pub(crate) format: Option<InputFormat>,
    /// The shape of its grids, unless that is to be found from the content.
    pub(crate) shape: Option<Shape>,
}

impl<'a> Opened<'a> {
    /// Sends all its records to `sink`.
    pub(crate) fn read(
        self,
        options: &Options,
        sink: &mut dyn Sink,
        findings: &mut Findings,
    ) -> Result<(), ReadError> {
        let known = size::known_shape(self.shape, options.symbols.as_ref())?;
        let mut options = Options { shape: known.unwrap_or_default(), ..options.clone() };
        let is_live = matches!(self.content, Content::Stream(_));
        let (content, head) = bytes::unpack(self.content, self.member, &mut findings.wrappers)?;
        let binary = self.format.map_or(table::binary_reader_of(&head), InputFormat::binary_reader);
        let (mut lines, source) = match binary {
            None => {
                let lines = LineReader::new(as_text(content, &head, &mut findings.wrappers)?);
                (lines, Source::Text(self.format.and_then(InputFormat::reader)))
            }
            Some(binary) => {
                let Rendered { name, types, rows, row_type } = (binary.open)(content, &options)?;
                sink.declare(types);
                findings.format = name.into();
                let mut lines = LineReader::new(rows);
                lines.width = row_type.as_ref().map(|row| row.bytes());
                (lines, Source::Rows(row_type))
            }
        };
        lines.is_live = is_live;
        size::find(&mut lines, known, &|text| source.read(text), &options, findings)?;
        options.shape = findings.shape;
        options.symbols = options.symbols.or(findings.symbols.clone());
        sink.expect(options.shape)?;
        let mut text = Text { lines, options: &options, emitter: Emitter::new(sink), findings };
        let result = source.read(&mut text);
        text.emitter.finish(result)
    }

    /// Its text. Compression and encoding are named in `wrappers`.
    pub(crate) fn into_text(
        self,
        wrappers: &mut Vec<&'static str>,
    ) -> Result<Box<dyn Read + 'a>, ReadError> {
        let (content, head) = bytes::unpack(self.content, self.member, wrappers)?;
        as_text(content, &head, wrappers)
    }
}

/// What an input's lines are.
enum Source {
    /// Text. Holds the reader for its format, if the caller has named one.
    Text(Option<&'static Reader>),
    /// The rows of a binary format: as stored if their type is given, and otherwise as JSON.
    Rows(Option<Arc<dyn StoredRow>>),
}

impl Source {
    fn read(&self, text: &mut Text<'_>) -> Result<(), ReadError> {
        match self {
            Self::Text(reader) => read_text(text, *reader),
            Self::Rows(row_type) => {
                Box::new(JsonLines { options: text.options.clone(), row_type: row_type.clone() })
                    .read(text)
            }
        }
    }
}

fn as_text<'a>(
    content: Content<'a>,
    head: &[u8],
    wrappers: &mut Vec<&'static str>,
) -> Result<Box<dyn Read + 'a>, ReadError> {
    match table::why_not_text(head) {
        Some(reason) => Err(ReadError::whole(reason)),
        None => Ok(bytes::decode(Box::new(content), head, wrappers)?),
    }
}

fn read_text(text: &mut Text<'_>, reader: Option<&'static Reader>) -> Result<(), ReadError> {
    if text.lines.head(1)?.is_empty() {
        return Err(ReadError::whole("the input is empty"));
    }
    let reader = match reader {
        Some(reader) => reader,
        None => recognize(text)?,
    };
    let dialect = (reader.sniff)(text)?;
    text.findings.format = dialect.to_string();
    dialect.read(text)
}

fn recognize(text: &mut Text<'_>) -> Result<&'static Reader, ReadError> {
    for reader in InputFormat::all().filter_map(InputFormat::reader) {
        if (reader.recognizes)(&mut text.lines, text.options)? {
            return Ok(reader);
        }
    }
    Ok(&plain::ANY)
}

#[cfg(test)]
mod tests;
