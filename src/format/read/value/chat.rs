//! Conversations with a language model: lists of turns such as `{"role": "user", "content": "…"}`.

use super::tree::{Kind, Value};
use crate::format::read::options::Options;
use crate::format::read::prose::Prose;

/// The value under one of `keys`, as it is written.
fn member<'a>(turn: Value<'a>, keys: &[&str]) -> Option<&'a [u8]> {
    let is_wanted = |key: Value<'_>| keys.iter().any(|wanted| *key.text() == *wanted.as_bytes());
    turn.members().find(|(key, _)| is_wanted(*key)).map(|(_, value)| value.raw())
}

fn speaker(turn: Value<'_>) -> Option<&[u8]> {
    member(turn, &["role", "from"])
}

pub(in crate::format::read) fn is_users_turn(turn: Value<'_>) -> bool {
    matches!(speaker(turn), Some(b"\"user\"" | b"\"human\""))
}

fn is_systems_turn(turn: Value<'_>) -> bool {
    matches!(speaker(turn), Some(b"\"system\"" | b"\"developer\""))
}

pub(in crate::format::read) fn is_chat(value: Value<'_>) -> bool {
    let has_text = |turn| member(turn, &["content", "value", "parts", "text"]).is_some();
    value.kind() == Kind::Array
        && value.children().all(|turn| speaker(turn).is_some())
        && value.children().any(|turn| is_users_turn(turn) && has_text(turn))
}

/// The boards that a string or a chat speaks of.
pub(super) fn prose(value: Value<'_>, options: &Options) -> Prose {
    let of = |value: Value<'_>| {
        let strings = [value].into_iter().chain(value.descendants()).filter_map(Value::string);
        Prose::of(
            &options.respell(&strings.collect::<Vec<_>>().join(&b"\nand\n"[..])),
            options.shape,
        )
    };
    if !is_chat(value) {
        return if value.is_container() { Prose::default() } else { of(value) };
    }
    // A system prompt's boards are examples, and a reply's unfinished boards are its working.
    let mut prose = Prose::default();
    for turn in value.children() {
        if is_users_turn(turn) {
            prose.add_question(of(turn));
        } else if !is_systems_turn(turn) {
            prose.add_reply(of(turn));
        }
    }
    prose
}
