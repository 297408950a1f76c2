//! `generate`: the puzzles of a seed, by index.

use std::ops::{ControlFlow, Range, RangeInclusive};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::batch::job::Job;
use crate::batch::monitor::Monitor;
use crate::batch::search::MISSING;

use crate::batch::task::{Outline, Processed, Supply, Task};
use crate::batch::work::Work;
use crate::board::{Grid, Shape};
use crate::error::Error;
use crate::event::Event;
use crate::format::Record;
use crate::format::write::{Column, Facets, Plain, Values};
use crate::generate::{Distinct, Found, GenerateError, Generator, Plan};
use crate::input::Input;
use crate::locks::lock;
use crate::logic::Hardest;
use crate::output::{EARLIER_STREAM, Identity, SEED};
use crate::report::{CLUES, Summary, bar, grouped, plural};
use crate::solve::Status;

const UNIQUE: &str = Status::Unique.name();
/// The grids that were cut to get the puzzles, or the steps of the walks on a pattern.
const ATTEMPTS: &str = "attempts";

/// Attempts between two reports of how many succeed. They take a few milliseconds.
const ATTEMPTS_PER_REPORT: u64 = 256;

const BAR_WIDTH: u64 = 30;

impl Job {
    /// Writes the generator's puzzles with the indices `0..count`. If there are not so many different
    /// ones, the job ends well with those, and the summary counts the rest as `"missing"`.
    ///
    /// ```
    /// use gridmill::Generator;
    /// use gridmill::batch::{Job, Output};
    ///
    /// let mut text = Vec::new();
    /// Job::generate(Generator::new(1), 10).run(Output::Stream(&mut text), |_| {})?;
    /// assert_eq!(text.len(), 10 * 82);
    /// # Ok::<(), gridmill::batch::Error>(())
    /// ```
    pub fn generate(generator: Generator, count: u64) -> Self {
        Self::new([], move || Generate {
            generator: generator.clone(),
            count,
            so_far: Yield::default(),
            unread: AtomicU64::new(0),
            distinct: generator
                .watches_for_repeats()
                .then(|| Distinct::new(generator.clone()).into()),
        })
    }
}

struct Generate {
    generator: Generator,
    count: u64,
    so_far: Yield,
    /// For puzzles that have to be made in order.
    distinct: Option<Mutex<Distinct>>,
    /// The records of an earlier release from which no puzzle could be read back.
    unread: AtomicU64,
}

/// In this run, on all threads.
#[derive(Default)]
struct Yield {
    attempts: AtomicU64,
    accepted: AtomicU64,
}

impl Task for Generate {
    fn outline(&self) -> Outline {
        let outline = Outline::new::<Found<Grid>>("generate", &[UNIQUE])
            .taking_variants()
            .totalling(&[ATTEMPTS, MISSING]);
        Outline {
            schema: outline
                .schema
                .showing("rating", self.generator.wanted_ratings().is_some())
                .showing("technique", self.generator.technique.is_some()),
            supply: match self.distinct {
                Some(_) => Supply::Search { count: self.count, time_limit: None },
                None => Supply::Blanks(self.count),
            },
            genre: self.generator.genre(),
            facets: Facets::of_variant(self.generator.grid_shape(), self.generator.variant),
            // Until the share of attempts that succeed is known, one puzzle may be a long job.
            grain: if self.generator.filters() { 1 } else { outline.grain },
            solver: self.generator.solver,
            ..outline
        }
    }

    fn validate(&self) -> Result<(), Error> {
        self.generator.validate().map_err(Error::from)
    }

    fn identify(&self, identity: &mut Identity) {
        let Self { generator, count, so_far: _, distinct: _, unread: _ } = self;
        let Generator {
            seed,
            shape: _,
            variant,
            plan,
            stop_at,
            pattern,
            clues,
            ratings,
            technique,
            grid,
            max_attempts: _,
            solver: _,
        } = generator;
        identity.set("n", count);
        identity.set(SEED, seed);
        identity
            .option("box", Some(generator.grid_shape()).filter(|&shape| shape != Shape::CLASSIC));
        identity.option("variant", generator.genre().is_variant().then_some(variant));
        match plan {
            Plan::Orbits(symmetry) => identity.set("symmetry", symmetry),
            Plan::Cuts([quads, pairs, singles]) => {
                identity.set("the cuts", format!("{quads} quads, {pairs} pairs, {singles} singles"))
            }
        }
        identity.range("stop-at", stop_at.as_ref());
        identity.option("pattern", *pattern);
        identity.range(
            "clues",
            clues.as_ref().filter(|&clues| *clues != (0..=generator.grid_shape().cell_count())),
        );
        identity.range("rating", ratings.as_ref());
        identity.option("technique", *technique);
        identity.option("the grid", *grid);
    }

    fn inherit(&self, indices: Range<u64>, output: Input) {
        let Some(mut distinct) = self.distinct.as_ref().map(lock) else { return };
        let (mut left, mut unread) = (indices.end - indices.start, indices.end - indices.start);
        distinct.give_up(indices);
        // An output may have no column of puzzles, and its job must still be finished.
        let _ = output.shape(self.generator.grid_shape()).read(|entry| {
            if let Ok(puzzle) = entry.puzzle {
                distinct.pass_over(&puzzle);
                unread -= 1;
            }
            left -= 1;
            if left == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        self.unread.store(unread, Ordering::Relaxed);
    }

    fn process(&self, work: &mut Work<'_>) -> Processed<'_> {
        let (Some(first), Some(last)) = (work.remaining().first(), work.remaining().last()) else {
            return Ok(None);
        };
        let (indices, monitor) = (first.line..=last.line, work.monitor);
        let (found, failure) = match &self.distinct {
            Some(distinct) => {
                monitor.on_all_threads(|| self.in_order(&mut lock(distinct), indices, monitor))?
            }
            None => self.at_once(indices, monitor),
        };
        for (blank, found) in work.advance(found.len()).iter().zip(&found) {
            work.tally.add(UNIQUE, 1);
            work.tally.add(ATTEMPTS, found.attempts);
            work.tally.add_at(CLUES, found.made.puzzle.clue_count());
            found.rating.inspect(|rating| work.tally.add_rating(*rating));
            work.write(blank, found);
        }
        failure.map_or(Ok(None), |failure| Err(Error::from(failure)))
    }

    fn summarize(&self, summary: &mut Summary) {
        let seed = self.generator.seed;
        summary.state("seed", seed);
        let histogram = summary.tally.histogram(CLUES).to_vec();
        let tallest = histogram.iter().copied().max().unwrap_or(1);
        for (clues, count) in histogram.into_iter().enumerate().filter(|&(_, count)| count > 0) {
            let (width, bar) = (grouped(tallest).len(), bar(count, tallest, BAR_WIDTH));
            summary.say(format!("{clues} clues {:>width$} {bar}", grouped(count)));
        }
        let (puzzles, attempts) = (summary.records(), summary.count(ATTEMPTS));
        let effort = (attempts > puzzles).then(|| format!(", in {}", plural(attempts, "attempt")));
        let effort = effort.unwrap_or_default();
        summary.say(format!("{} from seed {seed}{effort}", plural(puzzles, "puzzle")));
        if summary.count(MISSING) > 0 {
            let why = "further attempts only repeat them, and no puzzle is written twice";
            summary.warn(format!("there are no more puzzles with these options: {why}"), None);
        }
        summary.warn_of(
            EARLIER_STREAM,
            "came from version 0.1.0, in which a seed stood for other puzzles; they are kept, and \
             the rest come from the new stream",
        );
        if let unread @ 1.. = self.unread.load(Ordering::Relaxed) {
            let why = "the output does not show their puzzles, so they may have come again";
            summary
                .warn(format!("{} of those could not be read back: {why}", grouped(unread)), None);
        }
    }
}

/// The puzzles as far as they were found, and why the next was not, unless the job is stopping.
type Made = (Vec<Found<Grid>>, Option<GenerateError>);

impl Generate {
    fn at_once(&self, indices: RangeInclusive<u64>, monitor: &Monitor<'_>) -> Made {
        // Giving up on time would lose the attempts so far, and a rare puzzle would never come.
        let (mut attempts, mut accepted) = (0, 0);
        let mut pulse = |is_accepted| {
            (attempts, accepted) = (attempts + 1, accepted + u64::from(is_accepted));
            if attempts == ATTEMPTS_PER_REPORT {
                self.report_yield(monitor, attempts, accepted);
                (attempts, accepted) = (0, 0);
            }
            if monitor.is_stopping() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let found = self.generator.make(indices.clone(), &mut pulse, &|| monitor.is_stopping());
        self.report_yield(monitor, attempts, accepted);
        let missing = indices.into_iter().nth(found.len()).filter(|_| !monitor.is_stopping());
        (found, missing.map(|index| self.generator.out_of_attempts(index)))
    }

    /// Ends where more candidates are needed, so that what has been found is written soon.
    fn in_order(
        &self,
        distinct: &mut Distinct,
        indices: RangeInclusive<u64>,
        monitor: &Monitor<'_>,
    ) -> Made {
        let (mut found, mut failure) = (Vec::new(), None);
        for index in indices {
            match distinct.puzzle(index, self.count, &|| monitor.is_stopping()) {
                Ok(puzzle) => found.extend(puzzle),
                Err(error) => failure = Some(error),
            }
            if failure.is_some() || !distinct.has_candidates() {
                break;
            }
        }
        let attempts = found.iter().map(|found| found.attempts).sum();
        self.report_yield(monitor, attempts, found.len() as u64);
        (found, failure)
    }

    fn report_yield(&self, monitor: &Monitor<'_>, attempts: u64, accepted: u64) {
        let add = |total: &AtomicU64, count| total.fetch_add(count, Ordering::Relaxed) + count;
        if self.generator.filters() {
            monitor.tell(Event::Yield {
                attempts: add(&self.so_far.attempts, attempts),
                accepted: add(&self.so_far.accepted, accepted),
            });
        }
    }
}

impl Values for Found<Grid> {
    const COLUMNS: &[Column<Self>] = &[
        Column::integer("index", |blank, _| Some(blank.line)),
        Column::board("puzzle", |_, row| Some(&row.made.puzzle)),
        Column::board("solution", |_, row| Some(&row.made.solution)),
        Column::integer("clues", |_, row| Some(row.made.puzzle.clue_count() as u64)),
        Column::<Self>::rating("rating", |_, row| {
            row.rating.or_else(|| Some(Hardest::of(&row.made.puzzle).rating))
        })
        .optional(),
        Column::<Self>::text("technique", |_, row| {
            Some(Hardest::of(&row.made.puzzle).technique?.name().into())
        })
        .optional(),
    ];

    fn plain<'a>(&'a self, _: &'a Record) -> Plain<'a> {
        Plain::Answer(Some(&self.made.puzzle), None)
    }
}
