//! `solve`: each puzzle's solution, and whether it is the only one.

use crate::batch::job::Job;
use crate::batch::size_limit::SizeLimit;
use crate::batch::task::{Needs, Outline, Processed, Task};
use crate::batch::work::Work;
use crate::board::{Grid, Shape};
use crate::format::Record;
use crate::format::write::{Column, Plain, Values};
use crate::input::Input;
use crate::output::Identity;
use crate::report::{CLUES, GUESSES, INVALID, Summary, Tally, guesses_index};
use crate::solve::{Engine, Goal, Outcome, Solver, Status};

/// Those of a search come in the order of their variants.
const STATUSES: &[&str] = &[
    Status::Unique.name(),
    Status::Multiple.name(),
    Status::Solved.name(),
    Status::Unsolvable.name(),
    INVALID,
];

const DOUBTED: &str = "doubted";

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
        let outline =
            Outline::new::<Outcome<Grid>>("solve", STATUSES).taking_variants().limited(limit);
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
        identity.flag("first", *goal == Goal::First);
        identity.option("engine", solver.engine_name());
        identity.option("random-order", *seed);
    }

    fn process(&self, work: &mut Work<'_>) -> Processed<'_> {
        let solver = Solver { threads: Some(work.monitor.threads), ..self.solver };
        let mut counts = Counts::default();
        work.each_solved_by(solver, None, |work, record, outcome| {
            match record.clue_count() {
                Some(clues) => counts.add(clues, outcome),
                None => work.tally.add(INVALID, 1),
            }
            if outcome.status == Status::Multiple && record.doubt().is_some() {
                work.tally.add(DOUBTED, 1);
            }
            work.write(record, outcome);
        });
        counts.add_to(work.tally);
        Ok(None)
    }

    fn summarize(&self, summary: &mut Summary) {
        summary.warn_of(DOUBTED, "had several solutions and also drawings, which may stand for a rule that no key states");
    }
}

/// A piece's counts, by index. To find each by name in the tally takes a thirtieth of an easy job.
struct Counts {
    statuses: [u64; STATUSES.len()],
    clues: [u64; Shape::LARGEST.cell_count() + 1],
    guesses: [u64; u64::BITS as usize + 1],
}

impl Default for Counts {
    fn default() -> Self {
        Self { statuses: [0; _], clues: [0; _], guesses: [0; _] }
    }
}

impl Counts {
    #[inline(always)]
    fn add(&mut self, clues: usize, outcome: &Outcome<Grid>) {
        self.statuses[outcome.status as usize] += 1;
        self.clues[clues] += 1;
        self.guesses[guesses_index(outcome.guesses)] += 1;
    }

    fn add_to(&self, tally: &mut Tally) {
        let statuses = STATUSES.iter().zip(self.statuses).filter(|&(_, count)| count > 0);
        statuses.for_each(|(status, count)| tally.add(status, count));
        tally.add_histogram(CLUES, &self.clues);
        tally.add_histogram(GUESSES, &self.guesses);
    }
}

/// An invalid record is not solved, and its outcome is that of some earlier one.
#[inline]
fn if_valid<'a>(record: &Record, outcome: &'a Outcome<Grid>) -> Option<&'a Outcome<Grid>> {
    record.flaw().is_none().then_some(outcome)
}

#[inline]
fn status(record: &Record, outcome: &Outcome<Grid>) -> &'static str {
    if_valid(record, outcome).map_or(INVALID, |outcome| outcome.status.name())
}

#[inline]
fn solution<'a>(record: &Record, outcome: &'a Outcome<Grid>) -> Option<&'a Grid> {
    if_valid(record, outcome)?.solution.as_ref()
}

/// The outcome itself is the row, which saves copying its grid.
impl Values for Outcome<Grid> {
    const COLUMNS: &[Column<Self>] = &[
        Column::LINE,
        Column::PUZZLE,
        Column::board("solution", solution),
        Column::text("status", |record, row| Some(status(record, row).into())),
        Column::CLUES,
        Column::integer("guesses", |record, row| Some(if_valid(record, row)?.guesses)),
        Column::text("detail", |record, row| {
            match if_valid(record, row).map(|outcome| outcome.status) {
                Some(Status::Multiple) => record.doubt().map(Into::into),
                None | Some(Status::Unsolvable) => record.fault().map(Into::into),
                _ => None,
            }
        }),
    ];

    #[inline]
    fn plain<'a>(&'a self, record: &'a Record) -> Plain<'a> {
        let is_plain =
            matches!(self.status, Status::Unique | Status::Solved) && record.flaw().is_none();
        Plain::Answer(solution(record, self), (!is_plain).then(|| status(record, self).into()))
    }
}
