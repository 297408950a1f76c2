//! `canon`: each puzzle's canonical form.

use crate::batch::job::Job;
use crate::batch::size_limit::SizeLimit;
use crate::batch::task::{GivenSolutions, Needs, Outline, Processed, Task};
use crate::batch::work::Work;
use crate::board::Grid;
use crate::format::Record;
use crate::format::write::{Column, Plain, Values};
use crate::input::Input;
use crate::output::Identity;
use crate::report::{CONVERTED, INVALID};

impl Job {
    /// Writes each puzzle's [canonical form](crate::Board::canonical). Only 4x4, 6x6 and 9x9 have one.
    pub fn canon(inputs: impl IntoIterator<Item = Input>) -> Self {
        Self::new(inputs, || Canon)
    }
}

struct Canon;

impl Task for Canon {
    fn outline(&self) -> Outline {
        Outline::new::<Form>("canon", &[CONVERTED, INVALID])
            .limited([SizeLimit::canonical("canon")])
            .reading(Needs { solutions: GivenSolutions::ForColumns, ..Needs::default() })
    }

    fn identify(&self, _: &mut Identity) {
        let Self = self;
    }

    fn process(&self, work: &mut Work<'_>) -> Processed<'_> {
        work.each(|work, record| {
            work.count(record, record.grid().map_or(INVALID, |_| CONVERTED));
            work.count_dropped_solution(record);
            work.write(record, &Form(record.grid().and_then(Grid::canonical)));
        });
        Ok(None)
    }
}

struct Form(Option<Grid>);

impl Values for Form {
    const COLUMNS: &[Column<Self>] = &[
        Column::LINE,
        Column::PUZZLE,
        Column::GIVEN_SOLUTION,
        Column::board("canonical", |_, form| form.0.as_ref()),
        Column::CLUES,
        Column::FLAW,
    ];

    fn plain<'a>(&'a self, _: &'a Record) -> Plain<'a> {
        Plain::board_or(self.0.as_ref(), INVALID)
    }
}
