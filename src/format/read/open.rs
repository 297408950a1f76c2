//! The steps from an input's bytes to its records.

use std::io::Read;

use super::binary::Rendered;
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
use crate::format::table::{self, InputFormat};

/// An input's bytes, and what the caller says of them.
pub(crate) struct Opened<'a> {
    pub(crate) content: Content<'a>,
    /// The file to read, if the input is an archive of several.
    pub(crate) member: Option<&'a str>,
    pub(crate) format: Option<InputFormat>,
}

impl<'a> Opened<'a> {
    /// Sends all its records to `sink`.
    pub(crate) fn read(
        self,
        options: &Options,
        sink: &mut dyn Sink,
        findings: &mut Findings,
    ) -> Result<(), ReadError> {
        if let Some(count) =
            options.symbols.as_ref().map(|symbols| symbols.count()).filter(|&count| count != 9)
        {
            return Err(ReadError::whole(format!(
                "there are {count} symbols for the digits; only 9x9 is supported"
            )));
        }
        let (content, head) = bytes::unpack(self.content, self.member, &mut findings.wrappers)?;
        let binary = self.format.map_or(table::binary_reader_of(&head), InputFormat::binary_reader);
        let Some(binary) = binary else {
            let lines = LineReader::new(as_text(content, &head, &mut findings.wrappers)?);
            let mut text = Text { lines, options, emitter: Emitter::new(sink), findings };
            let result = read_text(&mut text, self.format.and_then(InputFormat::reader));
            return text.emitter.finish(result);
        };
        let Rendered { name, types, rows, row_type } = (binary.open)(content, options)?;
        sink.declare(types);
        findings.format = name.into();
        let mut lines = LineReader::new(rows);
        lines.width = row_type.as_ref().map(|row| row.bytes());
        let mut text = Text { lines, options, emitter: Emitter::new(sink), findings };
        let result = Box::new(JsonLines { options: options.clone(), row_type }).read(&mut text);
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
