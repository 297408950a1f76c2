//! `explain`: each puzzle's steps, in words or as a trace that a program can replay.

use std::time::Instant;

use crate::batch::job::Job;

use crate::batch::task::{Outline, Processed, Task};
use crate::batch::work::Work;
use crate::board::{Grid, GridLocation};
use crate::format::write::{Column, Passage, Plain, Values};
use crate::format::{Record, narration, trace};
use crate::input::Input;
use crate::logic::{Ending, Explanation, Rating};
use crate::output::Identity;
use crate::report::{INVALID, grouped, plural};
use crate::solve::Status;

const SOLVED: &str = Ending::Solved.name();
const TOO_HARD: &str = Ending::TooHard.name();
const NO_SOLUTION: &str = Ending::NoSolution.name();

/// How [`Job::explain_with`] explains. By default it uses every technique but nested chains, and
/// tells every step.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Explaining {
    max_rating: Rating,
    nested: bool,
    key_steps: bool,
    search: bool,
}

impl Default for Explaining {
    fn default() -> Self {
        Self { max_rating: Rating::NESTED, nested: false, key_steps: false, search: false }
    }
}

impl Explaining {
    /// Uses only the steps that are rated `max_rating` or less.
    pub fn max_rating(self, max_rating: Rating) -> Self {
        Self { max_rating, ..self }
    }

    /// Uses [nested chains](crate::Board::explain_nested) too.
    pub fn nested(self, nested: bool) -> Self {
        Self { nested, ..self }
    }

    /// Tells each run of singles in one line. The columns `steps` and `boards` keep every step.
    pub fn key_steps(self, key_steps: bool) -> Self {
        Self { key_steps, ..self }
    }

    /// Traces [a plain search](Grid::explain_search) instead, to which no rating applies.
    pub fn search(self, search: bool) -> Self {
        Self { search, ..self }
    }
}

impl Job {
    /// Writes each puzzle's [steps](crate::Board::explain) that are rated `max_rating` or less.
    pub fn explain(max_rating: Rating, inputs: impl IntoIterator<Item = Input>) -> Self {
        Self::explain_with(Explaining::default().max_rating(max_rating), inputs)
    }

    /// The same, with more choices.
    pub fn explain_with(explaining: Explaining, inputs: impl IntoIterator<Item = Input>) -> Self {
        Self::new(inputs, move || explaining)
    }
}

impl Task for Explaining {
    fn outline(&self) -> Outline {
        let statuses = &[SOLVED, TOO_HARD, NO_SOLUTION, INVALID];
        Outline { grain: 1, ..Outline::new::<Explained>("explain", statuses).taking_variants() }
    }

    fn identify(&self, identity: &mut Identity) {
        let Self { max_rating, nested, key_steps, search } = self;
        identity.set("max-rating", max_rating);
        identity.option("nested", nested.then_some(true));
        identity.option("key-steps", key_steps.then_some(true));
        identity.option("search", search.then_some(true));
    }

    fn process(&self, work: &mut Work<'_>) -> Processed<'_> {
        work.each_solved(|work, record, outcome| {
            let started = Instant::now();
            let explanation = record.grid().map(|puzzle| match self.search {
                true => puzzle.explain_search_with(outcome.status),
                false => puzzle.explain_with(outcome.status, self.max_rating, self.nested),
            });
            let microseconds = started.elapsed().as_micros() as u64;
            let board =
                explanation.as_ref().map(|explanation| explanation.sheet.board().without_rules());
            let explained = Explained { explanation, board, microseconds, options: *self };
            work.count(record, explained.status());
            work.write(record, &explained);
        });
        Ok(None)
    }
}

struct Explained {
    /// `None` for an invalid record.
    explanation: Option<Explanation<GridLocation>>,
    /// After the last step.
    board: Option<Grid>,
    microseconds: u64,
    options: Explaining,
}

impl Explained {
    fn status(&self) -> &'static str {
        self.explanation.as_ref().map_or(INVALID, |explanation| explanation.ending.name())
    }

    fn rating(&self) -> Option<Rating> {
        self.explanation.as_ref()?.rating().filter(|_| !self.options.search)
    }

    fn candidates(&self) -> Option<String> {
        let Explanation { ending, sheet, .. } = self.explanation.as_ref()?;
        (*ending != Ending::Solved).then(|| trace::candidates(sheet))
    }

    fn detail(&self, record: &Record) -> Option<String> {
        let Some(Explanation { sheet, .. }) = &self.explanation else { return record.fault() };
        match (sheet.status(), sheet.dead_end()) {
            (_, Some(dead_end)) => Some(dead_end.to_string()),
            (Status::Unsolvable, None) => Some("no full grid keeps all the clues".into()),
            _ if self.options.search && self.status() == TOO_HARD => Some(format!(
                "the search has reached its limit of {} steps",
                grouped(Grid::LONGEST_SEARCH as u64)
            )),
            (Status::Multiple, None) => Some("the puzzle has more than one solution".into()),
            _ => None,
        }
    }

    fn told_steps(&self) -> Option<Vec<String>> {
        let tell = if self.options.key_steps { narration::key_steps } else { narration::all_steps };
        Some(tell(&self.explanation.as_ref()?.steps))
    }

    /// How the explanation ends, and why.
    fn verdict(&self, record: &Record) -> Option<String> {
        let verdict = match self.explanation.as_ref()?.ending {
            Ending::Solved => "solved",
            Ending::NoSolution => "no solution",
            Ending::TooHard => "too hard for these techniques",
        };
        let why = self.rating().map(|rating| format!("hardest step {rating}"));
        Some(why.or(self.detail(record)).map_or(verdict.into(), |why| format!("{verdict}: {why}")))
    }

    /// The steps, the verdict and the final grid. It has no time in it, so it is the same on every run.
    fn text(&self, record: &Record) -> Option<String> {
        let mut lines = self.told_steps()?;
        lines.extend(self.verdict(record));
        lines.extend(
            self.board.iter().filter(|_| self.status() != NO_SOLUTION).map(Grid::to_string),
        );
        Some(lines.join("\n"))
    }
}

impl Values for Explained {
    const COLUMNS: &[Column<Self>] = &[
        Column::LINE,
        Column::PUZZLE,
        Column::text("status", |_, row| Some(row.status().into())),
        Column::rating("rating", |_, row| row.rating()),
        Column::json("steps", |_, row| Some(trace::steps(&row.explanation.as_ref()?.steps))),
        Column::board("board", |_, row| row.board.as_ref()),
        Column::json("candidates", |_, row| row.candidates()),
        Column::integer("microseconds", |_, row| {
            row.explanation.as_ref().and(Some(row.microseconds))
        }),
        Column::text("detail", |record, row| row.detail(record).map(Into::into)),
        Column::<Self>::text("explanation", |record, row| row.text(record).map(Into::into))
            .optional(),
        Column::<Self>::json("boards", |record, row| {
            Some(trace::boards(record.grid()?, &row.explanation.as_ref()?.steps))
        })
        .optional(),
    ];
    const HAS_PLAIN_BOARDS: bool = false;

    fn plain<'a>(&'a self, record: &'a Record) -> Plain<'a> {
        let (Some(puzzle), Some(Explanation { steps, ending, sheet })) =
            (record.grid(), &self.explanation)
        else {
            return Plain::Prose(vec![Passage::Text(INVALID.into())]);
        };
        let last_board = match ending {
            Ending::Solved => Passage::Board(sheet.board().without_rules()),
            _ => Passage::Text(sheet.to_string()),
        };
        let (count, time) = (plural(steps.len() as u64, "step"), self.microseconds);
        let verdict = self.verdict(record).unwrap_or_default();
        let mut passages = vec![Passage::Drawing(puzzle.clone())];
        passages.extend(self.told_steps().into_iter().flatten().map(Passage::Text));
        passages.extend([
            last_board,
            Passage::Text(format!("{verdict} ({count}, {time} microseconds)")),
        ]);
        Plain::Prose(passages)
    }
}
