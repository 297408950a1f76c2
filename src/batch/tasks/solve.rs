//! `solve`: each puzzle's solution, and whether it is the only one.

use crate::batch::job::Job;
use crate::batch::size_limit::SizeLimit;
use crate::batch::task::{Needs, Outline, Processed, Task};
use crate::batch::work::Work;
use crate::board::Grid;
use crate::format::Record;
use crate::format::write::{Column, Plain, Values};
use crate::input::Input;
use crate::output::Identity;
use crate::report::INVALID;
use crate::solve::{Engine, Goal, Outcome, Solver, Status};

const STATUSES: &[&str] = &[
    Status::Unique.name(),
    Status::Multiple.name(),
    Status::Solved.name(),
    Status::Unsolvable.name(),
    INVALID,
];

impl Job {
    /// Solves each puzzle.
    pub fn solve(solver: Solver, inputs: impl IntoIterator<Item = Input>) -> Self {
        Self::new(inputs, move || Solve { solver })
    }
}

struct Solve {
    solver: Solver,
}

impl Task for Solve {
    fn outline(&self) -> Outline {
        let limit = match self.solver.engine {
            Engine::Dlx => Some(SizeLimit::classic("the engine dlx")),
            Engine::Color => Some(SizeLimit::classic("the engine color")),
            _ => None,
        };
        let outline = Outline::new::<Solved>("solve", STATUSES).limited(limit);
        Outline {
            solver: self.solver,
            grain: if self.solver.engine == Engine::Color { 8 } else { outline.grain },
            uses_all_threads: self.solver.engine == Engine::Speculate,
            ..outline.reading(Needs { pencilmarks: true, ..Needs::default() })
        }
    }

    fn identify(&self, identity: &mut Identity) {
        let Self { solver: solver @ Solver { goal, seed, engine: _, backend: _, threads: _ } } =
            self;
        identity.flag("--first", *goal == Goal::First);
        identity.option("--engine", solver.engine_name());
        identity.option("--random-order", *seed);
    }

    fn process(&self, work: &mut Work<'_>) -> Processed<'_> {
        let solver = Solver { threads: Some(work.monitor.threads), ..self.solver };
        work.each_solved(
            solver,
            |_| true,
            |work, record, outcome| {
                let solved = Solved(record.flaw().is_none().then(|| outcome.clone()));
                solved.0.as_ref().inspect(|outcome| work.tally.add_guesses(outcome.guesses));
                work.count(record, solved.status());
                work.write(record, &solved);
            },
        );
        Ok(None)
    }
}

/// `None` for an invalid record.
struct Solved(Option<Outcome<Grid>>);

impl Solved {
    fn status(&self) -> &'static str {
        self.0.as_ref().map_or(INVALID, |outcome| outcome.status.name())
    }

    fn solution(&self) -> Option<&Grid> {
        self.0.as_ref()?.solution.as_ref()
    }
}

impl Values for Solved {
    const COLUMNS: &[Column<Self>] = &[
        Column::LINE,
        Column::PUZZLE,
        Column::board("solution", |_, row| row.solution()),
        Column::text("status", |_, row| Some(row.status().into())),
        Column::CLUES,
        Column::integer("guesses", |_, row| Some(row.0.as_ref()?.guesses)),
        Column::text("detail", |record, row| {
            row.solution().is_none().then(|| record.fault())?.map(Into::into)
        }),
    ];

    fn plain<'a>(&'a self, _: &'a Record) -> Plain<'a> {
        let is_plain =
            matches!(self.0, Some(Outcome { status: Status::Unique | Status::Solved, .. }));
        Plain::Answer(self.solution(), (!is_plain).then(|| self.status().into()))
    }
}
