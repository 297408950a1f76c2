//! `rate`: how hard each puzzle is for people.

use crate::batch::job::Job;
use crate::batch::size_limit::SizeLimit;
use crate::batch::task::{Outline, Processed, Task};
use crate::batch::work::Work;
use crate::board::{Board, Grid};
use crate::format::Record;
use crate::format::write::{Column, Plain, Values};
use crate::input::Input;
use crate::logic::measures::backdoor::backdoor_size;
use crate::logic::measures::depth::trial_depth;
use crate::logic::{Grade, Hardest, Technique};
use crate::output::Identity;
use crate::report::{INVALID, RATED};
use crate::solve::Status;

const STATUSES: &[&str] =
    &[Status::Unique.name(), Status::Multiple.name(), Status::Unsolvable.name(), INVALID];

/// The columns that need the puzzle to be rated, and the measures that do not.
const FROM_THE_HARDEST: &[&str] = &["rating", "technique"];
const FROM_THE_GRADE: &[&str] = &["steps", "techniques", "pearl", "diamond", "nested"];
const OTHER_MEASURES: &[&str] = &["depth", "backdoor", "automorphisms"];

impl Job {
    /// Gives each puzzle its [rating](crate::Board::rate), or its status if it is not unique.
    pub fn rate(inputs: impl IntoIterator<Item = Input>) -> Self {
        Self::new(inputs, || Rate { nested: false })
    }

    /// The same, [through nested chains](crate::Board::rate_nested).
    pub fn rate_nested(inputs: impl IntoIterator<Item = Input>) -> Self {
        Self::new(inputs, || Rate { nested: true })
    }
}

struct Rate {
    nested: bool,
}

impl Task for Rate {
    fn outline(&self) -> Outline {
        // The hardest puzzles take a hundred times the usual, and far more with nested chains.
        let grain = if self.nested { 1 } else { 4 };
        Outline { grain, ..Outline::new::<Rated>("rate", STATUSES).totalling(&[RATED]) }
            .taking_variants()
            .limited(OTHER_MEASURES.iter().map(|name| SizeLimit::classic_column(name)))
    }

    fn identify(&self, identity: &mut Identity) {
        let Self { nested } = self;
        identity.option("nested", nested.then_some(true));
    }

    fn process(&self, work: &mut Work<'_>) -> Processed<'_> {
        let shows_any = |columns: &[&str]| columns.iter().any(|column| work.shows(column));
        // The summary counts ratings even if no column shows them, unless other measures are asked for.
        let is_rated = shows_any(FROM_THE_HARDEST) || !shows_any(OTHER_MEASURES);
        let is_graded = shows_any(FROM_THE_GRADE) || is_rated && self.nested;
        work.each_solved(|work, record, outcome| {
            let unique = record.grid().filter(|_| outcome.status == Status::Unique);
            let grade = unique
                .filter(|_| is_graded)
                .map(|puzzle| Grade::of_unique_with(puzzle, self.nested));
            let rated = Rated {
                status: record.grid().map_or(INVALID, |_| outcome.status.name()),
                solution: unique.and(outcome.solution.clone()),
                hardest: grade
                    .map(Hardest::from)
                    .or_else(|| unique.filter(|_| is_rated).map(Hardest::of)),
                grade,
            };
            rated.hardest.inspect(|hardest| work.tally.add_rating(hardest.rating));
            work.count(record, rated.status);
            work.write(record, &rated);
        });
        Ok(None)
    }
}

/// Only a unique puzzle has a solution and a grade here.
struct Rated {
    status: &'static str,
    solution: Option<Grid>,
    hardest: Option<Hardest>,
    grade: Option<Grade>,
}

impl Rated {
    /// Takes a measure of a unique puzzle and its solution.
    fn measure(&self, record: &Record, measure: fn(&Board, &Board) -> usize) -> Option<u64> {
        Some(measure(record.board()?, self.solution.as_ref()?.as_board()?) as u64)
    }
}

impl Values for Rated {
    const COLUMNS: &[Column<Self>] = &[
        Column::LINE,
        Column::PUZZLE,
        Column::board("solution", |_, row| row.solution.as_ref()),
        Column::text("status", |_, row| Some(row.status.into())),
        Column::CLUES,
        Column::rating("rating", |_, row| Some(row.hardest?.rating)),
        Column::text("technique", |_, row| Some(row.hardest?.technique?.name().into())),
        Column::integer("steps", |_, row| Some(row.grade?.steps as u64)),
        Column::words("techniques", |_, row| {
            Some(row.grade?.techniques().map(Technique::name).collect())
        }),
        Column::text("detail", |record, row| {
            row.solution.is_none().then(|| record.fault())?.map(Into::into)
        }),
        Column::<Self>::rating("pearl", |_, row| Some(row.grade?.pearl)).optional(),
        Column::<Self>::rating("diamond", |_, row| Some(row.grade?.diamond)).optional(),
        Column::<Self>::boolean("nested", |_, row| Some(row.grade?.is_nested())).optional(),
        Column::<Self>::integer("depth", |record, row| row.measure(record, trial_depth)).optional(),
        Column::<Self>::integer("backdoor", |record, row| row.measure(record, backdoor_size))
            .optional(),
        Column::<Self>::integer("automorphisms", |record, row| {
            row.measure(record, |puzzle, _| puzzle.canonical_ties())
        })
        .optional(),
    ];
    const HAS_PLAIN_BOARDS: bool = false;

    fn plain<'a>(&'a self, record: &'a Record) -> Plain<'a> {
        let words = self.hardest.map_or(self.status.into(), |Hardest { rating, technique }| {
            format!("{rating} {}", technique.map_or("none", Technique::name)).into()
        });
        Plain::Remark(record.grid(), words)
    }
}
