//! Cuts a text into parts, anywhere, for the workers.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::layout::{Outset, Reading};
use super::source::Source;
use super::unread::{Seam, Unread};
use crate::format::read::chunk::Chunk;
use crate::format::read::error::ReadError;
use crate::format::read::stream::Stream;
use crate::relay::Relay;

/// A part and what is made of it then stay in the processor's cache.
const MOST_BYTES: usize = 1 << 19;

/// Sends the rest of a text that has this layout.
pub(in crate::format::read) fn send(
    mut source: Source<'_>,
    layout: Outset,
    stream: &mut Stream<'_>,
) -> Result<(), ReadError> {
    if let Some((line, flaw)) = layout.variant.as_ref().filter(|_| !layout.sample.states_rules) {
        return Err(ReadError::flawed(*line, flaw));
    }
    let plan = stream.begin(&layout.sample)?;
    layout.describe(&plan, stream.findings);
    source.take(layout.start);
    let reading =
        Arc::new(Reading { dialect: layout.dialect, plan, width: AtomicUsize::new(layout.width) });
    let mut relay = Relay::new(Seam { line: source.line, ..Seam::default() });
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
