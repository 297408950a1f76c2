//! The next sign or value of a JSON text, however little of that has been read.

use crate::format::json::{self, Json, Kind};
use crate::format::read::MAX_RECORD_BYTES;
use crate::format::read::error::ReadError;
use crate::format::read::stream::Stream;
use crate::format::read::text::Source;

pub(super) struct JsonText<'a, 's, 'o> {
    pub(super) source: Source<'a>,
    /// It is told when the text pauses.
    pub(super) stream: &'s mut Stream<'o>,
}

impl JsonText<'_, '_, '_> {
    /// Takes a key and its colon.
    pub(super) fn key(&mut self) -> Result<Vec<u8>, ReadError> {
        self.peek()?;
        let Some(length) = self.value_length(true)?.filter(|_| self.source.text()[0] == b'"')
        else {
            return Err(ReadError::at(self.source.line, "not valid JSON: key must be a string"));
        };
        let key = Json(&self.source.text()[..length]).text().into();
        self.source.take(length);
        self.expect(b":").map(|_| key)
    }

    /// The next sign, which is not taken. `None` at the end.
    #[inline]
    pub(super) fn peek(&mut self) -> Result<Option<u8>, ReadError> {
        loop {
            match self.source.text().iter().position(|byte| !byte.is_ascii_whitespace()) {
                Some(0) => return Ok(Some(self.source.text()[0])),
                Some(spaces) => self.source.take(spaces),
                None if self.source.has_ended => return Ok(None),
                None => {
                    // Half of a line end may be left.
                    self.source.take(self.source.text().len().saturating_sub(2));
                    self.fill()?;
                }
            }
        }
    }

    #[inline]
    pub(super) fn expect(&mut self, signs: &[u8]) -> Result<u8, ReadError> {
        let sign =
            self.peek()?.ok_or_else(|| ReadError::at(self.source.line, "the JSON is truncated"))?;
        if !signs.contains(&sign) {
            let signs: Vec<_> =
                signs.iter().map(|&sign| format!("`{}`", char::from(sign))).collect();
            return Err(ReadError::at(
                self.source.line,
                format!("not valid JSON: expected {}", signs.join(" or ")),
            ));
        }
        self.source.take(1);
        Ok(sign)
    }

    /// That of the next value. `None` for a container that is too long for a record, or is broken:
    /// its first records may yet be whole. A broken object counts as such only if it `may_hold_records`.
    pub(super) fn value_length(
        &mut self,
        may_hold_records: bool,
    ) -> Result<Option<usize>, ReadError> {
        loop {
            let (text, line) = (self.source.text(), self.source.line);
            let (is_container, is_full) =
                (matches!(text, [b'[' | b'{', ..]), text.len() > MAX_RECORD_BYTES);
            let may_go_on = !self.source.has_ended && !is_full;
            match Json::first(&text[..text.len().min(MAX_RECORD_BYTES + 1)]) {
                Ok(value)
                    if value.kind() == Kind::Number && value.0.len() == text.len() && may_go_on => {
                }
                Ok(Json(value)) => return Ok(Some(value.len())),
                Err(error) if may_go_on && (error.is_eof() || json::may_go_on(text)) => {}
                Err(_) if is_container && (is_full || text[0] == b'[' || may_hold_records) => {
                    return Ok(None);
                }
                Err(error) if error.is_eof() && is_full => {
                    return Err(ReadError::too_long(line));
                }
                Err(error) if error.is_eof() => {
                    return Err(ReadError::at(line, "the JSON is truncated"));
                }
                Err(error) => {
                    let reason = format!("not valid JSON: {}", json::reason(&error));
                    return Err(ReadError::at(line + error.line() as u64 - 1, reason));
                }
            }
            self.fill()?;
        }
    }

    fn fill(&mut self) -> Result<(), ReadError> {
        if self.source.may_wait() {
            self.stream.pause()?;
        }
        Ok(self.source.fill()?)
    }
}
