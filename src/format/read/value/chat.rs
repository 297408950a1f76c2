//! Conversations with a language model: lists of turns such as `{"role": "user", "content": "…"}`.

use super::tree::{Kind, Value};
use crate::format::read::options::Options;
use crate::format::read::prose::Prose;

/// Who speaks in a turn.
fn speaker(turn: Value<'_>) -> Option<&[u8]> {
    let member = |keys: &[&[u8]]| turn.members().find(|(key, _)| keys.contains(&key.raw()));
    member(&[b"\"content\"", b"\"value\"", b"\"parts\"", b"\"text\""])?;
    Some(member(&[b"\"role\"", b"\"from\""])?.1.raw())
}

pub(in crate::format::read) fn is_turn(value: Value<'_>) -> bool {
    const SPEAKERS: [&[u8]; 2] = [b"\"user\"", b"\"human\""];
    speaker(value).is_some_and(|name| SPEAKERS.contains(&name))
}

pub(in crate::format::read) fn is_chat(value: Value<'_>) -> bool {
    value.kind() == Kind::Array
        && value.children().next().is_some()
        && value.children().all(|turn| speaker(turn).is_some())
}

/// The boards that a string or a chat speaks of.
pub(super) fn prose(value: Value<'_>, options: &Options) -> Prose {
    let of = |value: Value<'_>| {
        let strings = [value].into_iter().chain(value.descendants()).filter_map(Value::string);
        Prose::of(&options.respell(&strings.collect::<Vec<_>>().join(&b"\nand\n"[..])))
    };
    if !is_chat(value) {
        return if value.is_container() { Prose::default() } else { of(value) };
    }
    // A system prompt's boards are examples, and a reply's unfinished boards are its working.
    let mut prose = Prose::default();
    for turn in value.children() {
        match speaker(turn) {
            Some(b"\"system\"" | b"\"developer\"") => {}
            _ if is_turn(turn) => prose.add_question(of(turn)),
            _ => prose.add_reply(of(turn)),
        }
    }
    prose
}
