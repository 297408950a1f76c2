//! A JSON value as a row: the members of an object, the items of a list, or a board by itself.
//!
//! Most records of a file have the same keys, written the same way. So the text around the values of
//! the first, its *frame*, is compared with each later one's, which spares parsing the keys:
//!
//! ```text
//! {"id": 7, "puzzle": "53..7…", "meta": {"rating": 1.2}}
//! {"id": _, "puzzle": _, "meta": {"rating": _}}
//! ```

use crate::format::Flaw;
use crate::format::json::{self, Json, Kind};
use crate::format::read::board::{is_fpuzzles, is_fpuzzles_name};
use crate::format::read::row::{Names, Row, Value, flatten};

#[derive(Clone, Default)]
pub(crate) struct JsonRows {
    pub(super) names: Names,
    slots: Vec<Slot>,
    /// The text after the last value.
    closing: Vec<u8>,
}

#[derive(Clone)]
struct Slot {
    before: Vec<u8>,
    /// If the value was a list of single digits, perhaps in rows: its text, where the digits are in
    /// that, and how many a row has.
    digits: Option<(Vec<u8>, Vec<usize>, u8)>,
}

impl JsonRows {
    pub(crate) fn like(model: Json<'_>) -> Self {
        let (leaves, mut end, mut slots) = (leaves(model), 0, Vec::new());
        for (_, Json(value)) in &leaves {
            let start = value.as_ptr().addr() - model.0.as_ptr().addr();
            slots.push(Slot { before: model.0[end..start].into(), digits: digit_places(value) });
            end = start + value.len();
        }
        // The kind of a value that is no object decides how it is taken apart.
        slots.retain(|slot| {
            model.kind() == Kind::Object
                || leaves.len() == 1 && (slot.digits.is_some() || model.kind() == Kind::String)
        });
        Self {
            names: leaves.into_iter().map(|(name, _)| name).collect(),
            slots,
            closing: model.0[end..].into(),
        }
    }

    #[inline]
    pub(super) fn read_line(&self, line: &[u8], row: &mut Row) {
        if self.read_framed(line, row) == Some(line.len()) {
            return;
        }
        match Json::whole(line) {
            Ok(value) => self.read(value, row),
            Err(error) => {
                row.begin(row.line);
                row.flaw = Some(
                    Flaw::Json(format!("{} at column {}", json::reason(&error), error.column()))
                        .into(),
                );
            }
        }
    }

    pub(crate) fn read(&self, value: Json<'_>, row: &mut Row) {
        let leaves = leaves(value);
        row.take_names(&self.names);
        row.refill(row.line, leaves.iter().map(|(name, leaf)| (&name[..], Value::of_json(*leaf))));
    }

    /// Fills an empty `row` from the value that `text` starts with, if that has the frame, and gives
    /// its length.
    #[inline]
    pub(crate) fn read_framed(&self, text: &[u8], row: &mut Row) -> Option<usize> {
        let mut rest = text;
        for Slot { before, digits } in Some(&self.slots).filter(|slots| !slots.is_empty())? {
            rest = after(before, rest)?;
            if let [b'"', inner @ ..] = rest
                && let Some(length) = json::plain_length(inner)
            {
                row.push(Value::Text(&inner[..length]));
                rest = &inner[length + 1..];
                continue;
            }
            let length = match (rest, digits) {
                (_, Some((model, places, width))) if has_digits_like(rest, model) => {
                    row.push_numbers(places.iter().map(|&at| rest[at] - b'0'), *width);
                    model.len()
                }
                // The members of an object would be values of their own.
                ([b'{', ..], _) if !is_fpuzzles_name(&self.names[row.len()]) => return None,
                ([b' ' | b'\t' | b'\r' | b'\n', ..], _) => return None,
                _ if before.is_empty() => return None,
                _ => Json::first(rest)
                    .ok()
                    .inspect(|value| row.push(Value::of_json(*value)))?
                    .0
                    .len(),
            };
            rest = &rest[length..];
        }
        row.take_names(&self.names);
        Some(text.len() - after(&self.closing, rest)?.len())
    }
}

/// A list is the values of a row if it has a board among its items. Otherwise it may be one board.
fn leaves(value: Json<'_>) -> Vec<(Vec<u8>, Json<'_>)> {
    let is_long = |item: Json<'_>| match item.kind() {
        Kind::String => {
            item.0.len() > 35
                && item.0.iter().filter(|it| it.is_ascii_whitespace()).count() * 4 < item.0.len()
                || item.0.len() > 160
        }
        Kind::Array => {
            item.items().nth(30).is_some() || item.items().any(|it| it.kind() == Kind::Array)
        }
        _ => false,
    };
    let is_row = value.kind() == Kind::Array
        && (value.items().nth(2).is_none()
            || value.items().nth(8).is_none()
                && value.items().any(|it| it.kind() == Kind::String && it.0.len() == 18)
            || value.items().any(is_long));
    let mut leaves = Vec::new();
    match is_row && value.items().next().is_some() {
        true => value.items().for_each(|item| flatten(Vec::new(), item, is_fpuzzles, &mut leaves)),
        false => flatten(Vec::new(), value, is_fpuzzles, &mut leaves),
    }
    leaves
}

/// `memcmp` is very slow on the dangling pointer of an empty vector, on some processors.
#[inline(always)]
pub(super) fn after<'a>(prefix: &[u8], text: &'a [u8]) -> Option<&'a [u8]> {
    if prefix.is_empty() { Some(text) } else { text.strip_prefix(prefix) }
}

#[inline]
fn has_digits_like(text: &[u8], model: &[u8]) -> bool {
    let agree =
        |(own, model): (&u8, &u8)| (own == model) | (own.is_ascii_digit() & model.is_ascii_digit());
    text.len() >= model.len() && text.iter().zip(model).fold(true, |all, pair| all & agree(pair))
}

fn digit_places(list: &[u8]) -> Option<(Vec<u8>, Vec<usize>, u8)> {
    let is_digit = |item: Json<'_>| matches!(item.0, [b'0'..=b'9']);
    let (value, first) = (Json(list), Json(list).items().next().filter(|_| list[0] == b'[')?);
    let width = u8::try_from(first.items().count()).ok()?;
    let is_row = |row: Json<'_>| {
        row.kind() == Kind::Array
            && row.items().count() == usize::from(width)
            && row.items().all(is_digit)
    };
    (width == 0 || value.items().count() == usize::from(width)).then_some(())?;
    let places = (0..list.len()).filter(|&at| list[at].is_ascii_digit()).collect();
    value
        .items()
        .all(|item| if width == 0 { is_digit(item) } else { is_row(item) })
        .then(|| (list.into(), places, width))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    fn value() -> impl Strategy<Value = &'static str> {
        prop::sample::select(
            &[
                "1",
                "-2.5",
                "01",
                "null",
                "NaN",
                "\"a\"",
                "\"a\\n\"",
                "\"a\tb\"",
                "\"",
                "[]",
                "{}",
                "{\"a\":1}",
                " 1",
                "",
                "[1,2,3]",
                "[4,0,6]",
                "[1,22]",
                "[1, 2]",
                "[[1,2],[3,4]]",
                "[[0,9],[9,0]]",
                "[[1],[2,3,4]]",
                "[1,,3]",
            ][..],
        )
    }

    proptest! {
        #![proptest_config(Config { cases: 3000, rng_seed: RngSeed::Fixed(81), failure_persistence: None, ..Config::default() })]

        #[test]
        fn a_frame_changes_no_row(model in [value(), value()], other in [value(), value()], is_alone: bool) {
            let line = |[a, b]: [&str; 2]| if is_alone { a.into() } else { format!("{{\"a\": {a},\"m\":{{\"b\":{b}}}}}") };
            let (model, other) = (line(model), line(other));
            let Ok(model) = Json::whole(model.as_bytes()) else { return Ok(()) };
            let [framed, parsed] = [JsonRows::like(model), JsonRows::default()].map(|rows| {
                let mut row = Row::default();
                rows.read_line(other.as_bytes(), &mut row);
                let values: Vec<_> = row.values().map(|value| (value.string().is_some(), value.text().into_owned())).collect();
                row.flaw.is_none().then(|| (row.names.clone(), values))
            });
            prop_assert_eq!(framed, parsed);
        }
    }
}
