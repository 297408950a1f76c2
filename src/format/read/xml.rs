//! OpenSudoku's XML: an element with the attribute `data` for each puzzle.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::{Encoding, UTF_8, X_USER_DEFINED};
use encoding_rs_io::DecodeReaderBytesBuilder;
use quick_xml::events::{BytesStart, Event};

use super::error::ReadError;
use super::row::{Row, Value};
use super::stream::Stream;
use super::text::Source;
use super::{MAX_RECORD_BYTES, NESTING_LIMIT};
use crate::board::Shape;
use crate::format::Flaw;

pub(super) fn read(source: Source<'_>, stream: &mut Stream<'_>) -> Result<(), ReadError> {
    let declared = match quick_xml::Reader::from_reader(source.text()).read_event() {
        Ok(Event::Decl(it)) => {
            it.encoding().and_then(|label| Encoding::for_label(label.ok()?.as_bytes()))
        }
        _ => None,
    };
    // The parser takes only UTF-8. This encoding gives it a character for any byte, and is undone.
    let declared =
        declared.filter(|&it| it != UTF_8 && it.is_ascii_compatible() && !source.is_decoded);
    let text =
        DecodeReaderBytesBuilder::new().encoding(declared.or(Some(X_USER_DEFINED))).build(source);
    let mut parser =
        quick_xml::Reader::from_reader(Counted { text: BufReader::new(text), line: 1 }.take(0));
    let (mut buffer, mut row, mut depth) = (Vec::new(), Row::default(), 0);
    loop {
        buffer.clear();
        parser.get_mut().set_limit(MAX_RECORD_BYTES as u64);
        let line = parser.get_ref().get_ref().line;
        let broken = |error: quick_xml::Error| match error {
            quick_xml::Error::Io(error) => ReadError::whole(error),
            _ => ReadError::at(line, format!("not valid XML: {error}")),
        };
        let event = parser.read_event_into(&mut buffer);
        if parser.get_ref().limit() == 0 {
            return Err(ReadError::too_long(line));
        }
        match event.map_err(broken)? {
            ref event @ (Event::Start(ref element) | Event::Empty(ref element)) => {
                let name = element.local_name();
                let name: &str = name.as_ref();
                if depth == 0 && name != "opensudoku" {
                    let reason = format!(
                        "this is an XML or HTML document of <{name}>; only OpenSudoku XML is supported"
                    );
                    return Err(ReadError::at(line, reason));
                }
                if name == "game"
                    || element.try_get_attribute("data").is_ok_and(|data| data.is_some())
                {
                    game(line, element, &mut row).map_err(broken)?;
                    let misnamed = || {
                        Flaw::Unfit(format!("this element is called <{name}>, and not <game>"))
                            .into()
                    };
                    row.flaw = row.flaw.take().or((name != "game").then(misnamed));
                    stream.push(&row)?;
                }
                depth += usize::from(matches!(event, Event::Start(_)));
                if depth == NESTING_LIMIT {
                    return Err(ReadError::too_deep(line, "XML"));
                }
            }
            Event::End(_) => depth = depth.saturating_sub(1),
            Event::Eof if depth > 0 => return Err(ReadError::at(line, "the XML is truncated")),
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}

fn game(line: u64, element: &BytesStart<'_>, row: &mut Row) -> Result<(), quick_xml::Error> {
    let (mut values, mut flaw) = (vec![(b"puzzle".to_vec(), Vec::new())], None);
    for attribute in element.attributes() {
        let attribute = attribute?;
        let value = attribute.normalized_value(quick_xml::XmlVersion::Implicit1_0)?;
        match (attribute.key.as_ref(), value.starts_with("version").then(|| saved_game(&value))) {
            ("data", Some(None)) => flaw = Some(Flaw::GameData.into()),
            ("data", clues) => values[0].1 = clues.flatten().unwrap_or(value.into()).into(),
            (name, _) => values.push((as_read(name), as_read(&value))),
        }
    }
    row.refill(line, values.iter().map(|(name, value)| (&name[..], Value::Text(value))));
    row.flaw = flaw;
    Ok(())
}

/// The bytes that the characters of `X_USER_DEFINED` stand for.
fn as_read(text: &str) -> Vec<u8> {
    let bytes = |sign: char| match sign {
        '\u{f780}'..='\u{f7ff}' => vec![sign as u8],
        _ => sign.to_string().into(),
    };
    if text.is_ascii() { text.into() } else { text.chars().flat_map(bytes).collect() }
}

/// The clues of a game in progress: `version: N`, then the same few parts for each cell, each
/// ending in `|`. The first is its value, and the last says whether that is the player's entry.
/// Between them come notes, in as many parts as the version has.
fn saved_game(data: &str) -> Option<String> {
    let clues = |parts: Vec<&str>| {
        let clue = |cell: &[&str]| match *cell {
            [_, _, .., "1"] => Some(". ".into()),
            [value, _, .., "0"] => Some(format!("{} ", if value == "0" { "." } else { value })),
            _ => None,
        };
        let sizes = [9]
            .iter()
            .chain(Shape::SIZES)
            .map(|size| size * size)
            .filter(|cells| parts.len().is_multiple_of(*cells));
        let each = sizes.map(|cells| parts.len() / cells).find(|each| (2..=8).contains(each))?;
        parts.chunks(each).map(clue).collect::<Option<String>>()
    };
    let parts = data.split_whitespace().nth(2)?.split_terminator('|');
    // Some versions leave an empty part after a cell's notes.
    clues(parts.clone().collect())
        .or_else(|| clues(parts.filter(|part| !part.is_empty()).collect()))
}

/// Knows which line the parser has reached.
struct Counted<R> {
    text: BufReader<R>,
    line: u64,
}

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.fill_buf()?.read(buffer).inspect(|&count| self.consume(count))
    }
}

impl<R: Read> BufRead for Counted<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.text.fill_buf()
    }

    fn consume(&mut self, count: usize) {
        self.line +=
            self.text.buffer()[..count].iter().filter(|&&byte| byte == b'\n').count() as u64;
        self.text.consume(count);
    }
}
