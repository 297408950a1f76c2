//! Chooses the syntax of a text, once, from its start.
//!
//! It reads no further than it must, so a program on the other end of a pipe gets each answer before
//! it writes again.

use super::frame::JsonRows;
use super::head::{Head, MOST_TITLES};
use super::header::{self, FoundTable};
use super::layout::{Dialect, is_comment};
use super::outset::Outset;
use super::source::Source;
use super::table::DELIMITERS;
use super::unit::Unit;
use crate::error::Remedy;
use crate::format::json::{self, Json};
use crate::format::read::board::{Notation, find_ruled, has_object, is_short_link};
use crate::format::read::error::ReadError;
use crate::format::read::options::Options;
use crate::format::read::plan::Sample;
use crate::format::read::read_as::ReadAs;
use crate::format::read::scan::{self, Glimpse};
use crate::format::read::{MAX_RECORD_BYTES, document};

pub(crate) enum Syntax {
    /// One that has a row on each line.
    Lines(Box<Outset>),
    Json,
    Xml,
    Free {
        is_code: bool,
    },
}

impl From<Outset> for Syntax {
    fn from(outset: Outset) -> Self {
        Self::Lines(outset.into())
    }
}

/// `kind` is the format that the user has named.
pub(crate) fn choose(
    source: &mut Source<'_>,
    kind: Option<ReadAs>,
    options: &Options,
) -> Result<Syntax, ReadError> {
    let mut judged = 0;
    loop {
        source.fill()?;
        let (text, is_whole) = (source.text(), source.has_ended);
        let is_paused = source.may_wait() && text.ends_with(b"\n");
        // Judging it again after every small read would take the square of its length.
        if !(is_whole || is_paused || text.len() > judged + judged / 8) {
            continue;
        }
        judged = text.len();
        if text.len() >= 8 && text[..8].chunks(2).all(|pair| (pair[0] == 0) != (pair[1] == 0)) {
            let reason = "this seems to be UTF-16 without a byte-order mark";
            return Err(ReadError::mended_by(Remedy::ChooseEncoding, reason));
        }
        let has_many_lines = || Unit::all(text, 0, None, false).nth(MOST_TITLES).is_some();
        let is_final = is_whole || text.len() > 2 * MAX_RECORD_BYTES || has_many_lines();
        let head = Head { text, is_whole, is_final, options, notation: Notation::new(options) };
        let will_do = |sample: &Sample| {
            is_final || sample.is_complete() || is_paused && sample.is_answerable()
        };
        match head.syntax(kind) {
            Some(Syntax::Lines(outset)) if !will_do(&outset.sample) => {}
            Some(Syntax::Json) => {
                let preamble = text.len() - head.first_line().len();
                source.take(preamble);
                return Ok(Syntax::Json);
            }
            Some(syntax) => return Ok(syntax),
            None if is_final => return Err(head.refusal()),
            None => {}
        }
    }
}

impl<'a> Head<'a> {
    /// The text from the first line that is neither blank nor a comment.
    fn first_line(&self) -> &'a [u8] {
        let is_empty = |(_, unit): &(u64, Unit<'_>)| {
            unit.content.trim_ascii().is_empty() || is_comment(unit.content)
        };
        self.text[self.lines(None).take_while(is_empty).map(|(_, unit)| unit.whole.len()).sum()..]
            .trim_ascii_start()
    }

    /// `None` if it takes more of the text to tell.
    fn syntax(&self, kind: Option<ReadAs>) -> Option<Syntax> {
        let first = self.first_line();
        let is_xml = ["<?xml", "<opensudoku", "<!--", "<!doctype", "<html"].iter().any(|start| {
            first.get(..start.len()).is_some_and(|own| own.eq_ignore_ascii_case(start.as_bytes()))
        });
        match kind {
            _ if self.text.trim_ascii().is_empty() => None,
            Some(ReadAs::Xml) => Some(Syntax::Xml),
            Some(ReadAs::Json) => Some(Syntax::Json),
            Some(ReadAs::JsonLines) => self.json_lines(first),
            Some(ReadAs::Grid) => Some(Syntax::Free { is_code: false }),
            Some(ReadAs::Csv) => {
                header::find(self, u64::MAX).map_or_else(|| self.list(None), |it| self.table(it))
            }
            Some(ReadAs::Lines) => self.list(None),
            _ if is_xml => Some(Syntax::Xml),
            _ => self.json(first).unwrap_or_else(|| self.plain()),
        }
    }

    /// `None` if the text is no JSON.
    fn json(&self, first: &[u8]) -> Option<Option<Syntax>> {
        let line = Unit::first(first, None, self.is_whole).map(|unit| unit.content);
        let is_string = first.starts_with(b"\"")
            && line.is_some_and(|it| it.contains(&b'\\') && Json::whole(it).is_ok());
        if !(first.starts_with(b"{") || first.starts_with(b"[") || is_string) {
            return None;
        }
        let is_record = |line: &[u8]| {
            Json::whole(line).is_ok_and(|it| document::is_line_of_its_own(it, self.options))
        };
        // The first record may be damaged.
        let second = Unit::all(first, 0, None, self.is_whole).nth(1).map(|(_, unit)| unit.content);
        let is_damaged = first.starts_with(b"{\"")
            && second.is_some_and(|it| it.starts_with(b"{") && is_record(it));
        match Json::first(first) {
            _ if line.is_some_and(is_record) => Some(self.json_lines(first)),
            Ok(row) if document::is_row_of_a_grid(row) && row.0.len() > 2 => None,
            Ok(_) if line.is_none() && !self.is_final => Some(None),
            Ok(value) if first[value.0.len()..].trim_ascii_start().starts_with(b",") => None,
            Ok(_) => Some(Some(Syntax::Json)),
            Err(_) if is_damaged => Some(self.json_lines(first)),
            Err(error) if error.is_eof() || !self.is_whole && json::may_go_on(first) => {
                Some(self.is_final.then_some(Syntax::Json))
            }
            Err(_) => None,
        }
    }

    fn json_lines(&self, first: &[u8]) -> Option<Syntax> {
        let model = Unit::all(first, 0, None, self.is_whole)
            .take(2)
            .find_map(|(_, it)| Json::whole(it.content).ok());
        let rows = model.map_or_else(JsonRows::default, JsonRows::like);
        Outset::of(self, Dialect::Json(rows), self.text.len() - first.len()).map(Syntax::from)
    }

    /// A table, free text or a list, by which of them has the first board.
    fn plain(&self) -> Option<Syntax> {
        let glimpse = self.glimpse();
        let sound = glimpse.filter(|glimpse| glimpse.is_sound);
        let last = sound.map_or(MOST_TITLES as u64, |glimpse| glimpse.line);
        // The signs in a link or a game ID are those of no table and no program.
        if let Some((line, start)) =
            self.first_ruled(last).filter(|_| !sound.is_some_and(|it| it.is_dialogue))
        {
            let before = &self.text[..start];
            if matches!(before, [.., b'"' | b'\'']) && scan::is_code(before) {
                return Some(Syntax::Free { is_code: true });
            }
            let table = header::find(self, line).filter(|table| table.table.header.is_some());
            return table.map_or_else(|| self.list(Some(line)), |table| self.table(table));
        }
        let table = header::find(self, sound.map_or(u64::MAX, |glimpse| glimpse.line));
        let table = table.filter(|table| table.is_sound || sound.is_none());
        let is_code = glimpse.is_some_and(|glimpse| glimpse.is_code);
        let is_header = |line: &Vec<u8>| !(is_code && line.iter().any(|it| b"={[".contains(it)));
        let is_certain = |table: &FoundTable| {
            table.table.header.as_ref().is_some_and(is_header)
                || self.lines(None).take(MOST_TITLES).any(|it| has_object(it.1.content))
        };
        match (table, glimpse) {
            (Some(table), _) if is_certain(&table) => self.table(table),
            (_, Some(it)) if it.is_code && (it.is_sound || self.is_final) || it.is_dialogue => {
                Some(Syntax::Free { is_code })
            }
            (Some(table), _) if !sound.is_some_and(|it| it.is_in_rows && it.line <= table.line) => {
                self.table(table)
            }
            (_, Some(it)) if it.is_in_rows => {
                (it.is_sound || self.is_final).then_some(Syntax::Free { is_code: false })
            }
            (_, glimpse) => self.list(glimpse.map(|glimpse| glimpse.line)),
        }
    }

    /// The first board, if the text is taken for free text.
    fn glimpse(&self) -> Option<Glimpse> {
        let lines = self.lines(None).take(MOST_TITLES);
        // Source code may be one endless line.
        let rest = &self.text[lines.clone().map(|(_, unit)| unit.whole.len()).sum()..];
        let endless = (rest.len() > MAX_RECORD_BYTES && !rest.contains(&b'\n'))
            .then(|| (u64::MAX, &rest[..1 << 16]));
        let lines = lines.map(|(number, unit)| (number, unit.content)).chain(endless);
        scan::glimpse(lines, self.is_final, &self.notation)
    }

    /// The line and the offset of the first puzzle that states its rules, up to the `last` line.
    fn first_ruled(&self, last: u64) -> Option<(u64, usize)> {
        self.lines(None).take_while(|it| it.0 <= last).find_map(|(line, unit)| {
            let at = find_ruled(unit.content).filter(|_| !is_comment(unit.content))?;
            let is_whole = !is_short_link(&String::from_utf8_lossy(&unit.content[at.clone()]));
            is_whole.then(|| (line, self.offset(unit) + at.start))
        })
    }

    fn table(&self, FoundTable { table, start, .. }: FoundTable) -> Option<Syntax> {
        Outset::of(self, Dialect::Table(table), start).map(Syntax::from)
    }

    fn list(&self, known: Option<u64>) -> Option<Syntax> {
        Outset::of_list(self, self.first_record(known)?).map(Syntax::from)
    }

    /// Why no syntax fits.
    fn refusal(&self) -> ReadError {
        let open_quote = DELIMITERS.iter().find_map(|&delimiter| {
            let (line, last) = self.lines(Some(delimiter)).last()?;
            (self.is_whole && self.offset(last) + last.whole.len() < self.text.len())
                .then_some(line + 1 + last.breaks)
        });
        let short_lines =
            self.lines(None).take_while(|it| it.1.content.len() <= MAX_RECORD_BYTES).count();
        match (self.lines(None).count(), open_quote) {
            _ if self.text.trim_ascii().is_empty() => ReadError::whole("the input is empty"),
            _ if self.text.contains(&0) => ReadError::whole("this is binary data, not text"),
            (lines, _) if lines > MOST_TITLES => {
                ReadError::no_puzzle(format!("no puzzle found in the first {MOST_TITLES} lines"))
            }
            (_, Some(line)) => ReadError::at(line, "a quote is opened here and never closed"),
            (lines, _) if !self.is_whole || short_lines < lines => {
                ReadError::too_long(1 + short_lines as u64)
            }
            _ => ReadError::no_puzzle("no puzzle found"),
        }
    }
}
