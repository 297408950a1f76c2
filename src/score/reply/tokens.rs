//! Cuts a reply into words and signs, and passes over Markdown, LaTeX and HTML.

use super::sections::LONGEST_TAG;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Token<'a> {
    /// ASCII letters and digits, with any of `._?` among them.
    Word(&'a [u8]),
    /// Something that is text and no cell, such as a word in another script, or `(1,2)`.
    Prose,
    /// A cell that is not written in ASCII, with 0 for a blank.
    Cell(u8),
    /// A blank, a bullet or a separator, as the length of its row will show.
    Dash,
    /// What may stand between two rows on one line, such as `]` or `/`.
    RowEnd,
    /// What no row has inside it, such as `:` or an arrow.
    Divider,
    /// The `(` of a remark, or of a cell that the model has filled in.
    Parenthesis,
    LineEnd,
}

/// HTML that stands inside a row. Any other tag ends a line.
const INLINE_TAGS: [&str; 9] = ["td", "th", "b", "i", "u", "em", "strong", "span", "font"];

pub(super) struct Tokens<'a> {
    text: &'a str,
    at: usize,
    word_start: usize,
}

impl<'a> Tokens<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, at: 0, word_start: 0 }
    }

    /// The bytes before the last word, and those after it.
    pub(super) fn around(&self) -> (&'a [u8], &'a [u8]) {
        (&self.text.as_bytes()[..self.word_start], self.rest())
    }

    fn rest(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.at..]
    }

    fn take_while(&mut self, test: impl Fn(&u8) -> bool) -> &'a [u8] {
        let rest = self.rest();
        let length = rest.iter().position(|byte| !test(byte)).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    #[inline]
    fn word(&mut self) -> &'a [u8] {
        self.word_start = self.at;
        let word = self.take_while(is_in_word);
        // An exponent, as in `3.000e+00`.
        if matches!((word, self.rest()), ([.., b'0'..=b'9', b'e'], [b'+', b'0', b'0' | b'1', ..])) {
            self.at += 3;
        }
        &self.text.as_bytes()[self.word_start..self.at]
    }

    /// Takes what comes next if it is short and between these signs, and `test` agrees.
    fn take_enclosed(&mut self, [open, close]: [u8; 2], test: fn(&[u8]) -> bool) -> bool {
        let Some(rest) = self.rest().strip_prefix(&[open]) else { return false };
        let ends = |byte: &u8| [open, close, b'\n'].contains(byte);
        let length = rest.iter().take(LONGEST_TAG).position(ends);
        let length = length.filter(|&length| rest[length] == close && test(&rest[..length]));
        self.at += length.map_or(0, |length| length + 2);
        length.is_some()
    }

    /// What follows a backslash: a LaTeX command, or an escape in JSON that is quoted in a text.
    fn escaped(&mut self) -> Option<Token<'a>> {
        let is_doubled = !self.take_while(|&byte| byte == b'\\').is_empty();
        if self.rest().starts_with(b"n") && !self.rest().starts_with(b"newline") {
            self.at += 1;
            return Some(Token::LineEnd);
        }
        let name = self.take_while(u8::is_ascii_alphabetic);
        let arguments = match name {
            b"" if is_doubled => {
                // The space below a row, as in `\\[2pt]`.
                self.take_enclosed(*b"[]", |space| {
                    space.last().is_some_and(u8::is_ascii_lowercase)
                });
                return Some(Token::LineEnd);
            }
            b"newline" | b"cr" | b"hline" => return Some(Token::LineEnd),
            b"cdot" | b"square" | b"Box" => return Some(Token::Cell(0)),
            b"to" | b"rightarrow" | b"Rightarrow" | b"implies" | b"times" => {
                return Some(Token::Divider);
            }
            b"begin" => 2,
            b"end" | b"cline" | b"color" | b"textcolor" | b"cellcolor" | b"hspace" => 1,
            _ => 0,
        };
        for _ in 0..arguments {
            self.take_enclosed(*b"{}", |_| true);
        }
        matches!(name, b"begin" | b"end").then_some(Token::LineEnd)
    }

    fn tag(&mut self) -> Option<Token<'a>> {
        fn name(inside: &[u8]) -> &[u8] {
            let start = inside.iter().take_while(|byte| b"/|".contains(byte)).count();
            let length = inside[start..].iter().take_while(|it| it.is_ascii_alphabetic()).count();
            &inside[start..start + length]
        }
        let inside = &self.rest()[1..];
        if !self.take_enclosed(*b"<>", |inside| !name(inside).is_empty()) {
            self.at += 1;
            return Some(Token::Divider);
        }
        let is_inline = |tag: &&str| name(inside).eq_ignore_ascii_case(tag.as_bytes());
        (!INLINE_TAGS.iter().any(is_inline)).then_some(Token::LineEnd)
    }

    fn other_script(&mut self) -> Option<Token<'a>> {
        let sign = self.text[self.at..].chars().next()?;
        self.at += sign.len_utf8();
        match sign {
            '０'..='９' => Some(Token::Cell((u32::from(sign) - u32::from('０')) as u8)),
            '·' | '□' | '◻' | '⬜' => Some(Token::Cell(0)),
            '•' | '–' | '—' | '−' => Some(Token::Dash),
            '：' | '×' | '←'..='⇿' | '⟵'..='⟿' => Some(Token::Divider),
            _ => sign.is_alphabetic().then_some(Token::Prose),
        }
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    #[inline]
    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            let token = match *self.rest().first()? {
                byte if is_in_word(&byte) => Some(Token::Word(self.word())),
                b'<' => self.tag(),
                b'&' if self.take_enclosed(*b"&;", |name| name == b"nbsp") => None,
                b'(' if self.take_enclosed(*b"()", is_location) => Some(Token::Prose),
                0x80.. => self.other_script(),
                sign => {
                    self.at += 1;
                    match sign {
                        b'\r' if self.rest().starts_with(b"\n") => None,
                        b'\n' | b'\r' => Some(Token::LineEnd),
                        b'\\' => self.escaped(),
                        b'-' => Some(Token::Dash),
                        b'[' | b']' | b')' | b'/' | b';' => Some(Token::RowEnd),
                        b':' | b'=' | b'>' => Some(Token::Divider),
                        b'(' => Some(Token::Parenthesis),
                        _ => None,
                    }
                }
            };
            if token.is_some() {
                return token;
            }
        }
    }
}

fn is_in_word(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'_' | b'?')
}

/// A row and a column, as in `(1, 2)`, or a move with its digit.
fn is_location(inside: &[u8]) -> bool {
    let is_number =
        |text: &[u8]| (1..=2).contains(&text.len()) && text.iter().all(u8::is_ascii_digit);
    let numbers = inside.split(|&byte| byte == b',');
    (2..=3).contains(&numbers.clone().count()) && numbers.map(<[u8]>::trim_ascii).all(is_number)
}
