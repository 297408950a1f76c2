//! The marks of a board that is a list: of cells, or of rows.

use std::borrow::Cow;

use super::marks::{Mark, bare, marks_of_words, words_of};
use crate::board::Shape;
use crate::format::Flaw;
use crate::format::json::{Json, Kind};
use crate::format::read::row::Value;

/// The keys of an object that is a cell: for its digit, and for whether that is a clue.
const DIGIT_KEYS: [&str; 5] = ["value", "val", "digit", "number", "num"];
const CLUE_KEYS: [&str; 9] =
    ["given", "fixed", "clue", "locked", "readonly", "initial", "original", "prefilled", "preset"];

/// The most bytes in a row of the largest grid, when it is text.
const LONGEST_ROW: usize = 6 * Shape::MAX_SIZE;

pub(super) fn only_item(value: Value<'_>) -> Option<Value<'_>> {
    let Value::Json(list @ Json([b'[', ..])) = value else { return None };
    let mut items = list.items();
    items.next().filter(|_| items.next().is_none()).map(Value::of_json)
}

pub(super) fn of_json(list: &[u8]) -> Result<Vec<Mark>, Flaw> {
    // Where any cell says that it is a clue, the digits of the others are a player's.
    let says = |key: Json<'_>| is_among(&key.text(), &CLUE_KEYS);
    let marks_clues = list.contains(&b'{') && Json(list).pieces().any(says);
    let Some(mut placed) =
        Json(list).items().map(|it| Some((place(it)?, it))).collect::<Option<Vec<_>>>()
    else {
        return of_items(Json(list).items().map(Value::of_json), marks_clues);
    };
    placed.sort_by_key(|(place, _)| *place);
    // A list of the clues alone may happen to be as long as a smaller board.
    let (size, first) = (placed.len().isqrt(), placed.first().map_or(0, |((row, _), _)| *row));
    let is_in_place =
        |(at, (place, _)): (usize, &(_, _))| *place == (first + at / size, first + at % size);
    placed.iter().enumerate().all(is_in_place).then_some(()).ok_or(Flaw::NoPuzzle)?;
    of_items(placed.iter().map(|(_, cell)| Value::of_json(*cell)), marks_clues)
}

/// The row and the column of a cell that states them.
fn place(cell: Json<'_>) -> Option<(usize, usize)> {
    let number = |keys: &[&str]| {
        str::from_utf8(under(cell, keys)?.0).ok()?.parse::<u8>().ok().map(usize::from)
    };
    Some((number(&["row"])?, number(&["col", "column"])?))
}

fn under<'a>(object: Json<'a>, keys: &[&str]) -> Option<Json<'a>> {
    let (_, value) = object.members().find(|(key, _)| is_among(key, keys))?;
    Some(value).filter(|value| !matches!(value.kind(), Kind::Null | Kind::Object))
}

/// Columns that hold a cell or a row each.
pub(super) fn of_values<'a>(
    values: impl Iterator<Item = Value<'a>> + Clone,
) -> Result<Vec<Mark>, Flaw> {
    of_items(values, false)
}

fn of_items<'a>(
    items: impl Iterator<Item = Value<'a>> + Clone,
    marks_clues: bool,
) -> Result<Vec<Mark>, Flaw> {
    let cells = items.clone().map(|item| cell(item, marks_clues)).collect::<Result<Vec<_>, _>>();
    if !matches!(cells, Err(Flaw::NoPuzzle)) {
        return cells.and_then(|it| if it.len() < 12 { Err(Flaw::NoPuzzle) } else { Ok(it) });
    }
    let (mut marks, mut ends) = (Vec::new(), vec![0]);
    for row in items {
        match (row.string(), row) {
            (Some(text), _) if text.len() <= LONGEST_ROW => {
                marks_of_words(&words_of(&String::from_utf8_lossy(&text)), false, &mut marks);
            }
            (None, Value::Json(list @ Json([b'[', ..]))) => list.items().try_for_each(|item| {
                cell(Value::of_json(item), marks_clues).map(|mark| marks.push(mark))
            })?,
            _ => return Err(Flaw::NoPuzzle),
        }
        ends.push(marks.len());
    }
    // Pairs of coordinates are no rows, and nor are whole boards.
    let (rows, mut lengths) = (ends.len() - 1, ends.windows(2).map(|ends| ends[1] - ends[0]));
    let is_small = |mark: &Mark| mark.is_blank() || matches!(mark, Mark::Number(..5.0));
    let are_4x4_boards = marks.len() == 16 * rows && rows > 8 && marks.iter().all(is_small);
    if !(3..=Shape::MAX_SIZE + 1).contains(&rows)
        || (marks.len() / rows).abs_diff(rows) > 1
        || marks.len() < 12
        || are_4x4_boards
    {
        Err(Flaw::NoPuzzle)
    } else if marks.len() == rows * rows && lengths.any(|length| length != rows) {
        Err(Flaw::Grouping(marks.len()))
    } else {
        Ok(marks)
    }
}

fn cell(value: Value<'_>, marks_clues: bool) -> Result<Mark, Flaw> {
    let text = |text: &[u8]| Mark::of_word(str::from_utf8(bare(text)).ok()?);
    let mark = match value {
        Value::Null => Some(Mark::Empty),
        Value::Text(word) => text(word),
        Value::Numbers(..) => None,
        Value::Json(json) => match json.kind() {
            Kind::Number => {
                str::from_utf8(json.0).ok().and_then(|it| it.parse().ok()).map(Mark::of_number)
            }
            Kind::String => text(&json.text()),
            Kind::Object => return cell_object(json, marks_clues),
            _ => None,
        },
    };
    mark.ok_or(Flaw::NoPuzzle)
}

fn cell_object(object: Json<'_>, marks_clues: bool) -> Result<Mark, Flaw> {
    let under = |keys: &[&str]| under(object, keys);
    let says = |keys: &[&str]| under(keys).is_some_and(|it| matches!(it.0, b"true" | b"1"));
    let is_clue = says(&CLUE_KEYS) || !marks_clues && !says(&["editable"]);
    match under(&DIGIT_KEYS) {
        _ if is_record(object) => Err(Flaw::NoPuzzle),
        _ if under(&["region"]).is_some() => Err(Flaw::Variant("region".into())),
        Some(digit) if is_clue => cell(Value::of_json(digit), false),
        _ => Ok(Mark::Empty),
    }
}

/// A cell has few members, and none that could be a board or a row of one.
fn is_record(object: Json<'_>) -> bool {
    let is_large = |(key, value): (Cow<'_, [u8]>, Json<'_>)| match value.kind() {
        Kind::String => key.last().is_some_and(u8::is_ascii_digit),
        Kind::Array => value.items().nth(9).is_some() || value.0[1..].contains(&b'['),
        Kind::Object => value.0.len() > 200,
        _ => false,
    };
    let is_text = |piece: Json<'_>| piece.kind() == Kind::String && piece.0.len() > 16;
    object.members().nth(15).is_some()
        || object.members().any(is_large)
        || object.pieces().any(is_text)
}

/// `isGiven` and `is_given` are `given`.
fn is_among(key: &[u8], keys: &[&str]) -> bool {
    let key = key.strip_prefix(b"is").unwrap_or(key).iter().filter(|&&byte| byte != b'_');
    keys.iter().any(|known| key.clone().map(u8::to_ascii_lowercase).eq(known.bytes()))
}
