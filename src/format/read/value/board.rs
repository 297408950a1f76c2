//! The board in one JSON value: a string, an array of cells, or an array of rows.

use std::borrow::Cow;

use super::digit_array::digit_array;
use super::tree::{Kind, Value};
use crate::board::{Grid, Shape, symbol};
use crate::format::read::bytes::to_utf8;
use crate::format::read::cell::{self, is_large, long_run};
use crate::format::read::field::{self, Likeness};
use crate::format::read::options::Options;

use crate::format::{Flaw, Puzzle};

pub(in crate::format::read) fn likeness(value: Value<'_>, options: &Options) -> Likeness {
    examine(value, options, &mut None)
}

/// The board of `value`, if that is written plainly.
pub(in crate::format::read) fn plain(value: Value<'_>, options: &Options) -> Option<Grid> {
    let mut board = None;
    examine(value, options, &mut board);
    board
}

/// How much `value` resembles a puzzle. `plain` becomes its board, if that is written plainly.
#[inline(always)]
pub(super) fn examine(value: Value<'_>, options: &Options, plain: &mut Option<Grid>) -> Likeness {
    let (raw, shape) = (value.raw(), options.shape);
    *plain = None;
    match value.kind() {
        // Only a number in scientific notation is this short and yet was a puzzle.
        _ if raw.len() < long_run(shape) && !field::may_be_scientific(raw) => {
            return Likeness::Other;
        }
        _ if options.symbols.is_some() => {}
        Kind::String if raw.len() == shape.cell_count() + 2 => {
            let unquoted = &raw[1..raw.len() - 1];
            if !field::read_plain(unquoted, plain.insert(Grid::empty(shape))) {
                *plain = None;
            }
        }
        Kind::Array => *plain = digit_array(raw, shape).or_else(|| plain_array(value, shape)),
        _ => {}
    }
    plain.as_ref().map_or_else(|| examine_closely(value, options), Likeness::of_grid)
}

fn examine_closely(value: Value<'_>, options: &Options) -> Likeness {
    match text(value, options) {
        Ok(text) => Likeness::of(&text, options.shape),
        Err(Flaw::Missing | Flaw::NoPuzzle) => Likeness::Other,
        Err(_) => Likeness::DamagedPuzzle,
    }
}

/// A digit or a null for each cell, in one array or in one for each row.
fn plain_array(array: Value<'_>, shape: Shape) -> Option<Grid> {
    let cells = &mut [0; Shape::MAX_SIZE * Shape::MAX_SIZE][..shape.cell_count()];
    let fill = |cells: &mut [u8], values: Value<'_>| {
        let mut values = values.children();
        for cell in cells {
            *cell = match values.next()?.raw() {
                &[digit] => digit,
                b"null" => b'.',
                &[tens @ b'1'..=b'2', ones @ b'0'..=b'9'] => {
                    symbol((tens - b'0') * 10 + ones - b'0')
                }
                _ => return None,
            };
        }
        values.next().is_none().then_some(())
    };
    if array.children().next()?.kind() == Kind::Array {
        let mut rows = array.children();
        cells.chunks_mut(shape.size()).try_for_each(|cells| fill(cells, rows.next()?))?;
        rows.next().is_none().then_some(())?;
    } else {
        fill(cells, array)?;
    }
    field::plain_grid(cells, shape)
}

pub(super) fn puzzle(value: Value<'_>, options: &Options) -> Puzzle {
    match text(value, options).map(|text| field::puzzle(&text, options.shape, options.pencilmarks))
    {
        Ok(Puzzle::Invalid(flaw)) => naming_the_number(*flaw, value).into(),
        puzzle => puzzle.unwrap_or_else(Puzzle::from),
    }
}

/// A flaw of the board in `value`, with the number that [`cell::NO_DIGIT`] stands for.
fn naming_the_number(flaw: Flaw, value: Value<'_>) -> Flaw {
    let place = match flaw {
        Flaw::Character { cell, found } if cell::NO_DIGIT.contains(found) => cell,
        _ => return flaw,
    };
    match value.descendants().filter(|cell| !cell.is_container()).nth(place.index) {
        Some(cell) if cell.kind() == Kind::Number => {
            Flaw::NoDigit { cell: place, number: to_utf8(cell.raw()).chars().take(30).collect() }
        }
        _ => flaw,
    }
}

pub(super) fn solution(value: Value<'_>, options: &Options) -> Result<Grid, Flaw> {
    match (text(value, options), value.children().count()) {
        (Err(Flaw::NoPuzzle), count @ 2..) if value.kind() == Kind::Array => {
            Err(Flaw::SeveralSolutions(count))
        }
        (text, _) => {
            field::grid(&text?, options.shape).map_err(|flaw| naming_the_number(flaw, value))
        }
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
        // An integer can hold all 16 digits, unless some are leading zeros.
        Kind::Number
            if options.shape.size() == 4 && is_long_integer(value.raw(), options.shape) =>
        {
            Ok(options.respell(value.raw()))
        }
        // Whatever wrote it as a number has rounded it, or dropped its leading zeros.
        Kind::Number => Err(number(value)
            .filter(|number| (1e40..1e81).contains(number))
            .map_or(Flaw::NoPuzzle, |number| Flaw::Scientific(format!("{number:.5E}")))),
        Kind::Array => match (value.children().next(), value.children().nth(1)) {
            (None, _) => Err(Flaw::Missing),
            (Some(only), None) => text(only, options),
            _ if options.symbols.is_none()
                && options.shape == Shape::CLASSIC
                && has_digits_from_two(value) =>
            {
                Err(Flaw::DigitsFromTwo)
            }
            _ => cells(value, options).map(|cells| cells.into_bytes().into()).ok_or(Flaw::NoPuzzle),
        },
        _ => Err(Flaw::NoPuzzle),
    }
}

fn is_long_integer(text: &[u8], shape: Shape) -> bool {
    (long_run(shape)..=shape.cell_count()).contains(&text.len())
        && text.iter().all(u8::is_ascii_digit)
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
    let (shape, cell) = (options.shape, |value: Value<'_>| cell(value, options));
    // A row may be spaced out, or be that of another size, but is shorter than a whole grid.
    let longest = if is_large(shape) { 4 * shape.size() } else { 25.min(shape.cell_count() - 1) };
    let row = |value: Value<'_>| match value.string() {
        Some(text) if text.len() <= longest => {
            let text = options.respell(&text);
            Some(cell::with_narrow_cells(&to_utf8(&text), shape).replace([' ', '|'], ""))
        }
        None if value.kind() == Kind::Array && value.children().nth(longest).is_none() => {
            value.children().map(cell).collect()
        }
        _ => None,
    };
    let flat: Option<String> = array.children().map(cell).collect();
    let rows = || Some(array.children().map(row).collect::<Option<Vec<String>>>()?.join(" "));
    // The size of a smaller grid is named in its flaw.
    let is_grid = |text: &str| Shape::of_cell_count(text.replace(' ', "").len()).is_some();
    flat.or_else(rows).filter(|text| text.len() >= long_run(shape) || is_grid(text))
}

fn cell(value: Value<'_>, options: &Options) -> Option<char> {
    match value.kind() {
        Kind::Null => Some('.'),
        Kind::Number => {
            let whole = number(value).filter(|number| number.fract() == 0.0);
            let cell = whole.and_then(|number| match (&options.symbols, number as i64) {
                (Some(symbols), number) => symbols.digit_of_number(number).map(symbol),
                (None, -1) => Some(b'.'),
                (None, 0) => Some(b'0'),
                (None, number) => (1..=options.shape.size().max(9) as i64)
                    .contains(&number)
                    .then(|| symbol(number as u8)),
            });
            cell.map(char::from).or(cell::NO_DIGIT.chars().next())
        }
        _ => {
            let text = value.string().filter(|text| text.len() <= 4)?;
            let text = options.respell(&text);
            let is_wide = is_large(options.shape) && text.len() == 2;
            let text =
                to_utf8(if is_wide { cell::part_of_board(&text, options.shape) } else { &text });
            (text.chars().count() <= 1).then(|| text.trim().chars().next().unwrap_or('.'))
        }
    }
}
