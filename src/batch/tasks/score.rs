//! `score`: grades a model's answers, and sums up how it did.

use std::sync::{Mutex, OnceLock};

use crate::batch::job::Job;
use crate::batch::monitor::Monitor;
use crate::batch::task::{GivenSolutions, Needs, Outline, Processed, Task};
use crate::batch::work::Work;
use crate::board::{Grid, Shape, symbol};
use crate::corpus::Grouping;
use crate::error::Error;
use crate::format::write::{Column, Plain, Values};
use crate::format::{Flaw, Place, Record, Reply, describe_mistake, read};
use crate::input::Input;
use crate::locks::lock;
use crate::output::Identity;
use crate::report::{INVALID, RECORDS, Summary, Tally, plural};
use crate::score::{Answers, CORRECT, INCORRECT, Key, MALFORMED, Mark, Marks, Scores, Ungradable};
use crate::solve::{Outcome, Status};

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
    /// Grades the [final answer](Answers::in_text) of each reply as `correct`, `incorrect` or
    /// `malformed`, as a [`Key`] does, and writes a row for each. A puzzle may have a list of replies.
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
    predictions: OnceLock<Option<Vec<Reply>>>,
    failure: Mutex<Option<Error>>,
}

impl Apart {
    /// `None` if the input could not be read, which [`check`](Self::check) then tells.
    fn predictions(&self, shape: Shape) -> Option<&[Reply]> {
        let blank = Grid::empty(shape);
        let has_grid = |reply: &Reply| Answers::in_reply(reply, &blank) != Answers::One(None);
        let read = || {
            self.input
                .read_predictions(shape, has_grid)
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
            Some(_) => {
                Needs { numbers: true, solutions: GivenSolutions::Always, ..Needs::default() }
            }
            None => Needs { solutions: GivenSolutions::Answers, ..Needs::default() },
        };
        let statuses = &[CORRECT, INCORRECT, MALFORMED, UNSOLVABLE, INVALID];
        Outline {
            why_not_resumable: Some(("score", "its totals are not stored")),
            why_not_shardable: Some("its totals would cover one shard alone"),
            ..Outline::new::<Scored>("score", statuses)
                .taking_variants()
                .reading(Needs { fields: self.grouping.is_some(), ..needs })
        }
    }

    fn identify(&self, identity: &mut Identity) {
        let Self { apart, grouping, column: _, scores: _ } = self;
        identity.option("predictions", apart.as_ref().map(|apart| &apart.input.name));
        identity.option("group", grouping.as_ref().map(|grouping| &grouping.0));
    }

    fn process(&self, work: &mut Work<'_>) -> Processed<'_> {
        self.grouping.iter().try_for_each(|by| by.check(work.remaining(), work.place.input))?;
        let apart = self
            .apart
            .as_ref()
            .map(|apart| apart.predictions(work.first_shape).unwrap_or_default());
        let mut apart = apart.map(|all| all.iter().skip(work.next_number() as usize));
        let mut graded = Vec::new();
        work.each_solved(|work, record, outcome| {
            let reply = apart.as_mut().map_or(record.reply(), Iterator::next);
            work.tally.add(WITH_ANSWERS, record.reply().is_some().into());
            match grade(record, reply, outcome, work.monitor) {
                Ok(marks) => {
                    write_marks(&marks, record, work);
                    graded.push((marks, self.grouping.as_ref().map(|by| by.group_of(record))));
                }
                Err(ungraded) => {
                    work.count(record, ungraded.status());
                    work.write(record, &ungraded);
                }
            }
        });
        let mut scores = lock(&self.scores);
        graded.into_iter().for_each(|(marks, group)| scores.add(&marks, group));
        Ok(None)
    }

    fn conclude(&self, tally: &mut Tally, _: &Monitor<'_>) -> Processed<'_> {
        match (&self.apart, &self.column) {
            (Some(apart), _) => Ok(apart.check(tally.get(RECORDS)).map(|()| None)?),
            (_, Some(column)) if tally.get(WITH_ANSWERS) == 0 => Err(Error::unworkable(format!(
                "no puzzle has the column {column} for its answer; \
                 a key inside another is named as in \"reply.text\""
            ))),
            _ => Ok(None),
        }
    }

    fn summarize(&self, summary: &mut Summary) {
        let scores = lock(&self.scores);
        // The job's own count of records includes those that could not be graded.
        let figures = scores.figures().into_iter().filter(|(key, _)| key != RECORDS);
        figures.for_each(|(key, value)| summary.state(&key, value));
        summary.table = Some(scores.to_string());
        if let Some(doubt) = scores.doubt().filter(|_| self.apart.is_some()) {
            summary.warn(doubt.into(), None);
        }
        summary.warn_of(UNSOLVABLE, "had a puzzle with no solution, and no part in the accuracies");
        summary.warn_of(INVALID, "had a damaged puzzle or solution, and no part in the accuracies");
    }
}

fn grade(
    record: &Record,
    reply: Option<&Reply>,
    outcome: &Outcome<Grid>,
    monitor: &Monitor<'_>,
) -> Result<Marks, Scored> {
    let puzzle = record.grid().ok_or(Scored::Ungraded(None))?;
    let given = match record.solution() {
        None | Some(Err(Flaw::Missing)) => None,
        // An empty grid stands for one that is damaged.
        Some(given) => Some(given.clone().unwrap_or_else(|_| Grid::empty(puzzle.shape()))),
    };
    let key = Key::of_solved(puzzle, outcome, given.as_ref(), || monitor.is_stopping());
    let key = key.map_err(|why| Scored::Ungraded(Some(why)))?;
    Ok(key.mark(&reply.map_or(Answers::One(None), |reply| Answers::in_reply(reply, puzzle))))
}

fn write_marks(marks: &Marks, record: &Record, work: &mut Work<'_>) {
    for (number, mark) in marks.each.iter().enumerate() {
        let row = Scored::Marked(Box::new(mark.clone()));
        if number == 0 {
            work.count(record, mark.status());
            work.write(record, &row);
        } else {
            work.tally.add(mark.status(), 1);
            work.write_another(record, &row);
        }
    }
}

enum Scored {
    Marked(Box<Mark>),
    /// There is no reason if the record has no puzzle.
    Ungraded(Option<Ungradable>),
}

impl Scored {
    fn status(&self) -> &'static str {
        match self {
            Self::Marked(mark) => mark.status(),
            Self::Ungraded(Some(Ungradable::Unsolvable)) => UNSOLVABLE,
            Self::Ungraded(_) => INVALID,
        }
    }

    fn mark(&self) -> Option<&Mark> {
        match self {
            Self::Marked(mark) => Some(mark),
            Self::Ungraded(_) => None,
        }
    }

    fn prediction(&self) -> Option<&Grid> {
        self.mark()?.prediction.as_ref()
    }

    /// One of the mark's counts, or `None` if the answer holds no grid.
    fn faults(&self, count: fn(&Mark) -> u64) -> Option<u64> {
        self.prediction().and(self.mark()).map(count)
    }

    fn detail(&self, record: &Record) -> Option<String> {
        let mark = match self {
            Self::Ungraded(Some(why @ Ungradable::DamagedSolution)) => {
                return Some(why.to_string());
            }
            Self::Ungraded(_) => return record.fault(),
            Self::Marked(mark) => mark,
        };
        let Some(answer) = &mark.prediction else {
            return Some("the final answer is no whole grid".into());
        };
        let mut pairs = answer.cells().iter().zip(mark.solution.cells()).enumerate();
        let (index, (&own, &right)) = pairs.find(|(_, (own, right))| own != right)?;
        describe_mistake(record.grid()?, answer, "answer").or_else(|| {
            let place = Place { index, size: answer.shape().size() };
            let [own, right] = [own, right].map(|digit| char::from(symbol(digit)));
            Some(format!("the answer has {own} in {place}, where the given solution has {right}"))
        })
    }
}

impl Values for Scored {
    const COLUMNS: &[Column<Self>] = &[
        Column::LINE,
        Column::PUZZLE,
        Column::board("solution", |_, row| Some(&row.mark()?.solution)),
        Column::board("prediction", |_, row| row.prediction()),
        Column::text("status", |_, row| Some(row.status().into())),
        Column::integer("blanks", |_, row| Some(row.mark()?.blanks)),
        Column::integer("correct_blanks", |_, row| Some(row.mark()?.correct_blanks)),
        Column::integer("changed_clues", |_, row| row.faults(|mark| mark.changed_clues)),
        Column::integer("clashes", |_, row| row.faults(|mark| mark.clashes)),
        Column::integer("empty_cells", |_, row| row.faults(|mark| mark.empty_cells)),
        Column::text("detail", |record, row| row.detail(record).map(Into::into)),
    ];
    const HAS_PLAIN_BOARDS: bool = false;

    fn plain<'a>(&'a self, record: &'a Record) -> Plain<'a> {
        let detail = self.detail(record).map(|detail| format!(": {detail}")).unwrap_or_default();
        Plain::Remark(self.prediction(), format!("{}{detail}", self.status()).into())
    }
}
