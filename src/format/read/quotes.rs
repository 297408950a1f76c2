//! Decides which line breaks are inside quoted fields.
//!
//! A CSV parser lets a stray quote swallow the lines after it, and does not say so. Here a field
//! spans lines only if it is properly closed, and it is plain that they are no rows of the table.

use memchr::{memchr, memchr_iter, memrchr};

use super::bytes::is_header;
use super::cell::{self, long_run};
use super::field::Likeness;
use super::split::{DELIMITERS, Splitter};
use crate::board::Shape;

/// The most lines that one quoted field may span, unless its row has a board outside it.
const MAX_FIELD_LINES: usize = 100;

/// What comes before some text.
#[derive(Clone, Copy, Default)]
pub(super) struct Before {
    /// Whether the file's first line is a header, once that line has come.
    has_header: Option<bool>,
    /// Whether the last line has a delimiter.
    ends_in_row: bool,
}

impl Before {
    /// What comes before the text that follows these whole `lines`.
    pub(super) fn after(self, lines: &[u8]) -> Self {
        let Some((_, lines)) = lines.split_last() else { return self };
        let mut last = lines.iter().rev().take_while(|&&byte| byte != b'\n');
        Self {
            has_header: self.has_header.or_else(|| Some(is_header(first_line(lines)))),
            ends_in_row: last.any(|byte| DELIMITERS.contains(byte)),
        }
    }
}

/// Replaces the line breaks inside quoted fields with `\r`, and gives the length of the whole
/// records in `text`. That is all of it, unless a field may yet be closed by text still to come.
pub(super) fn join_lines(text: &mut [u8], before: Before, is_last: bool, shape: Shape) -> usize {
    let mut at = 0;
    while let Some(offset) = memchr(b'"', &text[at..]) {
        let open = at + offset;
        at = open + 1;
        if !text[..open].last().is_none_or(ends_field) {
            continue;
        }
        let close = closing_quote(text, open);
        let inside = &text[at..close.unwrap_or(text.len())];
        if let (Some(close), None) = (close, memchr(b'\n', inside)) {
            at = close + 1;
            continue;
        }
        let line_start = memrchr(b'\n', &text[..open]).map_or(0, |end| end + 1);
        let field = Quoted {
            before: &text[line_start..open],
            inside,
            after: close.map(|close| first_line(&text[close + 1..])),
            earlier_lines: before.after(&text[..line_start]),
            shape,
        };
        match close {
            _ if !field.is_note() && !field.is_in_whole_row() && !field.is_beside_board() => {}
            Some(close) if ends_field(&text[close + 1]) => {
                text[at..close]
                    .iter_mut()
                    .filter(|byte| **byte == b'\n')
                    .for_each(|byte| *byte = b'\r');
                at = close + 1;
            }
            None if !is_last => return line_start,
            _ => {}
        }
    }
    text.len()
}

fn ends_field(byte: &u8) -> bool {
    *byte == b'\n' || DELIMITERS.contains(byte)
}

fn first_line(text: &[u8]) -> &[u8] {
    &text[..memchr(b'\n', text).unwrap_or(text.len())]
}

/// The quote that closes the one at `open`. Two in a row stand for one in the text.
fn closing_quote(text: &[u8], open: usize) -> Option<usize> {
    let mut at = open + 1;
    loop {
        at += memchr(b'"', &text[at..])?;
        if text.get(at + 1) != Some(&b'"') {
            return Some(at);
        }
        at += 2;
    }
}

/// What may be a field of several lines, or may be several lines between stray quotes.
struct Quoted<'a> {
    /// The row up to the opening quote.
    before: &'a [u8],
    inside: &'a [u8],
    /// The line after the closing quote, if that has come.
    after: Option<&'a [u8]>,
    earlier_lines: Before,
    shape: Shape,
}

impl Quoted<'_> {
    fn is_short(&self) -> bool {
        memchr_iter(b'\n', self.inside).nth(MAX_FIELD_LINES).is_none()
    }

    /// Whether the text is short, and its row is under a header and has a board in another field.
    /// A program has then written the file, and the text may look like anything, even like rows.
    fn is_in_whole_row(&self) -> bool {
        self.earlier_lines.has_header == Some(true)
            && self.is_short()
            && (has_board(self.before, self.shape)
                || self.after.is_none_or(|after| has_board(after, self.shape)))
    }

    /// Whether the text is short, and has one puzzle at most, which neither starts the field nor
    /// stands beside a delimiter. A comment is free text, whose quotes need not pair up.
    fn is_note(&self) -> bool {
        let (text, run) = (self.inside, long_run(self.shape));
        let has_run = |text: &[u8]| cell::has_long_run(text, self.shape);
        let is_run = |cells: Option<&[u8]>| cells.is_some_and(has_run);
        let is_beside_run = |at: usize| {
            is_run(text[at + 1..].get(..run))
                || is_run(at.checked_sub(run).map(|start| &text[start..at]))
        };
        let mut puzzles = text.split(|&byte| byte == b'\n').filter(|line| has_run(line));
        !self.before.starts_with(b"#")
            && self.is_short()
            && !is_run(text.get(..run))
            && !(0..text.len()).any(|at| DELIMITERS.contains(&text[at]) && is_beside_run(at))
            && puzzles.nth(1).is_none()
    }

    /// Whether the row has a board in another field, and no line of the text is a row with a board
    /// in that place. The text may then hold any number of boards.
    fn is_beside_board(&self) -> bool {
        let mut lines = self.inside.split(|&byte| byte == b'\n');
        let (shape, place) = (self.shape, board_places(self.before, self.shape).next());
        if place.is_none() && !has_board(self.before, shape) {
            let goes_on = |after: &[u8]| after.get(1) == Some(&b'"') || has_board(after, shape);
            return self.earlier_lines.ends_in_row
                && lines.all(|line| board_places(line, shape).next().is_none())
                && self.after.is_none_or(goes_on);
        }
        // Text that has rows of its own from its first line on shows by their width.
        let first = lines.next().unwrap_or_default();
        let width =
            board_places(first, shape).next().map(|_| delimiters(self.before) + delimiters(first));
        // Under a header, a row goes at least as far as this one does before its quote.
        let least =
            delimiters(self.before) * usize::from(self.earlier_lines.has_header == Some(true));
        let is_row = |line: &[u8]| {
            board_places(line, shape).any(|other| place.is_none_or(|place| other == place))
                && width.map_or(delimiters(line) >= least, |width| delimiters(line) == width)
        };
        let last = [lines.next_back().unwrap_or_default(), self.after.unwrap_or_default()].concat();
        !lines.any(is_row) && !is_row(&last)
    }
}

fn delimiters(text: &[u8]) -> usize {
    text.iter().filter(|byte| DELIMITERS.contains(byte)).count()
}

/// Whether a part of a row has a field that is a board, in any spelling.
fn has_board(part: &[u8], shape: Shape) -> bool {
    let is_sound = |field: &&[u8]| Likeness::of(field, shape).is_sound();
    let mut delimiters = DELIMITERS.into_iter().filter(|delimiter| part.contains(delimiter));
    board_places(part, shape).next().is_some()
        || delimiters.any(|delimiter| Splitter::fields_of(part, delimiter).iter().any(is_sound))
}

/// Which fields are boards, if `line` has several. Quotes count for nothing, as one may be stray.
fn board_places(line: &[u8], shape: Shape) -> impl Iterator<Item = usize> {
    let is_board = move |field: &[u8]| {
        let cells = cell::bare(field);
        field.len() < line.len()
            && cells.len() >= long_run(shape)
            && cells.iter().all(|&byte| cell::is_cell(byte, shape) || byte == b' ')
            && !cells.starts_with(b"----")
    };
    let fields = line.split(|byte| DELIMITERS.contains(byte)).enumerate();
    fields.filter(move |(_, field)| is_board(field)).map(|(place, _)| place)
}
