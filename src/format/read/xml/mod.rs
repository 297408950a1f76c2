//! OpenSudoku's XML: a `game` element for each puzzle.

mod bounded;

use std::fmt;
use std::io::Read;

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;
use quick_xml::events::{BytesStart, Event};

use super::bytes::Utf8Reader;
use super::emit::Emitter;
use super::error::ReadError;
use super::limits::{self, NESTING_LIMIT};
use super::options::Options;
use super::reader::{Dialect, Reader, Sniffed, Text};
use super::{cell, field};
use crate::board::{Grid, Shape};
use crate::format::{Extras, FieldValue, Flaw, Record};
use bounded::{Bounded, Gauge};

pub(crate) const READER: Reader =
    Reader { recognizes: |lines, _| Ok(begins(lines.head(1)?)), sniff };

fn begins(head: &[u8]) -> bool {
    ["<?xml", "<opensudoku", "<!--", "<!doctype", "<html"].iter().any(|start| {
        head.get(..start.len()).is_some_and(|head| head.eq_ignore_ascii_case(start.as_bytes()))
    })
}

struct OpenSudoku {
    /// The declared encoding, if it is none that is found from the bytes anyway.
    encoding: Option<&'static Encoding>,
}

fn sniff(text: &mut Text<'_>) -> Sniffed {
    let declared = match quick_xml::Reader::from_reader(text.lines.head(1)?).read_event() {
        Ok(Event::Decl(declaration)) => {
            declaration.encoding().and_then(|label| Encoding::for_label(label.ok()?.as_bytes()))
        }
        _ => None,
    };
    let is_other = |encoding: &&'static Encoding| {
        encoding.is_ascii_compatible() && ![UTF_8, WINDOWS_1252].contains(encoding)
    };
    Ok(Box::new(OpenSudoku { encoding: declared.filter(is_other) }))
}

impl fmt::Display for OpenSudoku {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("OpenSudoku XML")
    }
}

impl Dialect for OpenSudoku {
    fn read(self: Box<Self>, text: &mut Text<'_>) -> Result<(), ReadError> {
        let source: Box<dyn Read> = match self.encoding {
            None => Box::new(Utf8Reader::new(&mut text.lines)),
            encoding => {
                Box::new(DecodeReaderBytesBuilder::new().encoding(encoding).build(&mut text.lines))
            }
        };
        read_games(source, text.options, &mut text.emitter)
    }
}

fn read_games(
    source: impl Read,
    options: &Options,
    emitter: &mut Emitter<'_>,
) -> Result<(), ReadError> {
    let gauge = Gauge::default();
    let mut parser = quick_xml::Reader::from_reader(Bounded::new(source, &gauge));
    let mut buffer = Vec::new();
    let mut depth = 0usize;
    loop {
        buffer.clear();
        gauge.reset();
        let line = gauge.line();
        let broken = |error: quick_xml::Error| match error {
            _ if gauge.is_over_limit() => ReadError::at(line, limits::record_too_long()),
            quick_xml::Error::Io(error) => ReadError::whole(error),
            _ => ReadError::at(line, format!("not valid XML: {error}")),
        };
        let event = parser.read_event_into(&mut buffer).map_err(broken)?;
        match &event {
            Event::Start(element) | Event::Empty(element) => {
                let name = element.local_name();
                let name: &str = name.as_ref();
                if depth == 0 && name != "opensudoku" {
                    return Err(ReadError::at(
                        line,
                        format!(
                            "this is an XML or HTML document of <{name}>; only OpenSudoku XML is supported"
                        ),
                    ));
                }
                if name == "game" {
                    emitter.push(game(line, element, options).map_err(broken)?)?;
                }
                depth += usize::from(matches!(event, Event::Start(_)));
                if depth == NESTING_LIMIT {
                    return Err(ReadError::at(
                        line,
                        format!(
                            "the XML is nested {NESTING_LIMIT} levels deep, which is past the limit"
                        ),
                    ));
                }
            }
            Event::End(_) => depth = depth.saturating_sub(1),
            Event::Eof if depth > 0 => return Err(ReadError::at(line, "the XML is truncated")),
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}

fn game(
    line: u64,
    element: &BytesStart<'_>,
    options: &Options,
) -> Result<Record, quick_xml::Error> {
    let mut board = Err(Flaw::Missing);
    let mut extras = Extras::default();
    for attribute in element.attributes() {
        let attribute = attribute?;
        let value = attribute.normalized_value(quick_xml::XmlVersion::Implicit1_0)?;
        let name: &str = attribute.key.as_ref();
        if name == "data" {
            board = if value.starts_with("version") {
                saved_game(&value, options.shape)
            } else {
                field::grid(&options.respell(value.as_bytes()), options.shape)
            };
        } else if options.fields {
            extras.fields.push(name, FieldValue::Text(&value));
        }
    }
    Ok(Record { line, puzzle: board.into(), extras: options.fields.then(|| Box::new(extras)) })
}

/// The clues of a game in progress: `version: N`, then the same few parts for each cell, each
/// ending in `|`. The first is its value, and the last says whether that is the player's entry.
/// Between them come notes, in as many parts as the version has.
fn saved_game(data: &str, shape: Shape) -> Result<Grid, Flaw> {
    let parts = data.split_whitespace().nth(2).ok_or(Flaw::GameData)?.split_terminator('|');
    // Some versions leave an empty part after a cell's notes.
    let cells = clues(&parts.clone().collect::<Vec<_>>(), shape)
        .or_else(|| clues(&parts.filter(|part| !part.is_empty()).collect::<Vec<_>>(), shape));
    field::grid_of_marks(&cells.ok_or(Flaw::GameData)?, shape)
}

fn clues(parts: &[&str], shape: Shape) -> Option<Vec<char>> {
    let clue = |cell: &[&str]| match *cell {
        [_, _, .., "1"] => Some('.'),
        [value, _, .., "0"] => {
            str::from_utf8(cell::part_of_board(value.as_bytes(), shape)).ok()?.parse().ok()
        }
        _ => None,
    };
    let size = (2..=8).find(|size| parts.len() == shape.cell_count() * size)?;
    parts.chunks(size).map(clue).collect()
}
