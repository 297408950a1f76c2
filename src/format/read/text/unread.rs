//! A part of a text that nobody has looked at yet. Each worker reads its part, and finds the whole lines
//! there. Only the line that two parts share, and the count of lines, pass from one to the next.

use std::mem;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use super::layout::Reading;
use super::lines::{Lines, last_line};
use super::source::Part;
use super::unit::{Measure, Unit};
use crate::format::read::MAX_RECORD_BYTES;
use crate::format::read::error::ReadError;
use crate::relay::Leg;

pub(crate) struct Unread {
    /// `None` for the end of the text, which ends its last line.
    pub(super) part: Option<Part>,
    pub(super) leg: Leg<Seam>,
    pub(super) reading: Arc<Reading>,
}

/// What one part leaves for the next.
#[derive(Default)]
pub(super) struct Seam {
    /// The start of a unit, and the line that it starts on.
    pub(super) open: Vec<u8>,
    pub(super) line: u64,
    pub(super) previous: Vec<u8>,
}

impl Unread {
    pub(crate) fn read(self) -> Result<Lines, ReadError> {
        let Self { part, leg, reading } = self;
        let (is_last, delimiter) = (part.is_none(), reading.dialect.delimiter());
        let mut text = part.map_or(Ok(Vec::new()), Part::read)?;
        // Unless its first line end is inside quotes, what follows it does not depend on earlier parts.
        let shared = memchr::memchr(b'\n', &text).map_or(text.len(), |end| end + 1);
        let own = Measure::of(&text[shared..], delimiter, false);
        let join = |seam: &mut Seam| {
            let mut head = mem::take(&mut seam.open);
            head.extend_from_slice(&text[..shared]);
            let mut measure = Measure::of(&head, delimiter, is_last);
            let body = if measure.bytes == head.len() { shared..shared + own.bytes } else { 0..0 };
            if measure.bytes == head.len() {
                (measure, seam.open) = (measure.and(own), text[body.end..].into());
            } else {
                head.extend_from_slice(&text[shared..]);
                measure = Measure::of(&head, delimiter, is_last);
                seam.open = head.split_off(measure.bytes);
            }
            let line = seam.line;
            seam.line += measure.lines;
            let is_quoted = |open: &[u8]| delimiter.is_some() && open.contains(&b'"');
            if is_last && !seam.open.is_empty() {
                return Err(ReadError::at(seam.line, "a quote is opened here and never closed"));
            } else if seam.open.len() > MAX_RECORD_BYTES && is_quoted(&seam.open) {
                return Err(ReadError::at(
                    seam.line,
                    "a quote is opened here, and its row goes on for over 1 MiB",
                ));
            }
            cut_short(&mut seam.open, delimiter);
            let last = last_line(&text[body.clone()]).or(last_line(&head));
            let previous = last.map_or(seam.previous.clone(), |last| {
                mem::replace(&mut seam.previous, last.into())
            });
            Ok((head, body, measure.units, line, previous))
        };
        let (mut head, body, count, line, previous) = leg.run(join).ok_or(ReadError::Stopped)??;
        cut_short(&mut head, delimiter);
        let width = if count == 0 { 2 * text.len() } else { text.len().div_ceil(count) };
        reading.width.store(width.max(1), Ordering::Relaxed);
        text.truncate(body.end);
        // Doubling would take fresh pages from the system for every part.
        text.reserve_exact(head.len().saturating_sub(body.start));
        text.splice(..body.start, head);
        Ok(Lines { text, line, count, previous, reading })
    }
}

/// Keeps of an overlong first line only enough to show that it is one.
fn cut_short(text: &mut Vec<u8>, delimiter: Option<u8>) {
    if text.len() > MAX_RECORD_BYTES
        && let Some(Unit { content, .. }) = Unit::first(text, delimiter, true)
        && !content.contains(&b'"') | delimiter.is_none()
    {
        text.drain(content.len().min(MAX_RECORD_BYTES + 1)..content.len());
    }
}
