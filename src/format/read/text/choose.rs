//! Chooses the syntax of a text, once, from its start.
//!
//! It reads no further than it must, so a program on the other end of a pipe gets each answer before
//! it writes again.

use super::frame::JsonRows;
use super::head::{Head, MOST_TITLES};
use super::header::{self, Candidate};
use super::layout::{Dialect, Outset, Rows, is_comment};
use super::loose::Loose;
use super::source::Source;
use super::table::DELIMITERS;
use super::unit::Unit;
use crate::error::Remedy;
use crate::format::json::{self, Json};
use crate::format::read::board::{Notation, find_ruled, has_object, is_short_link};
use crate::format::read::error::ReadError;
use crate::format::read::kind::Kind;
use crate::format::read::options::{Labels, Options};
use crate::format::read::plan::{Sample, variant_named};
use crate::format::read::{MAX_RECORD_BYTES, document, scan};

pub(in crate::format::read) enum Syntax {
    /// One that has a row on each line.
    Lines(Box<Outset>),
    Json,
    Xml,
    Free {
        is_code: bool,
    },
}

/// `kind` is the format that the user has named.
pub(in crate::format::read) fn choose(
    source: &mut Source<'_>,
    kind: Option<Kind>,
    options: &Options,
) -> Result<Syntax, ReadError> {
    loop {
        source.fill()?;
        let (text, is_whole) = (source.text(), source.has_ended);
        let has_many_lines = || Unit::all(text, 0, None, false).nth(MOST_TITLES).is_some();
        let is_final = is_whole || text.len() > 2 * MAX_RECORD_BYTES || has_many_lines();
        let head = Head { text, is_whole, is_final, options, notation: Notation::new(options) };
        if text.len() >= 8 && text[..8].chunks(2).all(|pair| (pair[0] == 0) != (pair[1] == 0)) {
            let reason = "this seems to be UTF-16 without a byte-order mark".into();
            return Err(ReadError::Refused {
                line: None,
                reason,
                remedy: Some(Remedy::ChooseEncoding),
            });
        }
        let is_paused = source.may_wait() && text.ends_with(b"\n");
        match head.syntax(kind) {
            Some(Syntax::Lines(layout))
                if !(is_final
                    || layout.sample.is_complete()
                    || is_paused && layout.sample.is_answerable()) => {}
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
    fn syntax(&self, kind: Option<Kind>) -> Option<Syntax> {
        let first = self.first_line();
        let is_xml = ["<?xml", "<opensudoku", "<!--", "<!doctype", "<html"].iter().any(|start| {
            first.get(..start.len()).is_some_and(|own| own.eq_ignore_ascii_case(start.as_bytes()))
        });
        match kind {
            _ if self.text.trim_ascii().is_empty() => None,
            Some(Kind::Xml) => Some(Syntax::Xml),
            Some(Kind::Json) => Some(Syntax::Json),
            Some(Kind::JsonLines) => self.json_lines(first),
            Some(Kind::Grid) => Some(Syntax::Free { is_code: false }),
            Some(Kind::Csv) => {
                header::find(self, u64::MAX).map_or_else(|| self.list(None), |it| self.table(it))
            }
            Some(Kind::Lines) => self.list(None),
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
        self.layout(Dialect::Json(rows), self.text.len() - first.len())
    }

    fn plain(&self) -> Option<Syntax> {
        let lines = self.lines(None).take(MOST_TITLES).map(|(number, unit)| (number, unit.content));
        // Source code may be one endless line.
        let whole_lines = self
            .lines(None)
            .take(MOST_TITLES)
            .last()
            .map_or(0, |(_, it)| self.offset(it) + it.whole.len());
        let rest = Some(&self.text[whole_lines..])
            .filter(|it| it.len() > MAX_RECORD_BYTES && !it.contains(&b'\n'));
        let glimpse = scan::glimpse(
            lines.chain(rest.map(|it| (u64::MAX, &it[..1 << 16]))),
            self.is_final,
            &self.notation,
        );
        let sound = glimpse.filter(|glimpse| glimpse.is_sound);
        // The signs in a link or a game ID are those of no table and no program.
        let has_rules = |(_, unit): &(u64, Unit<'_>)| {
            !is_comment(unit.content)
                && find_ruled(unit.content)
                    .is_some_and(|at| !is_short_link(&String::from_utf8_lossy(&unit.content[at])))
        };
        let last = sound.map_or(MOST_TITLES as u64, |glimpse| glimpse.line);
        if let Some((line, unit)) = self
            .lines(None)
            .take_while(|it| it.0 <= last)
            .find(has_rules)
            .filter(|_| !sound.is_some_and(|it| it.is_dialogue))
        {
            let before = &self.text[..self.offset(unit) + find_ruled(unit.content)?.start];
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
        match (table, glimpse) {
            (Some(table), _) if table.table.header.as_ref().is_some_and(is_header) => {
                self.table(table)
            }
            (Some(table), _)
                if self.lines(None).take(MOST_TITLES).any(|it| has_object(it.1.content)) =>
            {
                self.table(table)
            }
            (_, Some(it)) if it.is_code && (it.is_sound || self.is_final) || it.is_dialogue => {
                Some(Syntax::Free { is_code: it.is_code })
            }
            (Some(table), _) if !sound.is_some_and(|it| it.is_in_rows && it.line <= table.line) => {
                self.table(table)
            }
            (_, Some(it)) if it.is_in_rows && it.is_sound => Some(Syntax::Free { is_code: false }),
            (_, Some(it)) if it.is_in_rows => {
                self.is_final.then_some(Syntax::Free { is_code: false })
            }
            (_, glimpse) => self.list(glimpse.map(|glimpse| glimpse.line)),
        }
    }

    fn table(&self, Candidate { table, start, .. }: Candidate) -> Option<Syntax> {
        self.layout(Dialect::Table(table), start)
    }

    fn list(&self, known: Option<u64>) -> Option<Syntax> {
        let (start, labels) = (self.first_record(known)?, self.options.labels);
        let Syntax::Lines(first) =
            self.layout(Dialect::Loose(Loose { labels, ..Loose::default() }), start)?
        else {
            return None;
        };
        let having = |name: &[u8]| {
            first.sample.rows.iter().filter(|row| row.names.iter().any(|own| own == name)).count()
        };
        let has_solution = 2 * having(b"solution") >= first.sample.rows.len();
        let labels = if having(b"label") > 0 { Labels::Always } else { labels };
        let names = ["puzzle"].iter().chain(has_solution.then_some(&"solution"));
        let names = names.chain(["label", "note"].iter().filter(|_| labels == Labels::Always));
        let names = names.map(|name| name.as_bytes().to_vec()).collect();
        self.layout(Dialect::Loose(Loose { names, has_solution, labels }), start)
    }

    fn layout(&self, dialect: Dialect, start: usize) -> Option<Syntax> {
        let before = || {
            self.lines(None).take_while(|(_, unit)| {
                self.offset(*unit) + unit.content.len() < start + 1 && self.offset(*unit) < start
            })
        };
        let titles: Vec<_> = before()
            .map(|(_, unit)| unit.content.trim_ascii())
            .filter(|it| !it.is_empty())
            .collect();
        let stated_count = titles
            .first()
            .and_then(|first| str::from_utf8(first).ok()?.parse().ok())
            .filter(|_| titles.len() == 1);
        let (mut sample, mut rows) = (Sample::default(), Rows::new(&dialect, &self.notation));
        sample.is_table = matches!(dialect, Dialect::Table(_));
        let (mut units, mut bytes) = (0, 0);
        for (number, unit) in Unit::all(
            &self.text[start..],
            1 + before().count() as u64,
            dialect.delimiter(),
            self.is_whole,
        ) {
            (units, bytes) = (units + 1, bytes + unit.whole.len());
            if rows.read(number, unit).is_ok() {
                sample.add(&rows.row, self.options);
            }
            if sample.is_complete() {
                break;
            }
        }
        sample.rows.first()?;
        let (titles, width) = (titles.len() as u64, bytes.div_ceil(units.max(1)).max(1));
        Some(Syntax::Lines(Box::new(Outset {
            dialect,
            start,
            titles,
            stated_count,
            variant: before().find_map(|(line, unit)| {
                Some((line, variant_named(unit.content, self.options.variant)?))
            }),
            sample,
            width,
        })))
    }

    /// Why no syntax fits.
    fn refusal(&self) -> ReadError {
        let open_quote = DELIMITERS.iter().find_map(|&delimiter| {
            let (line, last) = self.lines(Some(delimiter)).last()?;
            (self.is_whole && self.offset(last) + last.whole.len() < self.text.len())
                .then_some(line + 1 + last.breaks)
        });
        match (self.lines(None).nth(MOST_TITLES), open_quote) {
            _ if self.text.trim_ascii().is_empty() => ReadError::whole("the input is empty"),
            _ if self.text.contains(&0) => ReadError::whole("this is binary data, not text"),
            (Some(_), _) => {
                ReadError::no_puzzle(format!("no puzzle found in the first {MOST_TITLES} lines"))
            }
            (_, Some(line)) => ReadError::at(line, "a quote is opened here and never closed"),
            _ if !self.is_whole
                || self.lines(None).any(|it| it.1.content.len() > MAX_RECORD_BYTES) =>
            {
                ReadError::too_long(
                    1 + self
                        .lines(None)
                        .take_while(|it| it.1.content.len() <= MAX_RECORD_BYTES)
                        .count() as u64,
                )
            }
            _ => ReadError::no_puzzle("no puzzle found"),
        }
    }
}
