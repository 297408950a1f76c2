//! Tells a puzzle with rules from other text, without parsing it: names before the cells, an f-puzzles
//! object, a link or a Solo game ID.

use std::borrow::Cow;
use std::ops::Range;

use super::marks::{bare, is_cell};
use crate::board::{Key, Shape, Variant, is_link, is_solo};
use crate::format::Flaw;
use crate::format::json::{Json, Kind, last_commas};
use crate::format::read::row::Value;

/// The longest list of names.
const LONGEST_NAMES: usize = 80;

/// The names that a text starts with, as in `x,anti-king:`, and what follows their colon.
#[inline]
pub(super) fn split_names(text: &[u8]) -> Option<(Result<Variant, Flaw>, &[u8])> {
    text.first().filter(|first| first.is_ascii_alphabetic())?;
    let colon = memchr::memchr(b':', &text[..text.len().min(LONGEST_NAMES)])?;
    let mut words = text[..colon].split(|byte| b",+".contains(byte));
    let is_name = |word: &[u8]| {
        word.trim_ascii().iter().all(|byte| byte.is_ascii_alphabetic() || b"-_".contains(byte))
    };
    let names = str::from_utf8(&text[..colon]).ok()?.parse::<Variant>();
    let is_meant = match names {
        Ok(names) => names != Variant::CLASSIC,
        Err(_) => words.clone().all(is_name) && words.any(Variant::may_be_word),
    };
    is_meant.then(|| (names.map_err(|error| Flaw::Rules(error.to_string())), &text[colon + 1..]))
}

/// The flaw of a grid whose line of names has less than all its cells, unless those are `known`.
pub(crate) fn names_apart(line: &[u8], known: Variant) -> Option<Flaw> {
    // Data sets call their inputs X.
    let (names, cells) = split_names(line.trim_ascii()).filter(|_| !line.starts_with(b"X:"))?;
    let is_apart = cells.iter().all(|&byte| is_cell(byte.into()) || b" |".contains(&byte))
        && !names.is_ok_and(|names| known.has(names));
    is_apart
        .then(|| Flaw::Rules("write the names of the rules and all the cells on one line".into()))
}

/// Whether a line of a table has an f-puzzles object in a field, as gridmill writes it.
pub(crate) fn has_object(line: &[u8]) -> bool {
    [r#""grid":[[{"#, r#"""grid"":[[{"#]
        .iter()
        .any(|it| memchr::memmem::find(line, it.as_bytes()).is_some())
}

/// The text of an object, a link or a game ID, each of which holds a whole puzzle.
pub(crate) fn whole_puzzle(value: Value<'_>) -> Option<Cow<'_, str>> {
    fn within(text: &[u8]) -> Option<&str> {
        let text = str::from_utf8(bare(text)).ok()?;
        let has_cells = || text.contains(r#""size""#) || text.matches('{').nth(4).is_some();
        let is_object = text.starts_with('{') && text.contains(r#""grid""#) && has_cells();
        (is_object || is_link(text) || is_solo(text)).then_some(text)
    }
    match value {
        // Any other object is passed on as it is spelled.
        Value::Json(object @ Json([b'{', ..])) if last_commas(object.0).next().is_some() => {
            within(&object.compact()).map(|text| text.to_owned().into())
        }
        Value::Text(text) | Value::Json(Json(text @ [b'{', ..])) => within(text).map(Cow::from),
        _ => within(&value.string()?).map(|text| text.to_owned().into()),
    }
}

/// Whether such a text is only the address of a puzzle that some server has.
pub(crate) fn is_short_link(text: &str) -> bool {
    is_link(text) && !["load=", "fpuz", "N4I"].iter().any(|sign| text.contains(sign))
}

/// Whether an object under this name is one puzzle, and no record of fields. A classic one without
/// that name reads as well either way.
pub(crate) fn is_fpuzzles(name: &[u8], object: Json<'_>) -> bool {
    if object.kind() != Kind::Object {
        return false;
    } else if is_fpuzzles_name(name) {
        // pandas saves a column as an object of numbered rows.
        return object.members().next().is_none_or(|(key, _)| !key.iter().all(u8::is_ascii_digit));
    }
    let has = |text: &[u8], part: &str| memchr::memmem::find(text, part.as_bytes()).is_some();
    let member = |wanted: &[u8]| Some(object.members().find(|(key, _)| **key == *wanted)?.1);
    let has_cells = |grid: &Json<'_>| {
        let first = grid
            .items()
            .next()
            .filter(|row| grid.kind() == Kind::Array && row.kind() == Kind::Array);
        first.and_then(|row| row.items().next()).is_some_and(|cell| cell.kind() == Kind::Object)
    };
    let Some(grid) =
        has(object.0, r#""grid""#).then(|| member(b"grid")).flatten().filter(has_cells)
    else {
        return false;
    };
    let has_size = member(b"size").is_some();
    let may_be_rule = |(key, value): (Cow<'_, [u8]>, Json<'_>)| match value.0 {
        b"false" | b"null" | b"[]" => false,
        _ if Key::is_name(&key) => true,
        b"true" => has_size,
        [b'[', rest @ ..] => {
            has_size && *key != *b"grid" && rest.trim_ascii_start().starts_with(b"{")
        }
        _ => *key == *b"ruleset",
    };
    has(grid.0, r#""region""#)
        || has(grid.0, Key::Pencilmarks.name())
        || object.members().any(may_be_rule)
        || has_size && !Shape::SIZES.contains(&grid.items().count())
}

pub(crate) fn is_fpuzzles_name(name: &[u8]) -> bool {
    name.rsplit(|&byte| byte == b'.')
        .next()
        .is_some_and(|last| last.eq_ignore_ascii_case(b"fpuzzles"))
}

/// The length of the puzzle with rules that a part of a line starts with.
fn ruled_length(text: &[u8]) -> Option<usize> {
    let word_length = |text: &[u8], ends: &[u8]| {
        text.iter().take_while(|byte| !byte.is_ascii_whitespace() && !ends.contains(byte)).count()
    };
    if let Some((_, rest)) = split_names(text) {
        // As in `Sudoku X: x:...`.
        split_names(rest.trim_ascii_start()).is_none().then_some(())?;
        // Data sets call their inputs X.
        let cells = if text.starts_with(b"X:") { rest } else { rest.trim_ascii_start() };
        let length = word_length(cells, b"\"',;|#");
        let are_cells =
            |cells: &[u8]| cells.iter().filter(|&&byte| is_cell(byte.into())).count() >= 16;
        let length = if are_cells(&cells[..length]) {
            length
        } else {
            cells.iter().take_while(|&&byte| is_cell(byte.into()) || b" |/".contains(&byte)).count()
        };
        let is_board = are_cells(&cells[..length])
            && cells.first().is_some_and(|first| !b"\"'[(".contains(first));
        return is_board.then(|| text.len() - cells.len() + length);
    }
    let mut length = word_length(text, b"\"';|<>)");
    match str::from_utf8(&text[..length]).ok()?.trim_end_matches(',') {
        id if is_solo(id) => {
            // A solution may follow a comma.
            let solution = id
                .rsplit_once(',')
                .filter(|(_, last)| last.len() >= 16 && last.bytes().all(|it| it.is_ascii_digit()));
            Some(solution.map_or(id, |(id, _)| id).len())
        }
        link if is_link(link) => {
            length = link.find(',').unwrap_or(link.len());
            // A browser shows each plus as a space.
            while let [b' ', rest @ ..] = &text[length..]
                && !text[..length].contains(&b'+')
                && text[length - 1] != b'='
                && !is_short_link(link)
                && let next = &rest[..word_length(rest, b"\"',;|#")]
                && next.iter().all(|byte| byte.is_ascii_alphanumeric() || b"/=".contains(byte))
                && !(next.len() >= 16
                    && next.iter().all(|byte| matches!(byte, b'1'..=b'9' | b'A'..=b'G')))
            {
                length += 1 + next.len();
            }
            Some(text[..length].trim_ascii_end().len())
        }
        _ => None,
    }
}

/// Where a line has its first puzzle with rules.
pub(crate) fn find_ruled(line: &[u8]) -> Option<Range<usize>> {
    if line.starts_with(b"{") && Json::whole(line).is_ok_and(|object| is_fpuzzles(b"", object)) {
        return Some(0..line.len());
    } else if memchr::memchr3(b':', b'I', b'#', line).is_none() {
        return None;
    }
    let starts_word = |&at: &usize| {
        line[at].is_ascii_alphanumeric() && (at == 0 || b" \t\"',;|(<".contains(&line[at - 1]))
    };
    let mut places = (0..line.len()).filter(starts_word).take(40);
    places.find_map(|at| Some(at..at + ruled_length(&line[at..])?))
}

/// The same for all of them.
pub(crate) fn each_ruled(line: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let from = |start: usize| find_ruled(&line[start..]).map(|at| start + at.start..start + at.end);
    std::iter::successors(from(0), move |last| from(last.end))
}
