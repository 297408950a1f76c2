//! Cuts lines of source code into tokens, by what the common languages share.

use crate::board::Shape;
use crate::format::read::cell::{is_digit, long_run};

#[derive(Clone, PartialEq, Eq, Debug)]
pub(super) enum Token {
    Open(u8),
    /// A closing bracket. Holds the opening bracket that it matches.
    Close(u8),
    /// `,` or `;`.
    Separator,
    /// What follows a name or a key: `=`, `:`, `=>` or `<-`.
    Binding,
    /// What joins strings or lines, such as `+` or `\`.
    Join,
    Number(Box<str>),
    Text(Box<str>),
    Word(Box<str>),
    Other,
}

/// The line is no code, or not the kind that holds a board as a value.
pub(super) struct NotCode;

#[derive(Default)]
pub(super) struct Tokenizer {
    /// The shape of the boards that are looked for.
    shape: Shape,
    /// Each with its line, counted from the statement's first.
    pub(super) tokens: Vec<(u32, Token)>,
    /// The brackets that are open.
    open: Vec<u8>,
    in_comment: bool,
    pub(super) lines: u32,
}

impl Tokenizer {
    pub(super) fn new(shape: Shape) -> Self {
        Self { shape, ..Self::default() }
    }

    pub(super) fn add_line(&mut self, line: &str) -> Result<(), NotCode> {
        let mut rest = line.trim();
        if !self.in_comment && is_bare_row(rest, self.shape) {
            return Err(NotCode);
        }
        while !rest.is_empty() {
            rest = if self.in_comment || rest.starts_with("/*") {
                let after = rest.split_once("*/").map(|(_, after)| after);
                self.in_comment = after.is_none();
                after.unwrap_or_default()
            } else if starts_comment(rest) {
                break;
            } else {
                let (token, length) = self.token(rest)?;
                self.tokens.push((self.lines, token));
                &rest[length..]
            }
            .trim_start();
        }
        self.lines += 1;
        Ok(())
    }

    /// Whether the statement cannot end here.
    pub(super) fn is_unfinished(&self) -> bool {
        self.in_comment
            || !self.open.is_empty()
            || matches!(self.last(), Some(Token::Binding | Token::Join))
    }

    /// Whether it ends with strings that are too short for a board, so that more may follow.
    pub(super) fn ends_in_piece(&self) -> bool {
        let pieces = self.tokens.iter().rev().map_while(|(_, token)| match token {
            Token::Text(text) => Some(
                text.bytes()
                    .filter(|byte| is_digit(*byte, self.shape) || b"._-".contains(byte))
                    .count(),
            ),
            Token::Join => Some(0),
            _ => None,
        });
        (self.shape.size()..self.shape.cell_count()).contains(&pieces.take(200).sum::<usize>())
    }

    fn last(&self) -> Option<&Token> {
        self.tokens.last().map(|(_, token)| token)
    }

    /// The token that `text` starts with, and its length.
    fn token(&mut self, text: &str) -> Result<(Token, usize), NotCode> {
        let length_while = |test: fn(char) -> bool| text.find(|c| !test(c)).unwrap_or(text.len());
        Ok(match *text.as_bytes() {
            [opener @ (b'[' | b'{' | b'('), ..] => {
                self.open.push(opener);
                (Token::Open(opener), 1)
            }
            [closer @ (b']' | b'}' | b')'), ..] => {
                let fits = |opener: &u8| {
                    matches!([*opener, closer], [b'[', b']'] | [b'{', b'}'] | [b'(', b')'])
                };
                (Token::Close(self.open.pop().filter(fits).ok_or(NotCode)?), 1)
            }
            [b',' | b';', ..] => (Token::Separator, 1),
            [b'=', b'>', ..] | [b'<', b'-', ..] | [b':', b'=', ..] => (Token::Binding, 2),
            [b':', b':', ..] => (Token::Other, 2),
            [b'=' | b':', ..] => (Token::Binding, 1),
            // A quoted list in Lisp, and a lifetime in Rust.
            [b'\'', b'(', ..] | [b'\'', b's', b't', b'a', b't', b'i', b'c', b' ', ..] => {
                (Token::Other, 1)
            }
            [b'"' | b'\'' | b'`', ..] => string(text).ok_or(NotCode)?,
            [b'0'..=b'9', ..] | [b'-', b'0'..=b'9', ..] => {
                let length = 1 + text[1..].find(|c: char| !is_word(c)).unwrap_or(text.len() - 1);
                if length >= long_run(self.shape) {
                    return Err(NotCode);
                }
                (number(&text[..length]), length)
            }
            [b'+' | b'\\', ..] => (Token::Join, 1),
            [b'.' | b'&', ..]
                if matches!(self.last(), Some(Token::Text(_) | Token::Join))
                    && !text[1..].starts_with(char::is_alphabetic) =>
            {
                (Token::Join, 1)
            }
            [b'.'] if self.open.is_empty() => (Token::Separator, 1),
            [b'.', ..] if !text[1..].starts_with(char::is_alphabetic) => return Err(NotCode),
            _ => match length_while(is_word) {
                0 => (Token::Other, text.chars().next().map_or(1, char::len_utf8)),
                length => (Token::Word(text[..length].into()), length),
            },
        })
    }
}

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || "_.$".contains(c)
}

/// Like `53..7....` or `530070000`, which no program writes without quotes.
fn is_bare_row(line: &str, shape: Shape) -> bool {
    line.bytes().take_while(|byte| byte.is_ascii_digit() || *byte == b'.').count() >= shape.size()
        && !line.contains("e+")
}

fn starts_comment(text: &str) -> bool {
    // In MATLAB, three dots end a line that goes on.
    let is_lisp_vector = text.starts_with("#(") || text.starts_with("#2A(");
    ["//", "#", "%", "-- ", ";;"].iter().any(|mark| text.starts_with(mark)) && !is_lisp_vector
        || text == "..."
}

/// Without a suffix such as `u8` or `f`. A range such as `1..9` is no number.
fn number(word: &str) -> Token {
    let digits = word.split(|c: char| c.is_alphabetic() && c != 'e').next().unwrap_or(word);
    match digits.trim_end_matches('_').parse::<f64>() {
        _ if serde_json::from_str::<serde::de::IgnoredAny>(digits).is_ok() => {
            Token::Number(digits.into())
        }
        Ok(value) if value.is_finite() => Token::Number(value.to_string().into()),
        _ => Token::Other,
    }
}

/// The string that `text` starts with, if it ends on this line.
fn string(text: &str) -> Option<(Token, usize)> {
    let mut characters = text.char_indices();
    let (_, quote) = characters.next()?;
    let mut inner = String::new();
    loop {
        match characters.next()? {
            (at, c) if c == quote => return Some((Token::Text(inner.into()), at + 1)),
            (_, '\\') => inner.push(match characters.next()?.1 {
                'n' => '\n',
                't' => '\t',
                other => other,
            }),
            (_, c) => inner.push(c),
        }
    }
}
