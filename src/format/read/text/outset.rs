//! What the start of a list, a table or JSON Lines shows, and how the rest goes to the workers.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use super::head::Head;
use super::layout::{Dialect, Reading, RowReader};
use super::loose::Loose;
use super::source::Source;
use super::unit::Unit;
use super::unread::{Seam, Unread};
use crate::format::Flaw;
use crate::format::read::chunk::Chunk;
use crate::format::read::error::ReadError;
use crate::format::read::options::Labels;
use crate::format::read::plan::{Sample, variant_named};
use crate::format::read::stream::Stream;
use crate::relay::Relay;

/// A part and what is made of it then stay in the processor's cache.
const MOST_BYTES: usize = 1 << 19;

pub(crate) struct Outset {
    dialect: Dialect,
    /// Where the first record starts, and the lines of titles before it.
    start: usize,
    titles: u64,
    stated_count: Option<u64>,
    /// The variant that a title names, and its line.
    variant: Option<(u64, Flaw)>,
    pub(super) sample: Sample,
    /// The bytes of a unit, on average.
    width: usize,
}

impl Outset {
    /// `None` if no row has come after `start` yet.
    pub(super) fn of(head: &Head<'_>, dialect: Dialect, start: usize) -> Option<Self> {
        let is_before =
            |&(_, unit): &(u64, Unit<'_>)| head.offset(unit) + unit.content.len().max(1) <= start;
        let before = head.lines(None).take_while(is_before);
        let titles = before.clone().map(|(_, unit)| unit.content.trim_ascii());
        let titles = Vec::from_iter(titles.filter(|title| !title.is_empty()));
        let stated_count = match titles[..] {
            [only] => String::from_utf8_lossy(only).parse().ok(),
            _ => None,
        };
        let named = |(line, unit): (u64, Unit<'_>)| {
            Some((line, variant_named(unit.content, &head.notation)?))
        };
        let variant = before.clone().find_map(named);

        let (mut sample, mut rows) = (Sample::default(), RowReader::new(&dialect, &head.notation));
        sample.is_table = matches!(dialect, Dialect::Table(_));
        let (mut units, mut bytes, line) = (0, 0, 1 + before.count() as u64);
        for (number, unit) in
            Unit::all(&head.text[start..], line, dialect.delimiter(), head.is_whole)
        {
            (units, bytes) = (units + 1, bytes + unit.whole.len());
            if rows.read(number, unit).is_ok() {
                sample.add(&rows.row, head.options);
            }
            if sample.is_complete() {
                break;
            }
        }
        sample.rows.first()?;
        let (titles, width) = (titles.len() as u64, bytes.div_ceil(units));
        Some(Self { dialect, start, titles, stated_count, variant, sample, width })
    }

    /// A first reading of a list shows which values its lines have.
    pub(super) fn of_list(head: &Head<'_>, start: usize) -> Option<Self> {
        let labels = head.options.labels;
        let rows = Self::of(head, Dialect::Loose(Loose { labels, ..Loose::default() }), start)?
            .sample
            .rows;
        let has_solution =
            2 * rows.iter().filter(|row| row.name(1) == b"solution").count() >= rows.len();
        let labels = if rows.iter().any(|row| row.remarks > 0) { Labels::Always } else { labels };
        let names = ["puzzle"].iter().chain(has_solution.then_some(&"solution"));
        let names = names.chain(["label", "note"].iter().filter(|_| labels == Labels::Always));
        let names = names.map(|name| name.as_bytes().to_vec()).collect();
        Self::of(head, Dialect::Loose(Loose { names, has_solution, labels }), start)
    }

    /// Cuts the text into parts, anywhere, and sends them.
    pub(crate) fn send(
        self,
        mut source: Source<'_>,
        stream: &mut Stream<'_>,
    ) -> Result<(), ReadError> {
        let Self { dialect, start, titles, stated_count, variant, sample, width } = self;
        stream.titled_variant = variant;
        let (plan, findings) = (stream.begin(&sample)?, &mut stream.findings);
        findings.format = match &dialect {
            Dialect::Loose(_) => "puzzle lines".into(),
            Dialect::Table(table) => format!("{table}, {}", plan.places()),
            Dialect::Json(_) => "JSON Lines".into(),
        };
        findings.row.is_plain_line = dialect.is_plain_line();
        (findings.passed_over, findings.stated_count) = (titles, stated_count);

        source.take(start);
        let reading = Arc::new(Reading { dialect, plan, width: width.into() });
        let mut relay = Relay::new(Seam { line: source.line, ..Seam::default() });
        loop {
            let bytes =
                stream.sink.units_wanted().saturating_mul(reading.width.load(Ordering::Relaxed));
            let part = source.next_part(bytes.clamp(1, MOST_BYTES), stream.sink.takes_bulk())?;
            let (is_last, reading) = (part.is_none(), Arc::clone(&reading));
            stream.send(Chunk::Unread(Unread { part, leg: relay.leg(), reading }))?;
            if is_last {
                return Ok(());
            }
        }
    }
}
