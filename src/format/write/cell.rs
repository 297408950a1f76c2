//! The values that a task gives and an encoder takes.

use std::borrow::Cow;
use std::io::Write;

use crate::board::{Candidates, Grid};
use crate::format::{FieldValue, is_unusual};
use crate::logic::Rating;

/// One value of a row.
pub(crate) enum Cell<'a> {
    Empty,
    Integer(u64),
    /// Written as a number, even if that is only a lower bound.
    Rating(Rating),
    /// A number in decimal digits, which may be more than a float holds.
    Decimal(String),
    Board(&'a Grid),
    /// One with unusual boxes, in a table that has no column for those.
    BoardWithBoxes(&'a Grid),
    Pencilmarks(&'a Candidates),
    Text(Cow<'a, str>),
    /// A list of names.
    Words(Vec<&'static str>),
    /// A JSON value on one line.
    Json(Cow<'a, str>),
    /// Text that is not UTF-8.
    Bytes(&'a [u8]),
}

/// What the cells of a column are, unless they are empty.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum ColumnType {
    Integer,
    /// The JSON values `true` and `false`.
    Boolean,
    /// Ratings, or decimals.
    Float,
    /// Boards, or pencilmarks.
    Board,
    Text,
    Words,
    Json,
    /// A field of the input: text or JSON, as each record has it.
    Carried,
}

impl<'a> From<FieldValue<'a>> for Cell<'a> {
    fn from(value: FieldValue<'a>) -> Self {
        match value {
            FieldValue::Null => Self::Empty,
            FieldValue::Text(text) => Self::Text(text.into()),
            FieldValue::Json(json) => Self::Json(json.into()),
            FieldValue::Bytes(bytes) => Self::Bytes(bytes),
        }
    }
}

/// Nine signs for each cell.
pub(super) fn append_marks(candidates: &Candidates, out: &mut Vec<u8>) {
    let marks =
        |mask: u16| (0..9).map(move |bit| if mask >> bit & 1 == 1 { b'1' + bit } else { b'.' });
    out.extend(candidates.0.into_iter().flat_map(marks));
}

/// Most numbers of a row are counts below 100. Their short way saves a twelfth of an easy job to CSV.
#[inline(always)]
pub(super) fn append_integer(number: u64, out: &mut Vec<u8>) {
    match number as u8 {
        _ if number >= 100 => out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes()),
        digit @ ..10 => out.push(b'0' + digit),
        small => out.extend_from_slice(&[b'0' + small / 10, b'0' + small % 10]),
    }
}

/// Appends a board's cells, after its boxes if those are unusual, as in `3x2:`. A variant has its
/// names before that, or else is a link.
#[inline(always)]
pub(super) fn append_line(board: &Grid, out: &mut Vec<u8>) {
    if board.has_rules() || is_unusual(board.shape()) {
        append_prefixed(board, out)
    } else {
        board.write_line(out)
    }
}

#[cold]
pub(super) fn append_prefixed(puzzle: &Grid, out: &mut Vec<u8>) {
    if puzzle.has_rules() {
        return write!(out, "{puzzle}").expect("a Vec takes any write");
    }
    out.extend_from_slice(format!("{}:", puzzle.shape()).as_bytes());
    puzzle.write_line(out);
}

/// The main result of a row, for the formats that have no columns.
pub(crate) enum Plain<'a> {
    /// A board, a word, or a board and then a word.
    Answer(Option<&'a Grid>, Option<Cow<'a, str>>),
    /// A puzzle, and its solution for a format that has room for it.
    Pair(&'a Grid, &'a Grid),
    /// Words about a puzzle, which a format with room for it draws first.
    Remark(Option<&'a Grid>, Cow<'a, str>),
    /// Whole lines, to be written as they are.
    Text(Cow<'a, [u8]>),
    /// Text with boards in it, and then an empty line.
    Prose(Vec<Passage>),
}

/// Some lines of prose, without the last line end.
pub(crate) enum Passage {
    Board(Grid),
    /// A board that people must be able to read, so it is drawn in rows in any format.
    Drawing(Grid),
    Text(String),
}

impl<'a> Plain<'a> {
    /// The board, or else the word that stands in its place.
    #[inline]
    pub(crate) fn board_or(board: Option<&'a Grid>, word: &'a str) -> Self {
        Self::Answer(board, board.is_none().then_some(word.into()))
    }

    /// As the format `lines` writes it.
    #[inline(always)]
    pub(super) fn append_line(self, out: &mut Vec<u8>) {
        match self {
            Self::Answer(board, word) => {
                if let Some(board) = board {
                    append_line(board, out);
                }
                if let Some(word) = word {
                    out.extend(board.map(|_| b' '));
                    out.extend_from_slice(word.as_bytes());
                }
            }
            Self::Pair(puzzle, solution) => {
                append_line(puzzle, out);
                out.push(b' ');
                append_line(solution, out);
            }
            Self::Remark(_, words) => out.extend_from_slice(words.as_bytes()),
            Self::Text(lines) => return out.extend_from_slice(&lines),
            Self::Prose(passages) => {
                return Passage::append_all(&passages, append_line, out);
            }
        }
        out.push(b'\n');
    }
}

impl Passage {
    pub(super) fn append_all(passages: &[Self], draw: fn(&Grid, &mut Vec<u8>), out: &mut Vec<u8>) {
        for passage in passages {
            match passage {
                Self::Board(board) => draw(board, out),
                Self::Drawing(board) => {
                    let start = out.len();
                    draw(board, out);
                    if !out[start..].contains(&b'\n') {
                        out.push(b'\n');
                        board.write_grid(out);
                    }
                }
                Self::Text(text) => out.extend_from_slice(text.as_bytes()),
            }
            out.push(b'\n');
        }
        out.push(b'\n');
    }
}
