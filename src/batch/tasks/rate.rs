//! `rate`: how hard each puzzle is for people.

use crate::batch::job::Job;
use crate::batch::task::{Outline, Processed, Task};
use crate::batch::work::Work;
use crate::board::Board;
use crate::format::Record;
use crate::format::write::{Column, Plain, Values};
use crate::input::Input;
use crate::logic::{Grade, Technique};
use crate::output::Identity;
use crate::report::{INVALID, RATED};
use crate::solve::{Solver, Status};

const STATUSES: &[&str] =
    &[Status::Unique.name(), Status::Multiple.name(), Status::Unsolvable.name(), INVALID];

impl Job {
    /// Gives each puzzle its [rating](crate::Board::rate), or its status if it is not unique.
    pub fn rate(inputs: impl IntoIterator<Item = Input>) -> Self {
        Self::new(inputs, || Rate)
    }
}

struct Rate;

impl Task for Rate {
    fn outline(&self) -> Outline {
        // The hardest puzzles take a hundred times the usual.
        Outline { grain: 4, ..Outline::new::<Rated>("rate", STATUSES).totalling(&[RATED]) }
    }

    fn identify(&self, _: &mut Identity) {
        let Self = self;
    }

    fn process(&self, work: &mut Work<'_>) -> Processed<'_> {
        work.each_solved(
            Solver::new(),
            |_| true,
            |work, record, outcome| {
                let unique = record.board().filter(|_| outcome.status == Status::Unique);
                let rated = Rated {
                    status: record.board().map_or(INVALID, |_| outcome.status.name()),
                    solution: unique.and(outcome.solution),
                    grade: unique.map(Grade::of_unique),
                };
                rated.grade.inspect(|grade| work.tally.add_rating(grade.rating));
                work.count(record, rated.status);
                work.write(record, &rated);
            },
        );
        Ok(None)
    }
}

/// Only a unique puzzle has a solution and a grade here.
struct Rated {
    status: &'static str,
    solution: Option<Board>,
    grade: Option<Grade>,
}

impl Values for Rated {
    const COLUMNS: &[Column<Self>] = &[
        Column::LINE,
        Column::PUZZLE,
        Column::board("solution", |_, row| row.solution.as_ref()),
        Column::text("status", |_, row| Some(row.status.into())),
        Column::CLUES,
        Column::rating("rating", |_, row| Some(row.grade?.rating)),
        Column::text("technique", |_, row| Some(row.grade?.hardest?.name().into())),
        Column::integer("steps", |_, row| Some(row.grade?.steps as u64)),
        Column::words("techniques", |_, row| {
            Some(row.grade?.techniques().map(Technique::name).collect())
        }),
        Column::text("detail", |record, row| {
            row.grade.is_none().then(|| record.fault())?.map(Into::into)
        }),
    ];
    const HAS_PLAIN_BOARDS: bool = false;

    fn plain<'a>(&'a self, record: &'a Record) -> Plain<'a> {
        let words = self.grade.map_or(self.status.into(), |grade| {
            format!("{} {}", grade.rating, grade.hardest.map_or("none", Technique::name)).into()
        });
        Plain::Remark(record.board(), words)
    }
}
