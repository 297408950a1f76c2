//! The part of a reply that holds its final answer.

use std::borrow::Cow;

use memchr::{memchr_iter, memmem};

const THINKING_TAGS: [&str; 2] = ["think", "thinking"];
/// How some models open and close their thinking.
const OTHER_THINKING: [[&str; 2]; 3] = [
    ["[THINK]", "[/THINK]"],
    ["◁think▷", "◁/think▷"],
    ["<|begin_of_thought|>", "<|end_of_thought|>"],
];
/// A longer text after `<` is no tag.
pub(super) const LONGEST_TAG: usize = 120;

pub(super) enum Section<'a> {
    /// What the reply marks as its answer.
    Marked(&'a str),
    Whole(&'a str),
}

/// A tag that never closes hides the rest. One that closes without having opened hides all before
/// it, since chat templates put `<think>` at the end of the prompt.
pub(super) fn without_thinking(reply: &str) -> Cow<'_, str> {
    let is_used = |marks: &&[&str; 2]| marks.iter().any(|mark| reply.contains(mark));
    if let Some([open, close]) = OTHER_THINKING.iter().find(is_used) {
        let respelled = reply.replace(open, "<think>").replace(close, "</think>");
        return without_tagged_thinking(&respelled).into_owned().into();
    }
    without_tagged_thinking(reply)
}

fn without_tagged_thinking(reply: &str) -> Cow<'_, str> {
    let mut spoken = Vec::new();
    let mut start = Some(0);
    for tag in tags(reply, &THINKING_TAGS) {
        match (tag.is_closing, start) {
            (true, Some(_)) => spoken.clear(),
            (false, Some(start)) if start < tag.start => spoken.push(&reply[start..tag.start]),
            _ => {}
        }
        start = tag.is_closing.then_some(tag.end);
    }
    let rest = start.map_or("", |start| &reply[start..]);
    if spoken.is_empty() {
        return rest.into();
    }
    spoken.push(rest);
    // A word keeps the grids on either side apart.
    spoken.join("\nthen\n").into()
}

pub(super) fn that_counts(text: &str) -> Section<'_> {
    in_answer_tag(text).or_else(|| in_box(text)).map_or(Section::Whole(text), Section::Marked)
}

fn in_answer_tag(text: &str) -> Option<&str> {
    let opening = tags(text, &["answer"]).filter(|tag| !tag.is_closing).last()?;
    let rest = &text[opening.end..];
    Some(tags(rest, &["answer"]).next().map_or(rest, |closing| &rest[..closing.start]))
}

fn in_box(text: &str) -> Option<&str> {
    const COMMAND: &str = "\\boxed";
    let rest = memmem::rfind_iter(text.as_bytes(), COMMAND)
        .find_map(|at| text[at + COMMAND.len()..].trim_start().strip_prefix('{'))?;
    let mut depth = 1;
    let end = rest.bytes().position(|byte| {
        depth += isize::from(byte == b'{') - isize::from(byte == b'}');
        depth == 0
    });
    Some(&rest[..end.unwrap_or(rest.len())])
}

struct Tag {
    start: usize,
    end: usize,
    is_closing: bool,
}

/// The tags that have one of `names`, in any letter case.
fn tags(text: &str, names: &[&str]) -> impl Iterator<Item = Tag> {
    memchr_iter(b'<', text.as_bytes()).filter_map(move |start| {
        let rest = &text.as_bytes()[start + 1..];
        let length = rest.iter().take(LONGEST_TAG).position(|byte| b"<>\n".contains(byte))?;
        let inside = rest[..length].trim_ascii();
        let name = inside.strip_prefix(b"/").unwrap_or(inside).trim_ascii_start();
        let name = name.split(u8::is_ascii_whitespace).next()?;
        let is_named = names.iter().any(|known| name.eq_ignore_ascii_case(known.as_bytes()));
        let (end, is_closing) = (start + length + 2, inside.starts_with(b"/"));
        (is_named && rest[length] == b'>').then_some(Tag { start, end, is_closing })
    })
}
