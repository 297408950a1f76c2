//! The part of the input that a shard, or a resumed run, has to do.
//!
//! A shard is a range of the input's units, and a resumed job passes over the units that are done.
//! The number of a chunk's units is known only once a worker has read it, so the workers keep count.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use crc32fast::Hasher;

use crate::error::{Error, Refusal};
use crate::format::read::{Block, Chunk};
use crate::output::Milestone;
use crate::relay::Leg;

/// Where a piece lies in its job.
#[derive(Clone, Copy, Default)]
pub(super) struct Span<'a> {
    pub(super) input: &'a str,
    pub(super) is_reference: bool,
    pub(super) start: Milestone,
    pub(super) end: Milestone,
    /// The share of the job that is done at its end, if that is known.
    pub(super) fraction: Option<f64>,
}

/// The part of the input that a run works on.
#[derive(Clone)]
pub(super) struct Extent {
    /// The shard's units. They end at `u64::MAX` for a whole input.
    pub(super) units: Range<u64>,
    /// Where an earlier run stopped.
    pub(super) resumed: Option<Milestone>,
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

    pub(super) fn position(&self, units: u64, digest: &Hasher) -> Milestone {
        Milestone { units, digest: self.is_resumable.then(|| digest.clone().finalize()) }
    }
}

fn input_changed() -> Refusal {
    Refusal::Stale { reason: "the input has changed".into() }
}

/// A chunk on its way to a worker.
pub(super) struct Arrival {
    pub(super) chunk: Chunk,
    pub(super) leg: Leg<(u64, Hasher)>,
    pub(super) extent: Arc<Extent>,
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
        if let Some(Milestone { units, digest: Some(digest) }) = extent.resumed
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
