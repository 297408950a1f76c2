//! OpenSudoku's XML: a `game` element for each puzzle.

use std::io::Read;

use quick_xml::events::{BytesStart, Event};

use super::bounded::{Bounded, Gauge};
use super::emit::Emitter;
use super::{NESTING_LIMIT, Options, ReadError, field};
use crate::board::Board;
use crate::format::{Extras, FieldValue, Flaw, Record};

pub(super) fn begins(head: &[u8]) -> bool {
    ["<?xml", "<opensudoku", "<!--", "<!doctype", "<html"].iter().any(|start| {
        head.get(..start.len()).is_some_and(|head| head.eq_ignore_ascii_case(start.as_bytes()))
    })
}

pub(super) fn read(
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
            _ if gauge.is_over_limit() => ReadError::at(line, Gauge::over_limit()),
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
                saved_game(&value)
            } else {
                field::board(value.as_bytes())
            };
        } else if options.fields {
            extras.fields.push(name, FieldValue::Text(&value));
        }
    }
    Ok(Record { line, puzzle: board.into(), extras: options.fields.then(|| Box::new(extras)) })
}

/// The clues of a game in progress: `version: N`, then `value|notes|editable|` for each cell.
/// An editable cell holds the player's entry.
fn saved_game(data: &str) -> Result<Board, Flaw> {
    let cells = data.split_whitespace().nth(2).ok_or(Flaw::GameData)?;
    let parts: Vec<&str> = cells.split_terminator('|').collect();
    let (cells, []) = parts.as_chunks::<3>() else {
        return Err(Flaw::GameData);
    };
    let clue = |cell: &[&str; 3]| match *cell {
        [_, _, "1"] => Some('.'),
        [value, _, "0"] => value.parse().ok(),
        _ => None,
    };
    Ok(Board::from_cells(
        &cells.iter().map(clue).collect::<Option<Vec<char>>>().ok_or(Flaw::GameData)?,
    )?)
}
