//! `hint`: the first mistake in each game in progress, or else its easiest next step.

use crate::batch::job::Job;
use crate::batch::task::{GivenSolutions, Needs, Outline, Processed, Task};
use crate::batch::work::Work;
use crate::board::Grid;

use crate::format::write::{Column, Plain, Values};
use crate::format::{Record, narration, read};
use crate::input::Input;
use crate::logic::{Hint, HintError};
use crate::output::Identity;
use crate::report::INVALID;
use crate::solve::{Outcome, Status};

const UNSOLVABLE: &str = Status::Unsolvable.name();

/// Where [`Job::hint`] finds what the players have written.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Positions {
    /// In this column, each beside its puzzle.
    Column(read::Column),
    /// This [text](crate::logic::Position::parse), for every puzzle. If it is empty, no game has begun.
    Text(String),
}

impl Job {
    /// Writes a [hint](Grid::hint) for each puzzle and its position.
    pub fn hint(positions: Positions, inputs: impl IntoIterator<Item = Input>) -> Self {
        // The reader then finds each position where it would find a solution.
        let with_column = |mut input: Input| match &positions {
            Positions::Column(column) => input.solution_column(column.clone()),
            Positions::Text(text) => {
                input.position.clone_from(text);
                input
            }
        };
        let inputs = Vec::from_iter(inputs.into_iter().map(with_column));
        Self::new(inputs, move || positions.clone())
    }
}

impl Task for Positions {
    fn outline(&self) -> Outline {
        let solutions = GivenSolutions::Positions;
        let statuses = &["hint", "mistake", "solved", UNSOLVABLE, INVALID];
        let outline = Outline::new::<Hinted>("hint", statuses).taking_variants();
        Outline { grain: 1, ..outline.reading(Needs { solutions, ..Needs::default() }) }
    }

    fn identify(&self, identity: &mut Identity) {
        match self {
            Self::Column(column) => identity.set("position-column", column),
            Self::Text(text) => identity.set("position", text),
        }
    }

    fn process(&self, work: &mut Work<'_>) -> Processed<'_> {
        work.each_solved(|work, record, outcome| {
            let hinted = Hinted(hint(record, outcome));
            work.count(record, hinted.status());
            work.write(record, &hinted);
        });
        Ok(None)
    }
}

fn hint(record: &Record, outcome: &Outcome<Grid>) -> Result<Hint, (&'static str, String)> {
    let game = record.grid().zip(record.position());
    let (puzzle, position) = game.ok_or_else(|| (INVALID, record.fault().unwrap_or_default()))?;
    let position = position.as_ref().map_err(|why| (INVALID, why.clone()))?;
    puzzle.hint_with(outcome, position).map_err(|why| match why {
        HintError::Unsolvable => (UNSOLVABLE, record.fault().unwrap_or(why.to_string())),
        HintError::OtherPuzzle => (INVALID, why.to_string()),
    })
}

/// Or else the status and the reason.
struct Hinted(Result<Hint, (&'static str, String)>);

impl Hinted {
    fn status(&self) -> &'static str {
        self.0.as_ref().map_or_else(|(status, _)| *status, Hint::status)
    }

    fn text(&self) -> String {
        match &self.0 {
            Ok(hint) => hint.to_string(),
            Err((_, reason)) => reason.clone(),
        }
    }
}

impl Values for Hinted {
    const COLUMNS: &[Column<Self>] = &[
        Column::LINE,
        Column::PUZZLE,
        Column::text("status", |_, row| Some(row.status().into())),
        Column::json("step", |_, row| Some(row.0.as_ref().ok()?.step()?.to_json())),
        Column::text("text", |_, row| Some(row.text().into())),
    ];
    const HAS_PLAIN_BOARDS: bool = false;

    /// One line for each record, so a chain's links are left to the columns.
    fn plain<'a>(&'a self, record: &'a Record) -> Plain<'a> {
        let words = match &self.0 {
            Ok(Hint::Step(step)) => narration::step(step),
            Ok(Hint::Solved) => self.status().into(),
            _ => format!("{}: {}", self.status(), self.text()),
        };
        Plain::Remark(record.grid(), words.lines().next().unwrap_or_default().to_owned().into())
    }
}
