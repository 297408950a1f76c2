//! Takes the chunks of a job's inputs, and sends them to the workers.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use crc32fast::Hasher;

use super::extent::{Arrival, Extent, Span};
use super::feeder::Feeder;
use super::work::LARGEST_PIECE;
use crate::error::{Error, Refusal};
use crate::format::read::{Chunk, Findings, Preview, ReadError, Sink};
use crate::format::write::Facets;
use crate::format::{Fields, Record};
use crate::input::Sequence;
use crate::relay::Relay;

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
        let facets = records
            .iter()
            .filter_map(Record::grid)
            .map(Facets::of)
            .fold(Facets::default(), Facets::and);
        // One classic puzzle is enough for a task that takes no others to go on.
        let genre = records.iter().filter_map(Record::genre).filter(|it| it.shape == shape).min();
        let fields = Fields::union(records.iter().map(Record::fields));
        let columns =
            || if is_reference { Ok(()) } else { plan.settle_columns(&fields, types, facets) };
        plan.settle_genre(genre.unwrap_or(shape.into()))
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
