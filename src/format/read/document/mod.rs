//! JSON documents, read as a stream.
//!
//! A value is a record, or else a container that is gone into. Objects that are records are passed on
//! as they come. Bare values wait in `columns`, since other lists may belong to them.

mod columns;
mod kinds;

pub(super) use kinds::{is_line_of_its_own, is_row_of_a_grid};

use super::board::Notation;
use super::error::ReadError;
use super::plan::{Column, is_rule_name, variant_in};
use super::row::{Row, Value};
use super::stream::Stream;
use super::text::{JsonRows, Source};
use super::{MAX_RECORD_BYTES, NESTING_LIMIT};
use crate::format::Flaw;
use crate::format::json::{self, Json, Kind};
use columns::{Columns, Item, List};
use kinds::{Judge, Role, are_ids, is_column};

pub(super) fn read(source: Source<'_>, stream: &mut Stream<'_>) -> Result<(), ReadError> {
    let judge = Judge { notation: Notation::new(&stream.options), options: stream.options.clone() };
    let (rows, row, columns, is_in_chosen) = Default::default();
    let mut document = Document { source, stream, judge, rows, row, columns, is_in_chosen };
    while let Some(sign) = document.peek()? {
        // The end of a Markdown fence.
        if sign == b'`' {
            document.source.take(1);
            continue;
        }
        let mut top = Container { holds_boards: true, ..Container::default() };
        document.child(&mut top, Vec::new(), 0)?;
        document.close(top)?;
        document.columns.send(&document.judge, document.stream)?;
    }
    Ok(())
}

struct Document<'a, 's, 'o> {
    source: Source<'a>,
    stream: &'s mut Stream<'o>,
    judge: Judge,
    /// Made for the last record that differed from those before it.
    rows: JsonRows,
    row: Row,
    columns: Columns,
    /// Whether this is within the list that the user has named as the column.
    is_in_chosen: bool,
}

#[derive(Default)]
struct Container {
    is_array: bool,
    holds_boards: bool,
    is_too_long: bool,
    has_records: bool,
    has_ids: bool,
    /// The length of a list of boards among its members. Another of that length is a column beside it.
    rows: Option<usize>,
    /// Its children that are no records.
    items: List,
}

impl Document<'_, '_, '_> {
    fn walk(&mut self, mut container: Container, depth: usize) -> Result<(), ReadError> {
        if depth == NESTING_LIMIT {
            return Err(ReadError::too_deep(self.source.line, "JSON"));
        }
        container.is_array = self.expect(b"[{")? == b'[';
        let closing = if container.is_array { b']' } else { b'}' };
        let mut is_closed = self.peek()? == Some(closing) && self.expect(&[closing]).is_ok();
        while !is_closed {
            let mut key = Vec::new();
            if !container.is_array {
                self.peek()?;
                let length = self.value_length()?.filter(|_| self.source.text()[0] == b'"');
                let length = length.ok_or(ReadError::at(
                    self.source.line,
                    "not valid JSON: key must be a string",
                ))?;
                key = Json(&self.source.text()[..length]).text().into();
                self.source.take(length);
                self.expect(b":")?;
            }
            self.child(&mut container, key, depth)?;
            is_closed = self.expect(&[b',', closing])? == closing;
        }
        self.close(container)
    }

    fn close(&mut self, container: Container) -> Result<(), ReadError> {
        self.columns.add(container.items, &self.judge, self.stream)
    }

    fn child(
        &mut self,
        parent: &mut Container,
        key: Vec<u8>,
        depth: usize,
    ) -> Result<(), ReadError> {
        self.peek()?;
        let line = self.source.line;
        self.row.begin(line);
        if parent.has_records
            && let Some(length) = self.rows.read_framed(self.source.text(), &mut self.row)
            && length < self.source.text().len().min(MAX_RECORD_BYTES)
        {
            self.source.take(length);
            return self.send_row(parent, key);
        }
        let length = self.value_length()?;
        let value = length.map(|length| Json(&self.source.text()[..length]));
        // Once a column is known to hold boards, its other strings need no judging.
        if let Some(Json(string @ [b'"', ..])) = value
            && parent.items.has_boards
            && key.iter().all(u8::is_ascii_digit)
            && !parent.has_records
        {
            parent.items.push(line, &key, string, true, &self.judge)?;
            self.source.take(string.len());
            return Ok(());
        }
        let name = String::from_utf8_lossy(&key).into_owned();
        let is_column = value.is_some_and(|value| is_column(value, &name, parent.rows));
        let role = match value {
            Some(_) if is_column => Role::Other,
            Some(value) => self.judge.role(value, parent.is_array),
            None => Role::Collection,
        };
        let is_container = matches!(self.source.text()[0], b'[' | b'{');
        // Under a number stands a record, unless pandas has numbered its columns.
        let counts_from_0 =
            || value.and_then(|it| it.members().next()).is_some_and(|(key, _)| *key == *b"0");
        let may_be_list =
            is_column || name.parse::<u64>().is_err() || !parent.has_records && counts_from_0();
        let is_list_beside = parent.holds_boards && !parent.is_array && may_be_list;
        self.judge.check_key(&key, role == Role::Board && parent.is_too_long, line)?;
        let is_chosen = matches!(&self.judge.options.column, Some(Column::Name(it)) if it.eq_ignore_ascii_case(&name));
        let (Some(value), false) = (
            value,
            role == Role::Collection || role == Role::Other && is_container && is_list_beside,
        ) else {
            let (items, was_in_chosen) = (
                List::named(if parent.is_array { parent.items.name.clone() } else { key }),
                self.is_in_chosen,
            );
            let (holds_boards, is_too_long) = (role == Role::Collection, length.is_none());
            let rows = value.filter(|_| holds_boards).and_then(|value| self.judge.rows(value));
            self.is_in_chosen |= is_chosen;
            let container =
                Container { holds_boards, is_too_long, rows, items, ..Container::default() };
            self.walk(container, depth + 1)?;
            self.is_in_chosen = was_in_chosen;
            return Ok(());
        };
        if is_rule_name(&key) && !is_container {
            let variant = variant_in(&key, Value::of_json(value), &self.judge.notation);
            variant.map_or(Ok(()), |flaw| Err(ReadError::flawed(line, &flaw)))?;
        }
        // Nothing can belong to the boards of the outermost list.
        let is_record =
            role == Role::Record || role == Role::Board && depth <= usize::from(parent.is_array);
        let bytes = value.0.len();
        if is_record || parent.has_records && parent.is_array {
            self.rows = JsonRows::like(value);
            self.rows.read(value, &mut self.row);
            self.send_record(parent, key)?;
        } else {
            parent.items.push(line, &key, value.0, role == Role::Board, &self.judge)?;
        }
        self.source.take(bytes);
        Ok(())
    }

    /// Sends the row, after all that came before it, unless the user has chosen another list.
    fn send_record(&mut self, parent: &mut Container, key: Vec<u8>) -> Result<(), ReadError> {
        if let (Some(Column::Name(wanted)), false) =
            (&self.judge.options.column, parent.has_records)
            && !self.row.names.iter().any(|name| name.eq_ignore_ascii_case(wanted.as_bytes()))
            && !parent.items.name.is_empty()
        {
            if !self.is_in_chosen {
                return Ok(());
            }
            self.stream.options.column = None;
        }
        if !parent.has_records {
            self.columns.send_puzzles(&self.judge, self.stream)?;
            // In a list of records, whatever came before the first is a damaged one.
            let mut items =
                if parent.is_array { parent.items.drain()? } else { List::default().drain()? };
            let mut row = Row::default();
            while let Some(Item { line, value, .. }) = items.next()? {
                row.begin(*line);
                JsonRows::default().read(Json(value), &mut row);
                self.stream.push(&row)?;
            }
            (parent.has_records, parent.has_ids, self.columns.has_sent) =
                (true, are_ids(&key), true);
        }
        self.send_row(parent, key)
    }

    #[inline]
    fn send_row(&mut self, parent: &Container, key: Vec<u8>) -> Result<(), ReadError> {
        if parent.has_ids {
            self.row.key = key;
        }
        self.stream.push(&self.row)
    }

    /// The next sign, which is not taken. `None` at the end.
    #[inline]
    fn peek(&mut self) -> Result<Option<u8>, ReadError> {
        loop {
            match self.source.text().iter().position(|byte| !byte.is_ascii_whitespace()) {
                Some(0) => return Ok(Some(self.source.text()[0])),
                Some(spaces) => self.source.take(spaces),
                None if self.source.has_ended => return Ok(None),
                None => {
                    // Half of a line end may be left.
                    self.source.take(self.source.text().len().saturating_sub(2));
                    self.fill()?;
                }
            }
        }
    }

    #[inline]
    fn expect(&mut self, signs: &[u8]) -> Result<u8, ReadError> {
        let sign =
            self.peek()?.ok_or_else(|| ReadError::at(self.source.line, "the JSON is truncated"))?;
        if !signs.contains(&sign) {
            let signs: Vec<_> =
                signs.iter().map(|&sign| format!("`{}`", char::from(sign))).collect();
            return Err(ReadError::at(
                self.source.line,
                format!("not valid JSON: expected {}", signs.join(" or ")),
            ));
        }
        self.source.take(1);
        Ok(sign)
    }

    /// That of the next value. `None` for a container that is too long for a record, or is broken:
    /// its first records may yet be whole.
    fn value_length(&mut self) -> Result<Option<usize>, ReadError> {
        loop {
            let (text, line) = (self.source.text(), self.source.line);
            let (is_container, is_full) =
                (matches!(text, [b'[' | b'{', ..]), text.len() > MAX_RECORD_BYTES);
            let may_go_on = !self.source.has_ended && !is_full;
            match Json::first(&text[..text.len().min(MAX_RECORD_BYTES + 1)]) {
                Ok(value)
                    if value.kind() == Kind::Number && value.0.len() == text.len() && may_go_on => {
                }
                Ok(Json(value)) => return Ok(Some(value.len())),
                Err(error) if may_go_on && (error.is_eof() || json::may_go_on(text)) => {}
                Err(_)
                    if is_container
                        && (is_full || text[0] == b'[' || self.row.names.is_empty()) =>
                {
                    return Ok(None);
                }
                Err(error) if error.is_eof() && is_full => {
                    return Err(ReadError::flawed(line, &Flaw::TooLong));
                }
                Err(error) if error.is_eof() => {
                    return Err(ReadError::at(line, "the JSON is truncated"));
                }
                Err(error) => {
                    let reason = format!("not valid JSON: {}", json::reason(&error));
                    return Err(ReadError::at(line + error.line() as u64 - 1, reason));
                }
            }
            self.fill()?;
        }
    }

    fn fill(&mut self) -> Result<(), ReadError> {
        if self.source.may_wait() {
            self.stream.pause()?;
        }
        Ok(self.source.fill()?)
    }
}
