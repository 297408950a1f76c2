//! Lets through the part of the input that a shard, or a resumed run, has to do.
//!
//! A shard is a range of the input's units, and a resumed job passes over the units that are done.
//! The number of a chunk's units is known only once a worker has read it, so the workers keep count.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use crc32fast::Hasher;

use super::feeder::{Feeder, LARGEST_PIECE};
use super::piece::Span;
use crate::error::{Error, Refusal};
use crate::format::read::{Block, Chunk, Findings, Preview, ReadError, Sink};
use crate::format::{Fields, Record, is_unusual};
use crate::input::Sequence;
use crate::output::Position;
use crate::relay::{Leg, Relay};

/// The part of the input that a run works on.
#[derive(Clone)]
pub(super) struct Extent {
    /// The shard's units. They end at `u64::MAX` for a whole input.
    pub(super) units: Range<u64>,
    /// Where an earlier run stopped.
    pub(super) resumed: Option<Position>,
    /// Whether a later run could go on from this one. Only then does the input need a checksum.
    pub(super) is_resumable: bool,
    pub(super) total_bytes: Option<u64>,
    pub(super) is_from_first_release: bool,
    /// The units that the workers have counted so far.
    pub(super) reached: Arc<AtomicU64>,
}

impl Extent {
    pub(super) fn start(&self) -> u64 {
        self.resumed.map_or(self.units.start, |resumed| resumed.units)
    }

    /// Fails if the input, now that it has been read, was shorter than in the earlier run.
    pub(super) fn check_reached(&self) -> Result<(), Refusal> {
        let is_short =
            self.resumed.is_some_and(|it| self.reached.load(Ordering::Relaxed) < it.units);
        if is_short { Err(input_changed()) } else { Ok(()) }
    }

    pub(super) fn position(&self, units: u64, digest: &Hasher) -> Position {
        Position { units, digest: self.is_resumable.then(|| digest.clone().finalize()) }
    }
}

fn input_changed() -> Refusal {
    Refusal::Stale { reason: "the input has changed".into() }
}

/// Sends the inputs to the workers, and says what each turned out to be.
pub(super) fn send_inputs<'a>(
    inputs: &Sequence<'a>,
    extent: &Extent,
    feeder: Feeder<'_, '_, 'a>,
) -> Result<Vec<Findings>, Error> {
    let (extent, relay) = (Arc::new(extent.clone()), Relay::new((0, Hasher::new())));
    let (mut window, mut findings) =
        (Window { inputs, extent, feeder, relay, halt: None }, Vec::new());
    match (inputs.read_into(&mut window, &mut findings), window.halt) {
        (_, Some(Halt::Refused(refusal))) => Err(refusal.into()),
        (Ok(()), _) | (_, Some(Halt::ShardDone)) => Ok(findings),
        (Err(error), None) => Err(error),
    }
}

enum Halt {
    ShardDone,
    Refused(Refusal),
}

struct Window<'w, 'f, 'i, 'a> {
    inputs: &'w Sequence<'a>,
    extent: Arc<Extent>,
    feeder: Feeder<'f, 'i, 'a>,
    /// The units so far, and their checksum.
    relay: Relay<(u64, Hasher)>,
    halt: Option<Halt>,
}

impl Window<'_, '_, '_, '_> {
    fn stop(&mut self, halt: Halt) -> ReadError {
        self.halt = Some(halt);
        ReadError::Stopped
    }
}

impl Sink for Window<'_, '_, '_, '_> {
    fn units_wanted(&self) -> usize {
        // Units that are passed over take no time, so the pace of the workers does not apply.
        let to_pass =
            self.extent.start().saturating_sub(self.extent.reached.load(Ordering::Relaxed));
        let share = to_pass / (6 * self.feeder.plan.workers() as u64);
        self.feeder.size().max(share.min(LARGEST_PIECE as u64) as usize)
    }

    fn takes_bulk(&self) -> bool {
        self.feeder.plan.workers() > 1 && self.units_wanted() >= LARGEST_PIECE / 2
    }

    /// The columns come from the input's first records, whichever part this run does.
    fn begin(&mut self, &Preview { shape, records, types }: &Preview<'_>) -> Result<(), ReadError> {
        let (plan, is_reference) = (self.feeder.plan, self.inputs.current().is_reference);
        let has_boxes =
            records.iter().filter_map(Record::grid).any(|grid| is_unusual(grid.shape()));
        let fields = Fields::union(records.iter().map(Record::fields));
        let columns =
            || if is_reference { Ok(()) } else { plan.settle_columns(&fields, types, has_boxes) };
        plan.settle_shape(shape)
            .and_then(|()| columns())
            .map_err(|refusal| self.stop(Halt::Refused(refusal)))
    }

    fn take(&mut self, chunk: Chunk) -> Result<(), ReadError> {
        if self.extent.reached.load(Ordering::Relaxed) >= self.extent.units.end {
            return Err(self.stop(Halt::ShardDone));
        }
        let input = self.inputs.current();
        let share = |total: u64| self.inputs.bytes_read().min(total) as f64 / total.max(1) as f64;
        let fraction = self.extent.total_bytes.map(share);
        let span = Span {
            input: &input.name,
            is_reference: input.is_reference,
            fraction,
            ..Span::default()
        };
        let mut arrival =
            Some(Arrival { chunk, leg: self.relay.leg(), extent: Arc::clone(&self.extent) });
        self.feeder
            .send(span, |piece| piece.arrival = arrival.take())
            .map_err(|_| ReadError::Stopped)
    }
}

/// A chunk on its way to a worker.
pub(super) struct Arrival {
    chunk: Chunk,
    leg: Leg<(u64, Hasher)>,
    extent: Arc<Extent>,
}

impl Arrival {
    /// Reads the chunk, and gives the units of it that the run has to do. Says in `span` where they are.
    pub(super) fn admit(self, span: &mut Span<'_>) -> Result<Block, Error> {
        let Self { chunk, leg, extent } = self;
        let mut block = chunk.read().map_err(|error| error.of_input(span.input))?;
        let digest_of =
            |block: &Block| if extent.is_resumable { block.digest() } else { Hasher::new() };
        let whole = digest_of(&block);
        // What version 0.1.0 summed up for lines and rows depended on how far it had looked ahead.
        let is_comparable = !extent.is_from_first_release || matches!(block, Block::Records(_));
        let admit = |(units, digest): &mut (u64, Hasher)| {
            let (first, count) = (*units, block.units());
            let before = |end: u64| end.saturating_sub(first).min(count as u64) as usize;
            let (start, end) = (before(extent.start()), before(extent.units.end));
            let mut passed = digest.clone();
            digest.combine(&whole);
            *units += count as u64;
            extent.reached.store(*units, Ordering::Relaxed);
            if start == count {
                (passed, block) = (digest.clone(), Block::default());
            } else if start > 0 {
                let rest = block.split_off(start);
                passed.combine(&digest_of(&std::mem::replace(&mut block, rest)));
            }
            span.start = extent.position(first + start as u64, &passed);
            if end < count {
                drop(block.split_off(end.saturating_sub(start)));
                passed.combine(&digest_of(&block));
            }
            span.end = extent.position(
                first + end.max(start) as u64,
                if end < count { &passed } else { digest },
            );
        };
        leg.run(admit).ok_or(Error::Interrupted)?;
        if let Some(Position { units, digest: Some(digest) }) = extent.resumed
            && span.start.units == units
            && span.start.digest != Some(digest)
            && is_comparable
        {
            return Err(input_changed().into());
        }
        let Range { start, end } = extent.units;
        if end != u64::MAX {
            span.fraction =
                Some(span.end.units.saturating_sub(start) as f64 / (end - start) as f64);
        }
        Ok(block)
    }
}
