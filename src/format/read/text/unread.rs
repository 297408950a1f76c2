//! Shares out a text without looking at it. Each worker reads its part, and finds the whole lines
//! there. Only the line that two parts share, and the count of lines, pass from one to the next.

use std::mem;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::layout::{Outset, Reading};
use super::lines::{Lines, last_line};
use super::source::{Part, Source};
use super::unit::{Measure, Unit};
use crate::format::read::MAX_RECORD_BYTES;
use crate::format::read::chunk::Chunk;
use crate::format::read::error::ReadError;
use crate::format::read::stream::Stream;
use crate::relay::{Leg, Relay};

/// A part and what is made of it then stay in the processor's cache.
const MOST_BYTES: usize = 1 << 19;

pub(crate) struct Unread {
    /// `None` for the end of the text, which ends its last line.
    part: Option<Part>,
    leg: Leg<Seam>,
    reading: Arc<Reading>,
}

/// What one part leaves for the next.
struct Seam {
    /// The start of a unit, and the line that it starts on.
    open: Vec<u8>,
    line: u64,
    previous: Vec<u8>,
}

/// Sends the rest of a text that has this layout.
pub(in crate::format::read) fn send(
    mut source: Source<'_>,
    layout: Outset,
    stream: &mut Stream<'_>,
) -> Result<(), ReadError> {
    layout.variant.as_ref().map_or(Ok(()), |(line, flaw)| Err(ReadError::flawed(*line, flaw)))?;
    let plan = stream.begin(&layout.sample)?;
    layout.describe(&plan, stream.findings);
    source.take(layout.start);
    let reading =
        Arc::new(Reading { dialect: layout.dialect, plan, width: AtomicUsize::new(layout.width) });
    let mut relay = Relay::new(Seam { open: Vec::new(), line: source.line, previous: Vec::new() });
    loop {
        let bytes =
            stream.sink.units_wanted().saturating_mul(reading.width.load(Ordering::Relaxed));
        let part = source.next_part(bytes.clamp(1, MOST_BYTES), stream.sink.takes_bulk())?;
        let is_last = part.is_none();
        stream.send(Chunk::Unread(Unread {
            part,
            leg: relay.leg(),
            reading: Arc::clone(&reading),
        }))?;
        if is_last {
            return Ok(());
        }
    }
}

impl Unread {
    pub(in crate::format::read) fn read(self) -> Result<Lines, ReadError> {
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
