//! What the words around a board say of it.

use std::borrow::Cow;

/// In C it starts no comment.
const DEFINITION: &str = "#define ";

pub(crate) fn is_user(speaker: &[u8]) -> bool {
    ["human", "user", "prompt"].iter().any(|name| speaker.eq_ignore_ascii_case(name.as_bytes()))
}

pub(crate) fn is_model(speaker: &[u8]) -> bool {
    let names = ["ai", "assistant", "gpt", "chatgpt", "claude", "model", "bot", "response"];
    names.iter().any(|name| speaker.eq_ignore_ascii_case(name.as_bytes()))
}

#[derive(Clone, Copy, PartialEq, Debug, Default)]
pub(super) enum Heading {
    #[default]
    Other,
    /// A title or a variable's name calls it a solution.
    Solution,
    /// It is a player's work, or part of a model's reply.
    Working,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Context {
    pub(super) is_code: bool,
    pub(super) is_dialogue: bool,
    is_reply: bool,
    heading: Heading,
    /// Whether this is the part of a book that has all its solutions, under titles of their own.
    is_in_solutions: bool,
    is_in_comment: bool,
    /// Whether a class of JavaScript has begun, where `#board` is a name.
    has_private_names: bool,
}

impl Context {
    pub(super) fn is_plain(self) -> bool {
        !self.is_code && !self.is_in_comment
    }

    pub(super) fn heading(self) -> Heading {
        if self.is_reply { Heading::Working } else { self.heading }
    }

    /// Takes note of a title, or of the name that comes before `=` or `:`.
    pub(super) fn name(&mut self, name: &str) {
        let name = name.trim().to_ascii_lowercase();
        let says = |word| name.contains(word) && !name.contains("unsolved");
        let is_title = |title| name.trim_matches(|sign: char| !sign.is_alphabetic()) == title;
        self.is_in_solutions = !self.is_code
            && (is_title("solutions")
                || is_title("answers")
                || self.is_in_solutions && !says("puzzles"));
        self.heading = match &*name {
            _ if self.is_in_solutions => Heading::Solution,
            "[state]" | "[pencilmarks]" => Heading::Working,
            _ if ["solution", "solved", "answer", "expected"].into_iter().any(says) => {
                Heading::Solution
            }
            _ => Heading::Other,
        };
    }

    /// Takes note of who speaks, and of signs of source code.
    pub(super) fn survey(&mut self, line: &str) {
        let start = line.trim_start_matches([' ', '#', '*', '<', '|', '[']);
        let (word, rest) =
            start.split_at(start.bytes().take_while(u8::is_ascii_alphabetic).count());
        if !word.is_empty()
            && (rest.trim().is_empty() || rest.starts_with([':', '*', '|', '>', ']']))
        {
            let word = word.as_bytes();
            self.is_dialogue |= is_user(word);
            self.is_reply = self.is_dialogue && (is_model(word) || self.is_reply && !is_user(word));
        }
        let has_signs =
            || line.bytes().any(|byte| matches!(byte, b'=' | b'(' | b'[' | b'{' | b'#'));
        self.has_private_names |= line.ends_with('{') && line.contains("class ");
        self.is_code = self.is_code || has_signs() && is_code(line.trim());
    }

    pub(super) fn without_comments<'a>(&mut self, line: &'a str) -> Cow<'a, str> {
        if !self.is_in_comment && memchr::memchr3(b'/', b'#', b'%', line.as_bytes()).is_none() {
            return line.into();
        }
        let (mut kept, mut rest, mut has_division) = (String::new(), line, false);
        while let Some(sign) = rest.chars().next() {
            let starts_word = !kept.ends_with(|c: char| c.is_alphanumeric() || ":.\"'".contains(c));
            // A path such as `data/*.txt` opens no comment.
            let opens = rest.strip_prefix("/*").filter(|_| starts_word);
            let closed = self.is_in_comment.then(|| rest.split_once("*/")).flatten();
            // It may be part of a link, or of a line of Python.
            let slashes =
                rest.strip_prefix("//").filter(|_| !self.is_in_comment && !kept.ends_with(':'));
            has_division = has_division || slashes.is_some_and(|after| is_division(&kept, after));
            rest = match (opens, sign) {
                _ if self.is_in_comment => closed.map_or("", |(_, after)| after),
                (Some(inside), _) => inside,
                (_, '/') if slashes.is_some() && !has_division => "",
                (_, '#') if starts_word && !self.is_name(rest) => "",
                (_, '%') if kept.trim().is_empty() => "",
                _ => {
                    kept.push(sign);
                    &rest[sign.len_utf8()..]
                }
            };
            self.is_in_comment =
                if self.is_in_comment { closed.is_none() } else { opens.is_some() };
        }
        kept.into()
    }

    /// Whether the `#` that `text` starts with is part of a word.
    fn is_name(self, text: &str) -> bool {
        text.starts_with(DEFINITION)
            || self.has_private_names && text[1..].starts_with(char::is_alphabetic)
    }
}

/// Whether the `//` between these texts is Python's division.
fn is_division(before: &str, after: &str) -> bool {
    let is_in_name = |sign: char| sign.is_alphanumeric() || sign == '_';
    let after = after.trim_start();
    let (divisor, rest) = after.split_at(after.find(|it| !is_in_name(it)).unwrap_or(after.len()));
    let depth =
        |text: &str| text.matches(['(', '[']).count().cmp(&text.matches([')', ']']).count());
    let is_operand =
        !divisor.is_empty() && rest.trim_start().starts_with([',', ';', ')', ']', '+', '-', '*']);
    before.trim_end().ends_with(|sign| is_in_name(sign) || ")]".contains(sign))
        && (is_operand && (rest.starts_with(';') || divisor.parse::<u32>().is_ok())
            || depth(before).is_gt() && (is_operand || depth(after).is_lt()))
}

/// Whether a line assigns a list or a string, passes one to a function, or leaves a bracket open.
pub(super) fn is_code(line: &str) -> bool {
    let assigns = |(at, _)| {
        let (name, value): (&str, &str) = (line[..at].trim_end(), line[at + 1..].trim_start());
        let after_word =
            value.trim_start_matches(|c: char| c.is_alphanumeric() || "._!".contains(c));
        name.ends_with(|c: char| c.is_alphanumeric() || "]:".contains(c))
            && (value.is_empty()
                || value.starts_with(['"', '\'', '`', '\\'])
                || after_word.starts_with(['[', '{', '(']))
    };
    let is_list = line.starts_with(['[', '{', '(']) && line.ends_with([',', '[', '{', '(']);
    line.match_indices('=').any(assigns)
        || is_list
        || line.starts_with(DEFINITION)
        || line.contains(" <- ")
        || ["([", "(\"", "('", "{{", "{'", "{\"", "['", "[\""]
            .iter()
            .any(|signs| line.contains(signs))
}
