//! `convert`: each puzzle as it is.

use std::borrow::Cow;

use crate::batch::job::Job;
use crate::batch::task::{GivenSolutions, Needs, Outline, Processed, Task};
use crate::batch::work::Work;
use crate::format::write::{Column, Plain, Values};
use crate::format::{Flaw, Record};
use crate::input::Input;
use crate::output::Identity;
use crate::report::{CONVERTED, INVALID};

impl Job {
    /// Writes each puzzle as it is.
    pub fn convert(inputs: impl IntoIterator<Item = Input>) -> Self {
        Self::new(inputs, || Convert)
    }
}

struct Convert;

impl Task for Convert {
    fn outline(&self) -> Outline {
        Outline::new::<Converted>("convert", &[CONVERTED, INVALID]).taking_variants().reading(
            Needs {
                solutions: GivenSolutions::ForColumns,
                passes_fields: true,
                ..Needs::default()
            },
        )
    }

    fn identify(&self, _: &mut Identity) {
        let Self = self;
    }

    fn process(&self, work: &mut Work<'_>) -> Processed<'_> {
        work.each(|work, record| {
            work.count(record, record.grid().map_or(INVALID, |_| CONVERTED));
            work.write(record, &Converted);
        });
        Ok(None)
    }
}

struct Converted;

impl Values for Converted {
    const COLUMNS: &[Column<Self>] = &[
        Column::LINE,
        Column::PUZZLE,
        Column::GIVEN_SOLUTION,
        Column::CLUES,
        Column::text("detail", |record, _| detail(record)),
    ];

    fn plain<'a>(&'a self, record: &'a Record) -> Plain<'a> {
        Plain::board_or(record.grid(), INVALID)
    }
}

fn detail(record: &Record) -> Option<Cow<'_, str>> {
    match (record.flaw(), record.solution()) {
        (Some(flaw), _) => Some(flaw.to_string().into()),
        (None, None | Some(Ok(_) | Err(Flaw::Missing))) => None,
        (None, Some(Err(flaw))) => Some(format!("the solution is left out: {flaw}").into()),
    }
}
