//! The board in one JSON value: a string, an array of cells, or an array of rows.

use std::borrow::Cow;

use super::digit_array::digit_array;
use super::tree::{Kind, Value};
use crate::board::{Board, ParseBoardError};
use crate::format::read::bytes::to_utf8;
use crate::format::read::field::{self, LONG_RUN, Likeness};
use crate::format::read::options::Options;
use crate::format::read::symbols;
use crate::format::{Flaw, Puzzle};

/// The longest row that an array of rows may have.
const MAX_ROW: usize = 25;

/// What a cell becomes if its number is no digit. No board has this mark.
const NO_DIGIT: char = '#';

pub(in crate::format::read) fn likeness(value: Value<'_>, options: &Options) -> Likeness {
    examine(value, options, &mut None)
}

/// The board of `value`, if that is written plainly.
pub(in crate::format::read) fn plain(value: Value<'_>, options: &Options) -> Option<Board> {
    let mut board = None;
    examine(value, options, &mut board);
    board
}

/// How much `value` resembles a puzzle. `plain` becomes its board, if that is written plainly.
#[inline(always)]
pub(super) fn examine(value: Value<'_>, options: &Options, plain: &mut Option<Board>) -> Likeness {
    let raw = value.raw();
    *plain = None;
    match value.kind() {
        // Only a number in scientific notation is this short and yet was a puzzle.
        _ if raw.len() < LONG_RUN && !field::may_be_scientific(raw) => return Likeness::Other,
        _ if options.symbols.is_some() => {}
        Kind::String => *plain = field::plain_board(&raw[1..raw.len() - 1]),
        Kind::Array => *plain = digit_array(raw).or_else(|| plain_array(value)),
        _ => {}
    }
    plain.as_ref().map_or_else(|| examine_closely(value, options), Likeness::of_board)
}

fn examine_closely(value: Value<'_>, options: &Options) -> Likeness {
    match text(value, options) {
        Ok(text) => Likeness::of(&text),
        Err(Flaw::Missing | Flaw::NoPuzzle) => Likeness::Other,
        Err(_) => Likeness::DamagedPuzzle,
    }
}

/// 81 digits or nulls, in one array or in nine of nine.
fn plain_array(array: Value<'_>) -> Option<Board> {
    let mut cells = [0; 81];
    let fill = |cells: &mut [u8], values: Value<'_>| {
        let mut values = values.children();
        for cell in cells {
            *cell = match values.next()?.raw() {
                &[digit] => digit,
                b"null" => b'.',
                _ => return None,
            };
        }
        values.next().is_none().then_some(())
    };
    if array.children().next()?.kind() == Kind::Array {
        let mut rows = array.children();
        cells.chunks_mut(9).try_for_each(|cells| fill(cells, rows.next()?))?;
        rows.next().is_none().then_some(())?;
    } else {
        fill(&mut cells, array)?;
    }
    field::plain_board(&cells)
}

pub(super) fn puzzle(value: Value<'_>, options: &Options) -> Puzzle {
    match text(value, options).map(|text| field::puzzle(&text, options.pencilmarks)) {
        Ok(Puzzle::Invalid(flaw)) => naming_the_number(*flaw, value).into(),
        puzzle => puzzle.unwrap_or_else(Puzzle::from),
    }
}

/// A flaw of the board in `value`, with the number that [`NO_DIGIT`] stands for.
fn naming_the_number(flaw: Flaw, value: Value<'_>) -> Flaw {
    let Flaw::Cells(ParseBoardError::Character { location, found: NO_DIGIT }) = flaw else {
        return flaw;
    };
    match value.descendants().filter(|cell| !cell.is_container()).nth(location.index()) {
        Some(cell) if cell.kind() == Kind::Number => {
            Flaw::NoDigit { location, number: to_utf8(cell.raw()).chars().take(30).collect() }
        }
        _ => flaw,
    }
}

pub(super) fn solution(value: Value<'_>, options: &Options) -> Result<Board, Flaw> {
    match (text(value, options), value.children().count()) {
        (Err(Flaw::NoPuzzle), count @ 2..) if value.kind() == Kind::Array => {
            Err(Flaw::SeveralSolutions(count))
        }
        (text, _) => field::board(&text?).map_err(|flaw| naming_the_number(flaw, value)),
    }
}

/// The text of a value that may be a board. A list of one board is that board.
fn text<'a>(value: Value<'a>, options: &Options) -> Result<Cow<'a, [u8]>, Flaw> {
    match value.kind() {
        Kind::Null => Err(Flaw::Missing),
        Kind::String | Kind::EscapedString if options.symbols.is_none() => Ok(value.text()),
        Kind::String | Kind::EscapedString => {
            Ok(options.respell(&value.text()).into_owned().into())
        }
        // Whatever wrote it as a number has rounded it, or dropped its leading zeros.
        Kind::Number => Err(number(value)
            .filter(|number| (1e40..1e81).contains(number))
            .map_or(Flaw::NoPuzzle, |number| Flaw::Scientific(format!("{number:.5E}")))),
        Kind::Array => match (value.children().next(), value.children().nth(1)) {
            (None, _) => Err(Flaw::Missing),
            (Some(only), None) => text(only, options),
            _ if options.symbols.is_none() && has_digits_from_two(value) => {
                Err(Flaw::DigitsFromTwo)
            }
            _ => cells(value, options).map(|cells| cells.into_bytes().into()).ok_or(Flaw::NoPuzzle),
        },
        _ => Err(Flaw::NoPuzzle),
    }
}

fn number(value: Value<'_>) -> Option<f64> {
    str::from_utf8(value.raw()).ok().filter(|_| value.kind() == Kind::Number)?.parse().ok()
}

/// Whether an array has the tokens that some models train on: 1 for a blank, and 2 to 10.
fn has_digits_from_two(array: Value<'_>) -> bool {
    let tokens = || array.descendants().filter(|value| !value.is_container()).map(Value::raw);
    tokens().all(|token| matches!(token, [b'1'..=b'9'] | b"10"))
        && tokens().count() == 81
        && tokens().filter(|token| token == b"1").count() > 18
        && tokens().any(|token| token == b"10")
}

/// The cells of an array of cells, or of rows, which are set apart so that a short one is noticed.
/// `None` for an array that is something else, or far too small.
pub(super) fn cells(array: Value<'_>, options: &Options) -> Option<String> {
    let cell = |value: Value<'_>| cell(value, options);
    let row = |value: Value<'_>| match value.string() {
        Some(text) if text.len() <= MAX_ROW => {
            Some(to_utf8(&options.respell(&text)).replace([' ', '|'], ""))
        }
        None if value.kind() == Kind::Array && value.children().nth(MAX_ROW).is_none() => {
            value.children().map(cell).collect()
        }
        _ => None,
    };
    let flat: Option<String> = array.children().map(cell).collect();
    let rows = || Some(array.children().map(row).collect::<Option<Vec<String>>>()?.join(" "));
    flat.or_else(rows).filter(|text| text.len() >= LONG_RUN)
}

fn cell(value: Value<'_>, options: &Options) -> Option<char> {
    match value.kind() {
        Kind::Null => Some('.'),
        Kind::Number => {
            let whole = number(value).filter(|number| number.fract() == 0.0);
            let cell = whole.and_then(|number| match (&options.symbols, number as i64) {
                (Some(symbols), number) => symbols.digit_of_number(number).map(symbols::usual),
                (None, -1) => Some('.'),
                (None, number) => char::from_digit(number.try_into().ok()?, 10),
            });
            Some(cell.unwrap_or(NO_DIGIT))
        }
        _ => {
            let text = value.string().filter(|text| text.len() <= 4)?;
            let text = options.respell(&text);
            let text = to_utf8(&text);
            (text.chars().count() <= 1).then(|| text.trim().chars().next().unwrap_or('.'))
        }
    }
}
