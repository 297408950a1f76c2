//! Tells JSON Lines from a JSON document, and both from grids and source code in brackets.

use std::io;

use crate::format::read::code;
use crate::format::read::grid;
use crate::format::read::lines::LineReader;
use crate::format::read::options::Options;
use crate::format::read::value::{self, Kind, Problem, RecordReader, SyntaxError, Value};

pub(super) fn is_lines(lines: &mut LineReader<'_>, options: &Options) -> io::Result<bool> {
    let first = lines.head(1)?;
    if !begins(first, options) {
        return Ok(false);
    }
    let mut nodes = Vec::new();
    if value::parse(first, &mut nodes).is_ok() {
        let (value, options) = (Value::new(first, &nodes), options.without_columns());
        let mut reader = RecordReader::new(&options);
        let object = reader.examine(value);
        return Ok(match value.kind() {
            Kind::Object => object.is_about_a_puzzle() && !object.is_collection(),
            _ => object.is_one_record(),
        });
    }
    // A broken first line shows by a whole object on the second, where a document has no room for one.
    let first_length = first.len();
    if first.trim_ascii_end().last().is_none_or(|byte| b"{[,:".contains(byte)) {
        return Ok(false);
    }
    let second = &lines.head(2)?[first_length..];
    Ok(value::parse(second, &mut nodes).is_ok()
        && Value::new(second, &nodes).kind() == Kind::Object)
}

pub(super) fn is_document(lines: &mut LineReader<'_>, options: &Options) -> io::Result<bool> {
    if !begins(lines.head(1)?, options) || is_lines(lines, options)? {
        return Ok(false);
    }
    let start = lines.head(usize::MAX)?;
    let is_like_code =
        value::parse_prefix(start, 0, &mut Vec::new()).is_err_and(|error| is_code_at(start, error));
    Ok(!is_like_code || !code::starts_with_boards(lines, options)?)
}

/// Whether a file whose first line is `head` may be JSON. Section names and rows of a grid also
/// start with a bracket.
fn begins(head: &[u8], options: &Options) -> bool {
    match head {
        [b'{', rest @ ..] => rest
            .trim_ascii_start()
            .first()
            .is_none_or(|byte| *byte != b'{' && !byte.is_ascii_digit()),
        [b'[', rest @ ..] => {
            let is_nested = rest.trim_ascii_start().starts_with(b"[") && rest.contains(&b',');
            let as_row = || grid::classify(0, &options.respell(head), false, options.shape);
            let is_row = || !is_nested && matches!(as_row(), grid::Line::Row(_));
            let is_value = rest.trim_ascii_start().first().is_none_or(|byte| {
                b"[]{\"nN".contains(byte)
                    || (byte.is_ascii_digit() || rest.trim_ascii_start().starts_with(b"-1"))
                        && rest.contains(&b',')
            });
            let is_section = rest.starts_with(b"N") && !rest.starts_with(b"NaN");
            is_value && !is_section && !is_row() && !head.starts_with(b"[['")
        }
        _ => false,
    }
}

/// Whether what spoils the JSON is something that programs have and damage does not make: a
/// comment, a bare name, single quotes, braces around a list, or a comma after the last item.
fn is_code_at(text: &[u8], error: SyntaxError) -> bool {
    let Problem::Expected(_) = error.problem else { return false };
    let (before, after) = text.split_at(error.offset);
    match (before.trim_ascii_end().last(), after[0]) {
        (_, b'/' | b'#' | b'%') | (Some(b'{'), _) | (Some(b','), b']' | b'}') => true,
        (Some(b'[' | b',' | b':'), found) => found.is_ascii_alphabetic() || b"'(_".contains(&found),
        (Some(b'"'), b'+') => true,
        _ => false,
    }
}
