//! `verify`: checks a data set's puzzles and solutions, and writes the failures.

use crate::batch::engines::Engines;
use crate::batch::job::Job;
use crate::batch::task::{GivenSolutions, Needs, Outline, Processed, Task};
use crate::batch::work::Work;
use crate::board::Grid;
use crate::format::write::{Column, Plain, Values};
use crate::format::{Flaw, Place, Record, describe_mistake};
use crate::input::Input;
use crate::output::Identity;
use crate::report::{INVALID, Summary, grouped, plural};
use crate::solve::{Outcome, Status};

const PASSED: &str = "passed";
const WRONG_SOLUTION: &str = "wrong_solution";
const MISSING_SOLUTION: &str = "missing_solution";
const MULTIPLE: &str = Status::Multiple.name();
const UNSOLVABLE: &str = Status::Unsolvable.name();
const NOT_MINIMAL: &str = "not_minimal";
const STATUSES: &[&str] =
    &[PASSED, WRONG_SOLUTION, MISSING_SOLUTION, MULTIPLE, UNSOLVABLE, NOT_MINIMAL, INVALID];

/// The records that have a place for a solution.
const SOLUTIONS_GIVEN: &str = "solutions_given";

impl Job {
    /// Checks that each puzzle is unique and that the solution beside it is right.
    /// Writes the failures.
    pub fn verify(inputs: impl IntoIterator<Item = Input>) -> Self {
        Self::new(inputs, || Verify { minimal: false })
    }

    /// Like [`verify`](Self::verify), and also checks that no clue could be removed.
    pub fn verify_minimal(inputs: impl IntoIterator<Item = Input>) -> Self {
        Self::new(inputs, || Verify { minimal: true })
    }
}

struct Verify {
    minimal: bool,
}

impl Task for Verify {
    fn outline(&self) -> Outline {
        Outline::new::<Failed>("verify", STATUSES)
            .taking_variants()
            .totalling(&[SOLUTIONS_GIVEN])
            .reading(Needs { solutions: GivenSolutions::Paired, ..Needs::default() })
    }

    fn identify(&self, identity: &mut Identity) {
        let Self { minimal } = self;
        identity.flag("minimal", *minimal);
    }

    fn process(&self, work: &mut Work<'_>) -> Processed<'_> {
        if !self.minimal {
            work.each_solved(|work, record, outcome| {
                write(work, record, check(record, outcome).err())
            });
        }
        let engines = work.engines;
        while self.minimal
            && let Some((records, faults)) = work
                .take_some_solved(|records, outcomes| check_minimal(records, &outcomes, engines))
        {
            records.iter().zip(faults).for_each(|(record, fault)| write(work, record, fault));
        }
        Ok(None)
    }

    fn summarize(&self, summary: &mut Summary) {
        let (given, sound) =
            (summary.count(SOLUTIONS_GIVEN), summary.records() - summary.count(INVALID));
        if given == 0 {
            summary.say("the input holds no solutions, so only the puzzles were checked");
        } else if given < sound {
            let (given, sound) = (grouped(given), plural(sound, "puzzle"));
            summary.warn(format!("only {given} of {sound} had a solution to check"), None);
        }
    }
}

/// A status, and its cause for people to read.
type Fault = (&'static str, String);

fn write(work: &mut Work<'_>, record: &Record, fault: Option<Fault>) {
    work.count(record, fault.as_ref().map_or(PASSED, |(status, _)| status));
    work.tally.add(SOLUTIONS_GIVEN, record.solution().is_some().into());
    if let Some((status, detail)) = fault {
        work.write(record, &Failed { file: work.place.input.into(), status, detail });
    }
}

struct Failed {
    file: String,
    status: &'static str,
    detail: String,
}

impl Values for Failed {
    const COLUMNS: &[Column<Self>] = &[
        Column::text("file", |_, row| Some(row.file.as_str().into())),
        Column::LINE,
        Column::PUZZLE,
        Column::board("solution", |record, _| record.solution()?.as_ref().ok()),
        Column::text("status", |_, row| Some(row.status.into())),
        Column::text("detail", |_, row| Some(row.detail.as_str().into())),
    ];
    const HAS_PLAIN_BOARDS: bool = false;

    fn plain<'a>(&'a self, record: &'a Record) -> Plain<'a> {
        let Self { file, status, detail } = self;
        // This form is for a terminal, which would obey control characters in a name.
        let file = file.replace(char::is_control, "\u{fffd}");
        Plain::Text(format!("{file}:{}: {status}: {detail}\n", record.line).into_bytes().into())
    }
}

/// The record's first fault. A puzzle with no solution cannot have a right one, so that is
/// told first; a wrong solution is worse than an ambiguous puzzle, so that is next.
fn check(record: &Record, outcome: &Outcome<Grid>) -> Result<(), Fault> {
    let puzzle = record.grid().ok_or_else(|| (INVALID, record.fault().unwrap_or_default()))?;
    if outcome.status == Status::Unsolvable {
        return Err((UNSOLVABLE, record.fault().unwrap_or("the puzzle has no solution".into())));
    }
    match record.solution() {
        Some(Ok(solution)) => describe_mistake(puzzle, solution, "solution")
            .map_or(Ok(()), |why| Err((WRONG_SOLUTION, why)))?,
        Some(Err(Flaw::Missing)) => {
            return Err((MISSING_SOLUTION, "the record has no solution".into()));
        }
        Some(Err(Flaw::SeveralSolutions(_))) if outcome.status == Status::Multiple => {}
        Some(Err(flaw)) => return Err((WRONG_SOLUTION, flaw.to_string())),
        None => {}
    }
    match outcome.status {
        Status::Multiple => {
            let doubt = record.doubt().map(|doubt| format!("; {doubt}")).unwrap_or_default();
            Err((MULTIPLE, format!("the puzzle has more than one solution{doubt}")))
        }
        _ => Ok(()),
    }
}

fn check_minimal(
    records: &[Record],
    outcomes: &[Outcome<Grid>],
    engines: Engines<'_>,
) -> Option<Vec<Option<Fault>>> {
    let checks = records.iter().zip(outcomes).map(|(record, outcome)| check(record, outcome).err());
    let mut faults: Vec<_> = checks.collect();
    let sound = records.iter().zip(&mut faults).filter(|(_, fault)| fault.is_none());
    let (puzzles, unfaulted): (Vec<Grid>, Vec<_>) =
        sound.filter_map(|(record, fault)| Some((record.grid()?.clone(), fault))).unzip();
    let redundant = engines.redundant_clues(&puzzles)?;
    for ((fault, redundant), puzzle) in unfaulted.into_iter().zip(redundant).zip(&puzzles) {
        *fault = redundant.map(|index| {
            let place = Place { index, size: puzzle.shape().size() };
            (NOT_MINIMAL, format!("the clue in {place} follows from the others"))
        });
    }
    Some(faults)
}
