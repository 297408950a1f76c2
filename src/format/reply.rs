//! A model's reply to a puzzle, as a file has it.

use serde::de::IgnoredAny;

use super::read::Symbols;
use crate::board::Grid;

#[derive(Clone, PartialEq, Debug)]
pub(crate) struct Reply {
    pub(crate) value: ReplyValue,
    /// Those that the file has in place of the usual digits.
    pub(crate) symbols: Option<Symbols>,
}

#[derive(Clone, PartialEq, Debug)]
pub(crate) enum ReplyValue {
    /// Cells that came as numbers, or in a column each.
    Board(Grid),
    Text(String),
    Json(String),
}

impl ReplyValue {
    pub(crate) fn missing() -> Self {
        Self::Text(String::new())
    }

    /// A field of a table, or a line. There a list is written out, as JSON or as Python prints it.
    pub(crate) fn written_out(text: &str) -> Self {
        let is_json = |json: &String| serde_json::from_str::<IgnoredAny>(json).is_ok();
        let list = text.starts_with('[').then(|| with_json_strings(text)).filter(is_json);
        list.map_or_else(|| Self::Text(text.into()), Self::Json)
    }
}

/// A Python list as JSON. NumPy prints the same, but without the commas.
fn with_json_strings(list: &str) -> String {
    let (mut json, mut rest) = (String::new(), list);
    while let Some((between, text)) = rest.split_once(['"', '\'']) {
        let quote = char::from(rest.as_bytes()[between.len()]);
        json += &signs_as_json(between, !json.is_empty());
        json.push('"');
        let mut signs = text.chars();
        while let Some(sign) = signs.next().filter(|&sign| sign != quote) {
            match (sign, (sign == '\\').then(|| signs.next()).flatten()) {
                (_, Some('\'')) => json.push('\''),
                (_, Some('x')) => json += "\\u00",
                (_, Some(escaped)) => json.extend(['\\', escaped]),
                ('"', None) => json += "\\\"",
                (_, None) => json.push(sign),
            }
        }
        json.push('"');
        rest = signs.as_str();
    }
    if json.is_empty() { list.into() } else { json + &signs_as_json(rest, false) }
}

/// What stands outside the strings. If it `is_between` two of them, it must hold a comma or a colon.
fn signs_as_json(signs: &str, is_between: bool) -> String {
    let signs = signs.replace("array(", "").replace("dtype=object)", "").replace("None", "null");
    let mut json = String::new();
    let mut follows_value = is_between;
    for word in signs.split_whitespace() {
        json.extend((follows_value && !word.starts_with([',', ':', ']', '}'])).then_some(','));
        json += word;
        follows_value = !word.ends_with([',', ':', '[', '{']);
    }
    json.extend((is_between && follows_value).then_some(','));
    json.replace(",,", ",").replace(",]", "]").replace(",}", "}")
}
