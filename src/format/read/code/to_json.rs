//! Rewrites a statement's tokens as JSON, with each value on the line that it had.

use std::fmt::Write;

use super::tokens::Token;

/// What programs write for a missing value or an unknown cell.
const NULLS: [&str; 13] = [
    "null",
    "None",
    "nil",
    "NULL",
    "NA",
    "NaN",
    "nan",
    "np.nan",
    "undefined",
    "Nothing",
    "_",
    "x",
    "X",
];

/// Brackets that are nested deeper than this hold no board.
const MAX_DEPTH: usize = 32;

/// An array of the statement's values. Its brackets must pair up.
pub(super) fn to_json(tokens: &[(u32, Token)]) -> Option<String> {
    let mut writer = JsonWriter { tokens, json: String::from("["), line: 0 };
    writer.items(false, 0)?;
    Some(writer.json + "]")
}

struct JsonWriter<'a> {
    /// Those that are left.
    tokens: &'a [(u32, Token)],
    json: String,
    line: u32,
}

impl<'a> JsonWriter<'a> {
    fn peek(&self, ahead: usize) -> Option<&'a Token> {
        self.tokens.get(ahead).map(|(_, token)| token)
    }

    fn advance(&mut self, count: usize) {
        self.tokens = &self.tokens[count..];
    }

    fn key(&self) -> Option<&'a str> {
        match (self.peek(0)?, self.peek(1)?) {
            (Token::Word(key) | Token::Text(key) | Token::Number(key), Token::Binding) => Some(key),
            _ => None,
        }
    }

    /// Writes the values up to the next closing bracket. Separators are not needed between them.
    fn items(&mut self, is_object: bool, depth: usize) -> Option<()> {
        let (mut key, mut is_first) = (None, true);
        while let Some(token) = self.peek(0).filter(|token| !matches!(token, Token::Close(_))) {
            if let Some(name) = self.key() {
                key = Some(name);
                self.advance(2);
                continue;
            }
            let is_called =
                matches!(self.peek(1), Some(Token::Open(_) | Token::Word(_) | Token::Text(_)));
            let is_value = match token {
                Token::Open(b'[') if self.type_brackets() > 0 => {
                    self.advance(self.type_brackets());
                    continue;
                }
                Token::Open(_) | Token::Text(_) => true,
                // An option such as `nrow=9` is no part of a list.
                Token::Number(_) => is_object || key.is_none(),
                Token::Word(_) if is_object => key.is_some() && !is_called,
                Token::Word(word) => key.is_none() && NULLS.contains(&&**word),
                _ => false,
            };
            if is_value {
                if !std::mem::take(&mut is_first) {
                    self.json.push(',');
                }
                if is_object {
                    self.string(key.unwrap_or_default());
                    self.json.push(':');
                }
                self.value(depth)?;
            } else {
                self.advance(1);
            }
            key = key.filter(|_| !is_value && *token != Token::Separator);
        }
        Some(())
    }

    /// The number of tokens in brackets that are part of a type, as in `[9]int{…}` or `int[]{…}`.
    fn type_brackets(&self) -> usize {
        let length = (1..3)
            .find(|&at| matches!(self.peek(at), Some(Token::Close(_))))
            .map_or(0, |at| at + 1);
        let is_type = matches!(self.peek(length), Some(Token::Open(_) | Token::Word(_)))
            && !matches!(self.peek(1), Some(Token::Text(_) | Token::Open(_)));
        if is_type { length } else { 0 }
    }

    fn value(&mut self, depth: usize) -> Option<()> {
        let (line, token) = self.tokens.first()?;
        self.json.extend((self.line..*line).map(|_| '\n'));
        self.line = *line;
        self.advance(1);
        match token {
            Token::Open(opener) => return self.brackets(*opener, depth + 1),
            Token::Text(text) => {
                let text = self.joined(text);
                self.string(&text)
            }
            Token::Number(digits) => self.json.push_str(digits),
            Token::Word(word) if matches!(&**word, "true" | "True") => self.json.push_str("true"),
            Token::Word(word) if matches!(&**word, "false" | "False") => {
                self.json.push_str("false")
            }
            Token::Word(word) if !NULLS.contains(&&**word) => self.string(word),
            _ => self.json.push_str("null"),
        }
        Some(())
    }

    fn brackets(&mut self, opener: u8, depth: usize) -> Option<()> {
        if depth > MAX_DEPTH {
            return None;
        }
        // Parentheses around one number, as in `Some(5)`, make no list.
        if let (b'(', Some(Token::Number(_)), Some(Token::Close(_))) =
            (opener, self.peek(0), self.peek(1))
        {
            self.value(depth)?;
        } else {
            let is_object = self.key().is_some();
            self.json.push(if is_object { '{' } else { '[' });
            self.items(is_object, depth)?;
            self.json.push(if is_object { '}' } else { ']' });
        }
        self.peek(0).map(|_| self.advance(1))
    }

    /// `first` with the strings that follow it, directly or after a joining sign.
    fn joined(&mut self, first: &str) -> String {
        let mut text = String::from(first);
        loop {
            let joins = self.tokens.iter().take_while(|(_, token)| *token == Token::Join).count();
            let Some(Token::Text(piece)) = self.peek(joins) else { return text };
            // Rows of spaced cells stay apart.
            text.extend([if piece.contains(' ') { " " } else { "" }, piece]);
            self.advance(joins + 1);
        }
    }

    fn string(&mut self, text: &str) {
        let _ = write!(self.json, "{}", serde_json::Value::from(text));
    }
}
