//! `minimize`: each puzzle without the clues that it can do without.

use crate::batch::job::Job;
use crate::batch::task::{Outline, Processed, Task};
use crate::batch::work::Work;
use crate::board::Grid;
use crate::format::Record;
use crate::format::write::{Column, Plain, Values};
use crate::generate::{Generated, Minimizer};
use crate::input::Input;
use crate::output::{Identity, SEED};
use crate::report::{CLUES, INVALID, Summary, plural};
use crate::solve::Status;

const STATUSES: &[&str] =
    &[Status::Unique.name(), Status::Multiple.name(), Status::Unsolvable.name(), INVALID];
const REMOVED: &str = "clues_removed";

impl Job {
    /// Writes each puzzle with no clue that could go. One that does not have exactly one solution
    /// is written as it is, with its status.
    pub fn minimize(minimizer: Minimizer, inputs: impl IntoIterator<Item = Input>) -> Self {
        Self::new(inputs, move || Minimize { minimizer })
    }
}

struct Minimize {
    minimizer: Minimizer,
}

impl Task for Minimize {
    fn outline(&self) -> Outline {
        let outline =
            Outline::new::<Minimized>("minimize", STATUSES).taking_variants().totalling(&[REMOVED]);
        // The puzzles of a grain are first solved together, and fewer would leave lanes idle.
        Outline { solver: self.minimizer.solver, grain: 256, ..outline }
    }

    fn identify(&self, identity: &mut Identity) {
        let Self { minimizer: Minimizer { seed, symmetry, solver: _ } } = self;
        identity.set(SEED, seed);
        identity.set("symmetry", symmetry);
    }

    fn process(&self, work: &mut Work<'_>) -> Processed<'_> {
        let (records, first) = (work.remaining(), work.taken());
        let (engines, blocks) = (work.engines, std::iter::from_fn(|| work.take_some()));
        let Some(mut results) = engines.minimize(&self.minimizer, blocks).map(Vec::into_iter)
        else {
            work.give_back(first);
            return Ok(None);
        };

        for record in &records[..work.taken() - first] {
            let row = Minimized(record.grid().and_then(|_| results.next()));
            work.tally.add(row.status(), 1);
            work.tally.add(REMOVED, row.removed(record).unwrap_or(0));
            row.puzzle(record).inspect(|puzzle| work.tally.add_at(CLUES, puzzle.clue_count()));
            work.write(record, &row);
        }
        Ok(None)
    }

    fn summarize(&self, summary: &mut Summary) {
        summary.state("seed", self.minimizer.seed);
        summary.say(format!("{} removed", plural(summary.count(REMOVED), "clue")));
    }
}

/// `None` for an invalid record.
struct Minimized(Option<Result<Generated<Grid>, Status>>);

impl Minimized {
    fn made(&self) -> Option<&Generated<Grid>> {
        self.0.as_ref()?.as_ref().ok()
    }

    fn puzzle<'a>(&'a self, record: &'a Record) -> Option<&'a Grid> {
        self.made().map(|made| &made.puzzle).or(record.grid())
    }

    fn removed(&self, record: &Record) -> Option<u64> {
        Some((record.grid()?.clue_count() - self.made()?.puzzle.clue_count()) as u64)
    }

    fn status(&self) -> &'static str {
        match self.0 {
            None => INVALID,
            Some(Ok(_)) => Status::Unique.name(),
            Some(Err(status)) => status.name(),
        }
    }
}

impl Values for Minimized {
    const COLUMNS: &[Column<Self>] = &[
        Column::LINE,
        Column::board("puzzle", |record, row| row.puzzle(record)),
        Column::board("solution", |_, row| Some(&row.made()?.solution)),
        Column::text("status", |_, row| Some(row.status().into())),
        Column::integer("clues", |record, row| Some(row.puzzle(record)?.clue_count() as u64)),
        Column::integer("removed", |record, row| row.removed(record)),
        Column::text("detail", |record, row| {
            row.made().is_none().then(|| record.fault())?.map(Into::into)
        }),
        Column::<Self>::board("original", |record, _| record.grid()).optional(),
    ];
    const OUTDATED_FIELDS: &[&str] = &["level", "difficulty", "rating", "technique", "link"];

    fn plain<'a>(&'a self, record: &'a Record) -> Plain<'a> {
        Plain::Answer(self.puzzle(record), self.made().is_none().then(|| self.status().into()))
    }
}
