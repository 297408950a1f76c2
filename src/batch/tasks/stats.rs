//! `stats`: a corpus in figures and histograms. It writes a report, and no records.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard};

use rayon::prelude::*;

use super::gathering::Gathering;
use super::passed_on::Drafts;
use crate::batch::job::Job;
use crate::batch::monitor::Monitor;
use crate::batch::size_limit::SizeLimit;
use crate::batch::task::{Needs, Outline, Processed, Task, at_its_turn};
use crate::batch::work::Work;
use crate::board::{Grid, Shape};
use crate::corpus::{Classes, Equivalence, Keys, Sample};
use crate::error::Error;
use crate::event::Event;
use crate::format::Record;
use crate::format::write::{Column, Plain, Report, Values};
use crate::input::Input;
use crate::locks::lock;
use crate::logic::{Hardest, Rating};
use crate::output::Identity;
use crate::report::{
    GUESSES, Headline, INVALID, RATED, RECORDS, Summary, Tally, guesses_index, percent, plural,
};
use crate::solve::{Outcome, Status};

const UNIQUE: &str = Status::Unique.name();
const STATUSES: &[&str] = &[UNIQUE, Status::Multiple.name(), Status::Unsolvable.name(), INVALID];
const MINIMAL: &str = "minimal";
const DISTINCT: &str = "distinct";
const DUPLICATE: &str = "duplicate";
const FAMILIES: &str = "families";

impl Job {
    /// Writes a description of the puzzles: histograms as text, one JSON object, or a CSV of counts.
    /// Like [`dedup`](Self::dedup), it remembers each class, and it counts the
    /// [families](Equivalence::Family). At the sizes that have no canonical
    /// form, [`Equivalence::Puzzle`] means [`Equivalence::Exact`].
    ///
    /// ```
    /// use gridmill::batch::{Equivalence, Input, Job, Output};
    ///
    /// let summary = Job::stats(Equivalence::Puzzle, [Input::file("datasets/typical.txt")])
    ///     .run(Output::Stream(&mut std::io::stdout()), |_| {})?;
    /// assert_eq!(summary.count("minimal"), summary.records());
    /// assert!(summary.to_html().contains("<svg"));
    /// # Ok::<(), gridmill::batch::Error>(())
    /// ```
    pub fn stats(by: Equivalence, inputs: impl IntoIterator<Item = Input>) -> Self {
        Self::new(inputs, move || Stats::new(by, false, None))
    }

    /// Like [`stats`](Self::stats), and also [rates](crate::Board::rate) the unique puzzles: all, or
    /// a uniform sample of them that is the same on every run.
    pub fn stats_rated(
        by: Equivalence,
        sample: Option<NonZeroUsize>,
        inputs: impl IntoIterator<Item = Input>,
    ) -> Self {
        Self::new(inputs, move || Stats::new(by, sample.is_none(), sample))
    }
}

struct Stats {
    by: Equivalence,
    rates_all: bool,
    seen: Mutex<Seen>,
    families: Gathering,
}

struct Seen {
    /// Unless the families know them already.
    classes: Classes,
    /// The unique puzzles to rate at the end.
    sample: Option<Sample<Grid>>,
}

impl Stats {
    fn new(by: Equivalence, rates_all: bool, sample: Option<NonZeroUsize>) -> Self {
        let seen = Seen { classes: Classes::default(), sample: sample.map(Sample::new) };
        Self { by, rates_all, seen: Mutex::new(seen), families: Gathering::new() }
    }

    /// The equivalence in force.
    fn by(&self, shape: Shape) -> Equivalence {
        let is_possible = SizeLimit::of_equivalence(self.by)
            .is_none_or(|limit| limit.check(shape.into()).is_ok());
        if is_possible { self.by } else { Equivalence::Exact }
    }

    fn seen(&self) -> MutexGuard<'_, Seen> {
        lock(&self.seen)
    }
}

impl Task for Stats {
    fn outline(&self) -> Outline {
        let outline = Outline::new::<Figure>("stats", STATUSES)
            .taking_variants()
            .totalling(&[MINIMAL, DISTINCT, DUPLICATE, FAMILIES, RATED])
            .reading(Needs { walks: true, ..Needs::default() })
            .limited(SizeLimit::of_equivalence(self.by).filter(|_| self.by.needs_solution()))
            .remembering_classes();
        let grain = if self.rates_all { 8 } else { outline.grain };
        Outline { grain, writes_records: false, ..outline }
    }

    fn identify(&self, identity: &mut Identity) {
        let Self { by, rates_all, seen: _, families: _ } = self;
        identity.set("by", by.name());
        identity.flag("rate", *rates_all);
    }

    fn process(&self, work: &mut Work<'_>) -> Processed<'_> {
        let is_sampled = self.seen().sample.is_some();
        let (mut classes, mut arrivals, mut sampled) =
            (Keys::default(), self.families.arrivals(None), Vec::new());
        let engines = work.engines;
        let check_minimal = |records: &[Record], outcomes: Vec<Outcome<Grid>>| {
            let unique = records
                .iter()
                .zip(&outcomes)
                .filter(|(_, outcome)| outcome.status == Status::Unique);
            let unique: Vec<Grid> =
                unique.filter_map(|(record, _)| record.grid().cloned()).collect();
            Some((outcomes, engines.redundant_clues(&unique)?, unique))
        };
        while let Some((records, (outcomes, redundant, unique))) =
            work.take_some_solved(check_minimal)
        {
            for (record, outcome) in records.iter().zip(&outcomes) {
                let Some(puzzle) = record.grid() else {
                    work.count(record, INVALID);
                    continue;
                };
                work.count(record, outcome.status.name());
                work.tally.add_at(GUESSES, guesses_index(outcome.guesses));
                arrivals.push(record, puzzle, outcome);
                if matches!(self.by, Equivalence::Exact | Equivalence::Solution) {
                    classes.push(&self.by.representative(puzzle, outcome));
                }
            }
            work.tally.add(MINIMAL, redundant.into_iter().filter(Option::is_none).count() as u64);
            for puzzle in unique {
                if self.rates_all {
                    work.tally.add_rating(Hardest::of(&puzzle).rating);
                }
                sampled.extend(is_sampled.then_some(puzzle));
            }
        }
        at_its_turn(move |work| {
            let mut seen = self.seen();
            classes.iter().try_for_each(|class| seen.classes.insert(class).map(drop))?;
            if let Some(sample) = &mut seen.sample {
                sampled.drain(..).for_each(|puzzle| sample.offer(puzzle));
            }
            arrivals.enter(&Drafts::default(), work)
        })
    }

    fn conclude(&self, tally: &mut Tally, monitor: &Monitor<'_>) -> Processed<'_> {
        self.families.settle(monitor)?;
        let (seen, families) = (self.seen(), &self.families.lock().families);
        let distinct = match self.by {
            Equivalence::Puzzle => families.members() as u64,
            Equivalence::Family => families.count(),
            Equivalence::Exact | Equivalence::Solution => seen.classes.len() as u64,
        };
        tally.add(FAMILIES, families.count());
        tally.add(DISTINCT, distinct);
        tally.add(DUPLICATE, tally.get(RECORDS) - tally.get(INVALID) - distinct);

        let Some(puzzles) = seen.sample.as_ref().map(Sample::items) else { return Ok(None) };
        let (records, done) = (tally.get(RECORDS), AtomicUsize::new(0));
        let rate = |puzzle: &Grid| {
            let fraction = done.fetch_add(1, Ordering::Relaxed) as f64 / puzzles.len() as f64;
            monitor.tell(Event::Progress { records, fraction: Some(fraction) });
            monitor.check().map(|()| Hardest::of(puzzle).rating)
        };
        let ratings: Result<Vec<Rating>, Error> =
            monitor.on_all_threads(|| puzzles.par_iter().map(rate).collect())?;
        ratings?.into_iter().for_each(|rating| tally.add_rating(rating));
        Ok(None)
    }

    fn summarize(&self, summary: &mut Summary) {
        let (unique, puzzles) = (summary.count(UNIQUE), summary.records() - summary.count(INVALID));
        let share = (unique > 0).then(|| summary.count(MINIMAL) as f64 / unique as f64);
        summary.state("minimal_share", share);
        let by = self.by(summary.shape);
        summary.state("by", by.name());
        let likeness = match by {
            Equivalence::Exact => "equal to an earlier one",
            Equivalence::Puzzle => "equivalent to an earlier one",
            Equivalence::Solution => "with a solution equivalent to an earlier one's",
            Equivalence::Family => "related to an earlier one",
        };
        for (name, whole, noun, meaning) in [
            (UNIQUE, puzzles, "puzzle", "with exactly one solution"),
            (MINIMAL, unique, "unique puzzle", "with no clue to spare"),
            (DUPLICATE, puzzles, "puzzle", likeness),
        ] {
            let number = summary.count(name);
            let (share, among) = (percent(number, whole), plural(whole, noun));
            let words = format!("{name}: {share} of {among}, {meaning}");
            summary.headlines.push(Headline { number, words });
        }
        let words = format!("{FAMILIES}: sets of puzzles that are linked through relatives");
        summary.headlines.push(Headline { number: summary.count(FAMILIES), words });
        self.families.summarize(summary);
    }

    fn report(&self, summary: &Summary, work: &mut Work<'_>) {
        let totals = [(RECORDS, summary.records())].into_iter().chain(summary.totals());
        let mut figures: Vec<Figure> = totals
            .map(|(name, count)| Figure { table: "total", value: name.into(), count })
            .collect();
        for chart in summary.charts() {
            let figure = |(value, count)| Figure { table: chart.name, value, count };
            figures.extend(chart.filled_bars().cloned().map(figure));
        }
        let report = Report { text: summary.to_text(), json: summary.findings().to_string() };
        work.write_report(&report, &figures);
    }
}

/// A total, or one bar of a chart.
struct Figure {
    table: &'static str,
    value: String,
    count: u64,
}

impl Values for Figure {
    const COLUMNS: &[Column<Self>] = &[
        Column::text("table", |_, row| Some(row.table.into())),
        Column::text("value", |_, row| Some(row.value.as_str().into())),
        Column::integer("count", |_, row| Some(row.count)),
    ];
    const HAS_PLAIN_BOARDS: bool = false;

    fn plain<'a>(&'a self, _: &'a Record) -> Plain<'a> {
        Plain::Remark(None, format!("{} {} {}", self.table, self.value, self.count).into())
    }
}
