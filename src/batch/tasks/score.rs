//! `score`: grades a model's answers, and sums up how it did.

use std::sync::{Mutex, OnceLock};

use crate::batch::job::Job;
use crate::batch::monitor::Monitor;
use crate::batch::task::{GivenSolutions, Needs, Outline, Processed, Task};
use crate::batch::work::Work;
use crate::board::{Grid, Shape};
use crate::corpus::Grouping;
use crate::error::{Error, Failure};
use crate::format::write::{Column, Plain, Values};
use crate::format::{Record, describe_mistake, read};
use crate::input::Input;
use crate::locks::lock;
use crate::output::Identity;
use crate::report::{INVALID, RECORDS, Summary, Tally, plural};
use crate::score::{CORRECT, INCORRECT, MALFORMED, Mark, Scores};
use crate::solve::{Outcome, Solver, Status};

const UNSOLVABLE: &str = Status::Unsolvable.name();
/// The records that have the column of the answers, even if it is empty.
const WITH_ANSWERS: &str = "with_answers";

/// Where [`Job::score`] finds a model's answers.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Predictions {
    /// In this column, each beside its puzzle.
    Column(read::Column),
    /// In an input of their own, in the order of the puzzles. They are held in memory.
    Input(Input),
}

impl Job {
    /// Grades the answer to each puzzle as `correct`, `incorrect` or `malformed`, and writes a row
    /// for each. Any valid completion is correct, and of several grids in a text the last counts.
    ///
    /// The summary has the accuracies in its [table](Summary::table) and its JSON: overall, and for
    /// each value in the `group` column.
    ///
    /// ```
    /// use gridmill::batch::{Input, Job, Output, Predictions};
    ///
    /// let csv = "puzzle,reply\n31.22....21..32.,I think it is 3142243142131324\n31.22....21..32.,Sorry";
    /// let replies = Predictions::Column("reply".parse()?);
    /// let summary = Job::score(replies, None, [Input::bytes("example", csv)])
    ///     .run(Output::Stream(&mut std::io::sink()), |_| {})?;
    /// assert_eq!((summary.count("correct"), summary.count("malformed")), (1, 1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn score(
        predictions: Predictions,
        group: Option<&str>,
        inputs: impl IntoIterator<Item = Input>,
    ) -> Self {
        let grouping = group.map(|name| Grouping(name.into()));
        // The reader then finds each answer where it would find a solution.
        let (column, apart) = match predictions {
            Predictions::Column(column) => (Some(column), None),
            Predictions::Input(input) => (None, Some(input)),
        };
        let with_column = |input| column.iter().cloned().fold(input, Input::solution_column);
        let inputs: Vec<_> = inputs.into_iter().map(with_column).collect();
        Self::new(inputs, move || Score {
            apart: apart.clone().map(|input| Apart {
                input,
                predictions: OnceLock::new(),
                failure: Mutex::default(),
            }),
            column: column.clone(),
            grouping: grouping.clone(),
            scores: Mutex::default(),
        })
    }
}

struct Score {
    apart: Option<Apart>,
    /// Where the answers are, unless they are apart.
    column: Option<read::Column>,
    grouping: Option<Grouping>,
    scores: Mutex<Scores>,
}

/// Answers in an input of their own. It is read once the puzzles have shown their size.
struct Apart {
    input: Input,
    predictions: OnceLock<Option<Vec<Option<Grid>>>>,
    failure: Mutex<Option<Error>>,
}

impl Apart {
    /// `None` if the input could not be read, which [`check`](Self::check) then tells.
    fn predictions(&self, shape: Shape) -> Option<&[Option<Grid>]> {
        let read = || {
            self.input
                .read_predictions(shape)
                .map_err(|error| *lock(&self.failure) = Some(error))
                .ok()
        };
        self.predictions.get_or_init(read).as_deref()
    }

    /// Fails unless the number of answers is exactly `records`.
    fn check(&self, records: u64) -> Result<(), Error> {
        lock(&self.failure).take().map_or(Ok(()), Err)?;
        let answers =
            self.predictions.get().into_iter().flatten().map(Vec::len).sum::<usize>() as u64;
        if answers == records {
            return Ok(());
        }
        let (answers, records) = (plural(answers, "answer"), plural(records, "puzzle"));
        Err(self
            .input
            .error(None, format!("it holds {answers} for {records}, so they cannot be paired")))
    }
}

impl Task for Score {
    fn outline(&self) -> Outline {
        let needs = match self.apart {
            Some(_) => Needs { numbers: true, ..Needs::default() },
            None => Needs { solutions: GivenSolutions::Answers, ..Needs::default() },
        };
        let statuses = &[CORRECT, INCORRECT, MALFORMED, UNSOLVABLE, INVALID];
        Outline {
            why_not_resumable: Some(("score", "its totals are not stored")),
            why_not_shardable: Some("its totals would cover one shard alone"),
            ..Outline::new::<Scored>("score", statuses)
                .reading(Needs { fields: self.grouping.is_some(), ..needs })
        }
    }

    fn identify(&self, identity: &mut Identity) {
        let Self { apart, grouping, column: _, scores: _ } = self;
        identity.option("--predictions", apart.as_ref().map(|apart| &apart.input.name));
        identity.option("--group", grouping.as_ref().map(|grouping| &grouping.0));
    }

    fn process(&self, work: &mut Work<'_>) -> Processed<'_> {
        self.grouping.iter().try_for_each(|by| by.check(work.remaining(), work.place.input))?;
        let apart = self
            .apart
            .as_ref()
            .map(|apart| apart.predictions(work.engines.shape).unwrap_or_default());
        let mut apart = apart.map(|all| all.iter().skip(work.next_number() as usize));
        let mut marks = Vec::new();
        work.each_solved(
            Solver::new(),
            |_| true,
            |work, record, outcome| {
                let prediction = match &mut apart {
                    Some(apart) => apart.next().and_then(Option::as_ref),
                    None => record.given_solution(),
                };
                // An array has no other way to leave an answer out than a row of zeros.
                let prediction = prediction.filter(|grid| grid.clue_count() > 0);
                let mark = record.grid().and_then(|puzzle| {
                    Mark::new(puzzle, prediction, solutions(puzzle, outcome, work.monitor))
                });
                let scored = Scored { prediction: prediction.cloned(), mark };
                work.tally.add(WITH_ANSWERS, record.solution().is_some().into());
                work.count(record, scored.status(record));
                work.write(record, &scored);
                let group = self.grouping.as_ref().map(|grouping| grouping.group_of(record));
                marks.extend(scored.mark.map(|mark| (mark, group)));
            },
        );
        let mut scores = lock(&self.scores);
        marks.into_iter().for_each(|(mark, group)| scores.add(&mark, group));
        Ok(None)
    }

    fn conclude(&self, tally: &mut Tally, _: &Monitor<'_>) -> Result<(), Failure> {
        match (&self.apart, &self.column) {
            (Some(apart), _) => Ok(apart.check(tally.get(RECORDS))?),
            (_, Some(column)) if tally.get(WITH_ANSWERS) == 0 => Err(Error::Refused(format!(
                "no puzzle has the column {column} for its answer; \
                 a key inside another is named as in \"reply.text\""
            ))
            .into()),
            _ => Ok(()),
        }
    }

    fn summarize(&self, summary: &mut Summary) {
        let scores = lock(&self.scores);
        scores.to_json().into_iter().for_each(|(key, value)| summary.state(&key, value));
        summary.table = Some(scores.to_table());
        if let Some(doubt) = scores.doubt().filter(|_| self.apart.is_some()) {
            summary.warn(doubt.into(), None);
        }
        summary.warn_of(UNSOLVABLE, "had a puzzle with no solution, and no part in the accuracies");
        summary.warn_of(INVALID, "had no puzzle, and no part in the accuracies");
    }
}

/// The known solution first. If the puzzle has several, all of them follow, until the job stops.
fn solutions(
    puzzle: &Grid,
    outcome: &Outcome<Grid>,
    monitor: &Monitor<'_>,
) -> impl Iterator<Item = Grid> {
    let several = (outcome.status == Status::Multiple).then_some(puzzle);
    let all = several.into_iter().flat_map(Grid::solutions).take_while(|_| !monitor.is_stopping());
    outcome.solution.clone().into_iter().chain(all)
}

struct Scored {
    /// `None` if the answer holds no grid.
    prediction: Option<Grid>,
    /// `None` if the record has no puzzle, or one with no solution.
    mark: Option<Mark>,
}

impl Scored {
    fn status(&self, record: &Record) -> &'static str {
        let ungraded = if record.grid().is_some() { UNSOLVABLE } else { INVALID };
        self.mark.as_ref().map_or(ungraded, |mark| mark.status)
    }

    /// One of the mark's counts, or `None` if the answer holds no grid.
    fn faults(&self, count: fn(&Mark) -> u64) -> Option<u64> {
        self.mark.as_ref().filter(|_| self.prediction.is_some()).map(count)
    }

    fn detail(&self, record: &Record) -> Option<String> {
        match (&self.mark, &self.prediction) {
            (None, _) => record.fault(),
            (_, Some(answer)) => describe_mistake(record.grid()?, answer, "answer"),
            (_, None) => Some("the answer holds no grid".into()),
        }
    }
}

impl Values for Scored {
    const COLUMNS: &[Column<Self>] = &[
        Column::LINE,
        Column::PUZZLE,
        Column::board("solution", |_, row| Some(&row.mark.as_ref()?.solution)),
        Column::board("prediction", |_, row| row.prediction.as_ref()),
        Column::text("status", |record, row| Some(row.status(record).into())),
        Column::integer("blanks", |_, row| Some(row.mark.as_ref()?.blanks)),
        Column::integer("correct_blanks", |_, row| Some(row.mark.as_ref()?.correct_blanks)),
        Column::integer("changed_clues", |_, row| row.faults(|mark| mark.changed_clues)),
        Column::integer("clashes", |_, row| row.faults(|mark| mark.clashes)),
        Column::integer("empty_cells", |_, row| row.faults(|mark| mark.empty_cells)),
        Column::text("detail", |record, row| row.detail(record).map(Into::into)),
    ];
    const HAS_PLAIN_BOARDS: bool = false;

    fn plain<'a>(&'a self, record: &'a Record) -> Plain<'a> {
        let detail = self.detail(record).map(|detail| format!(": {detail}")).unwrap_or_default();
        Plain::Remark(self.prediction.as_ref(), format!("{}{detail}", self.status(record)).into())
    }
}
