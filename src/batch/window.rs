//! Lets through the part of the input that a shard, or a resumed run, has to do.
//!
//! An input is counted in units: the lines of a list, or the records of another format. A shard is
//! a range of units, and a resumed job passes over the units that are done.

use std::ops::Range;
use std::sync::Arc;

use serde_json::Value;

use super::feeder::Feeder;
use super::piece::{Piece, Span, Stop};
use crate::board::Shape;
use crate::error::{Failure, Refusal};
use crate::format::read::{Findings, LineSyntax, Lines, ReadError, Sink};
use crate::format::{FieldTypes, FieldValue, Fields, Puzzle, Record};
use crate::input::Sequence;
use crate::output::Position;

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
}

/// Sends the units of `extent` to the workers, and says what each input turned out to be.
pub(super) fn send_inputs<'a>(
    inputs: &Sequence<'a>,
    extent: Extent,
    feeder: Feeder<'_, '_, 'a>,
) -> Result<Vec<Findings>, Failure> {
    let (position, digest, field_types) = Default::default();
    let mut window = Window { inputs, extent, feeder, position, digest, field_types, halt: None };
    let mut findings = Vec::new();
    let result = inputs.read_into(&mut window, &mut findings);
    let reached = window.position.units;
    let is_short = window.extent.resumed.is_some_and(|resumed| reached < resumed.units);
    match (result, window.halt) {
        (_, Some(Halt::Refused(refusal))) => Err(refusal.into()),
        (Ok(()), _) if is_short => Err(input_changed().into()),
        (Ok(()), _) | (_, Some(Halt::ShardDone)) => Ok(findings),
        (Err(error), None) => Err(error.into()),
    }
}

fn input_changed() -> Refusal {
    Refusal::Stale { reason: "the input has changed".into() }
}

enum Halt {
    ShardDone,
    Refused(Refusal),
}

struct Window<'w, 'f, 'i, 'a> {
    inputs: &'w Sequence<'a>,
    extent: Extent,
    feeder: Feeder<'f, 'i, 'a>,
    /// The position after all the units read so far.
    position: Position,
    digest: crc32fast::Hasher,
    field_types: FieldTypes,
    halt: Option<Halt>,
}

impl<'a> Window<'_, '_, '_, 'a> {
    /// Of the next `count` units, how many to pass over and how many after those to work on.
    fn divide(&self, count: usize) -> (usize, usize) {
        let start = self.extent.resumed.map_or(self.extent.units.start, |resumed| resumed.units);
        let before = |end: u64| end.saturating_sub(self.position.units).min(count as u64) as usize;
        (before(start), before(self.extent.units.end).saturating_sub(before(start)))
    }

    /// Counts units that were just added to the checksum, and checks them against the earlier run.
    fn advance(&mut self, count: usize) -> Result<Position, ReadError> {
        let units = self.position.units + count as u64;
        self.position = Position { units, digest: self.digest.clone().finalize() };
        match self.extent.resumed {
            Some(resumed) if resumed.units == units && resumed != self.position => {
                Err(self.stop(Halt::Refused(input_changed())))
            }
            _ => Ok(self.position),
        }
    }

    fn pass_record(&mut self, record: &Record) -> Result<Stop, ReadError> {
        if self.extent.is_resumable {
            digest_record(record, &mut self.digest);
        }
        self.advance(1).map(|position| Stop { position, passed_over: 0 })
    }

    fn pass_lines(&mut self, lines: Lines<'_>) -> Result<(), ReadError> {
        if self.extent.is_resumable {
            self.digest.update(lines.text);
        }
        self.advance(lines.count).map(drop)
    }

    fn stop(&mut self, halt: Halt) -> ReadError {
        self.halt = Some(halt);
        ReadError::Stopped
    }

    /// Sends the units that have passed since `start`.
    fn send(&mut self, start: Position, fill: impl FnMut(&mut Piece<'a>)) -> Result<(), ReadError> {
        let (end, shard) = (self.position, &self.extent.units);
        let fraction = match self.extent.total_bytes {
            _ if shard.end != u64::MAX => {
                Some((end.units - shard.start) as f64 / (shard.end - shard.start) as f64)
            }
            total => {
                total.map(|total| self.inputs.bytes_read().min(total) as f64 / total.max(1) as f64)
            }
        };
        let input = self.inputs.current();
        let span =
            Span { input: &input.name, is_reference: input.is_reference, start, end, fraction };
        self.feeder.send(span, fill).map_err(|_| ReadError::Stopped)
    }

    fn stop_if_done(&mut self) -> Result<(), ReadError> {
        let is_done = self.position.units >= self.extent.units.end;
        if is_done { Err(self.stop(Halt::ShardDone)) } else { Ok(()) }
    }

    /// Takes the carried columns from the input's first records, whichever part this run does.
    fn settle_columns(&mut self, records: &[Record]) -> Result<(), ReadError> {
        if self.inputs.current().is_reference {
            return Ok(());
        }
        let fields = records.iter().map(Record::fields).find(|fields| !fields.is_empty());
        let settled =
            self.feeder.plan.settle_columns(fields.unwrap_or(Fields::NONE), &self.field_types);
        settled.map_err(|refusal| self.stop(Halt::Refused(refusal)))
    }
}

impl Sink for Window<'_, '_, '_, '_> {
    fn appetite(&self) -> usize {
        // Units that are passed over take no time, so the pace of the workers does not apply.
        self.feeder.size().max(self.divide(1 << 12).0)
    }

    fn declare(&mut self, types: FieldTypes) {
        if !self.inputs.current().is_reference {
            self.field_types = types;
        }
    }

    fn expect(&mut self, shape: Shape) -> Result<(), ReadError> {
        self.feeder.plan.settle_shape(shape).map_err(|refusal| self.stop(Halt::Refused(refusal)))
    }

    fn records(&mut self, records: Vec<Record>) -> Result<(), ReadError> {
        self.settle_columns(&records)?;
        let (skipped, wanted) = self.divide(records.len());
        let mut records = records.into_iter();
        records
            .by_ref()
            .take(skipped)
            .try_for_each(|record| self.pass_record(&record).map(drop))?;
        let beyond = records.len() - wanted;
        while records.len() > beyond {
            let (start, size) = (self.position, self.feeder.size().min(records.len() - beyond));
            let stops = records.as_slice()[..size].iter().map(|record| self.pass_record(record));
            let stops = stops.collect::<Result<Vec<_>, _>>()?;
            self.send(start, |piece| {
                piece.records.extend(records.by_ref().take(size));
                piece.stops.extend(&stops);
            })?;
        }
        self.stop_if_done()
    }

    fn lines(&mut self, lines: Lines<'_>, syntax: &Arc<LineSyntax>) -> Result<(), ReadError> {
        let (skipped, wanted) = self.divide(lines.count);
        let (skipped, rest) = lines.split(skipped);
        let (wanted, _) = rest.split(wanted);
        self.pass_lines(skipped)?;
        if wanted.count > 0 {
            let start = self.position;
            self.pass_lines(wanted)?;
            self.send(start, |piece| {
                piece.raw = Some((Arc::clone(syntax), wanted.with_text(&[])));
                piece.text.clear();
                piece.text.extend_from_slice(wanted.text);
            })?;
        }
        self.stop_if_done()
    }
}

/// Resume files store the result, so what goes into it must not change.
fn digest_record(record: &Record, digest: &mut crc32fast::Hasher) {
    digest.update(&record.line.to_le_bytes());
    match &record.puzzle {
        Puzzle::Grid(grid) => digest.update(grid.cells()),
        Puzzle::Pencilmarks(candidates) => {
            candidates.0.iter().for_each(|mask| digest.update(&mask.to_le_bytes()))
        }
        Puzzle::Invalid(_) => {}
    }
    if let Some(Ok(solution)) = record.solution() {
        digest.update(solution.cells());
    }
    for field in record.fields().iter() {
        let value = match field.value {
            FieldValue::Null => Value::Null,
            FieldValue::Text(text) => text.into(),
            FieldValue::Json(json) => serde_json::from_str(json).unwrap_or_default(),
        };
        digest.update(value.to_string().as_bytes());
    }
}
