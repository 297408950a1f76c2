//! The reading side of a run: sends pieces of about the right size to the workers.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use super::extent::Span;
use super::piece::{Piece, Scratch};
use super::plan::RunPlan;
use super::work::{LARGEST_PIECE, MOST_BYTES};
use crate::error::Error;
use crate::format::Record;
use crate::output::Milestone;
use crate::pipeline::Inlet;

/// How long a piece should take. Lanes idle at the end of each, which favours long ones;
/// sharing the last of the work between threads favours short ones.
const PIECE_TIME: Duration = Duration::from_millis(25);

/// How much text it should make, well short of where a worker has to stop.
const PIECE_BYTES: usize = MOST_BYTES / 2;

/// The number of units that makes a piece of the right size, judging by the latest piece. It is 0
/// at first. Output never depends on this.
#[derive(Default)]
pub(super) struct Pace(AtomicUsize);

impl Pace {
    /// Runs a piece, and updates the estimate from its time and the size of its output.
    pub(super) fn perform<'a>(
        &self,
        piece: &mut Piece<'a>,
        plan: &RunPlan<'a>,
        scratch: &mut Scratch,
    ) {
        let start = Instant::now();
        piece.perform(plan, scratch);
        let bytes: usize = piece.product.texts.iter().map(Vec::len).sum();
        let by_time = PIECE_TIME.div_duration_f64(start.elapsed());
        let scale = by_time.min(PIECE_BYTES as f64 / bytes as f64);
        // Lines that hold no record are units too.
        let units = if piece.records.is_empty() {
            (piece.span.end.units - piece.span.start.units) as usize
        } else {
            piece.done.taken
        };
        if !piece.done.is_void {
            self.0.store((units as f64 * scale) as usize, Ordering::Relaxed);
        }
    }
}

pub(super) struct Feeder<'f, 'i, 'a> {
    pub(super) plan: &'f RunPlan<'a>,
    pub(super) pace: &'f Pace,
    pub(super) inlet: &'f mut Inlet<'i, Piece<'a>>,
}

impl<'a> Feeder<'_, '_, 'a> {
    /// How many units the next piece should have.
    pub(super) fn size(&self) -> usize {
        let fixed_bytes = self.plan.printer.get().map_or(0, |printer| printer.header.fixed_bytes());
        let largest = (PIECE_BYTES / fixed_bytes.max(1)).clamp(1, LARGEST_PIECE);
        self.pace.0.load(Ordering::Relaxed).max(self.plan.grain()).min(largest)
    }

    /// Fails with [`Error::Interrupted`] if the job is cancelled or has failed.
    pub(super) fn send(
        &mut self,
        span: Span<'a>,
        mut fill: impl FnMut(&mut Piece<'a>),
    ) -> Result<(), Error> {
        self.plan.monitor.check()?;
        let sent = (self.inlet)(&mut |piece| {
            piece.reset(span);
            fill(piece);
        });
        sent.continue_value().ok_or(Error::Interrupted)
    }

    /// Sends an empty board for each index of `shard`, from `next` on.
    pub(super) fn send_blanks(&mut self, shard: Range<u64>, mut next: u64) -> Result<(), Error> {
        let position = |units| Milestone { units, digest: None };
        // A few quick puzzles do not show that the next thousands are quick.
        let mut largest = self.plan.grain() as u64;
        while next < shard.end {
            let indices = next..next + largest.min(self.size() as u64).min(shard.end - next);
            let fraction = (indices.end - shard.start) as f64 / (shard.end - shard.start) as f64;
            let (start, end) = (position(indices.start), position(indices.end));
            self.send(Span { start, end, fraction: Some(fraction), ..Span::default() }, |piece| {
                piece.records.extend(indices.clone().map(Record::blank));
                piece.stops.extend(indices.clone().map(|index| position(index + 1)));
            })?;
            (next, largest) = (indices.end, 2 * (indices.end - indices.start));
        }
        Ok(())
    }
}
