//! Checks a data set's puzzles and solutions, and writes the failures.

use std::io::Write;

use super::{Context, Traits, clash};
use crate::batch::tally::Count;
use crate::board::{Board, Location};
use crate::format::write::Cell;
use crate::format::{Flaw, Puzzle, Record};
use crate::solve::{Outcome, Solver, Status};

pub(super) const TRAITS: Traits = Traits {
    name: "verify",
    columns: &["file", "line", "puzzle", "solution", "status", "detail"],
    statuses: &[
        Count::Passed,
        Count::WrongSolution,
        Count::MissingSolution,
        Count::Multiple,
        Count::Unsolvable,
        Count::NotMinimal,
        Count::Invalid,
    ],
    totals: &[Count::SolutionsGiven],
};

type Failure = (Count, String);

pub(super) fn write_failures(
    records: &[Record],
    outcomes: &[Outcome],
    minimal: bool,
    context: &mut Context<'_>,
) {
    let mut failures: Vec<Option<Failure>> = records
        .iter()
        .zip(outcomes)
        .map(|(record, outcome)| check(record, outcome).err())
        .collect();
    if minimal {
        check_minimal(records, &mut failures);
    }
    for (record, failure) in records.iter().zip(failures) {
        context.count(record, failure.as_ref().map_or(Count::Passed, |(status, _)| *status));
        context.product.tally.add(Count::SolutionsGiven, record.solution().is_some().into());
        let Some((status, detail)) = failure else { continue };
        if context.writer.format.has_columns() {
            let (file, line, puzzle) =
                (Cell::Text(context.input), record.line.into(), (&record.puzzle).into());
            let solution = record.solution().and_then(|solution| solution.as_ref().ok());
            context.row(
                record,
                &[
                    file,
                    line,
                    puzzle,
                    solution.into(),
                    Cell::Text(status.name()),
                    Cell::Text(&detail),
                ],
            );
        } else {
            writeln!(
                context.product.text,
                "{}:{}: {}: {detail}",
                context.input,
                record.line,
                status.name()
            )
            .expect("a Vec takes any write");
        }
    }
}

/// The record's first failure. A puzzle with no solution cannot have a right one, so that is
/// told first; a wrong solution is worse than an ambiguous puzzle, so that is next.
fn check(record: &Record, outcome: &Outcome) -> Result<(), Failure> {
    let Puzzle::Board(puzzle) = &record.puzzle else {
        return Err((Count::Invalid, record.flaw().map(ToString::to_string).unwrap_or_default()));
    };
    if outcome.status == Status::Unsolvable {
        return Err((
            Count::Unsolvable,
            clash(record).unwrap_or_else(|| "the puzzle has no solution".into()),
        ));
    }
    match record.solution() {
        Some(Ok(solution)) => {
            check_solution(puzzle, solution).map_err(|why| (Count::WrongSolution, why))?
        }
        Some(Err(Flaw::Missing)) => {
            return Err((Count::MissingSolution, "the record has no solution".into()));
        }
        Some(Err(Flaw::SeveralSolutions(_))) if outcome.status == Status::Multiple => {}
        Some(Err(flaw)) => return Err((Count::WrongSolution, flaw.to_string())),
        None => {}
    }
    match outcome.status {
        Status::Multiple => Err((Count::Multiple, "the puzzle has more than one solution".into())),
        _ => Ok(()),
    }
}

/// By the rules alone, with no help from an engine.
fn check_solution(puzzle: &Board, solution: &Board) -> Result<(), String> {
    if solution.solves(puzzle) {
        return Ok(());
    }
    let at_fault =
        Location::all().find_map(|location| match (puzzle.get(location), solution.get(location)) {
            (_, None) => Some(format!("the solution leaves {location} empty")),
            (Some(clue), Some(digit)) if clue != digit => {
                Some(format!("the solution has {digit} in {location}, where the clue is {clue}"))
            }
            _ => None,
        });
    Err(at_fault
        .or_else(|| solution.conflicts().next().map(|clash| format!("in the solution, {clash}")))
        .unwrap_or_default())
}

fn check_minimal(records: &[Record], failures: &mut [Option<Failure>]) {
    let sound = records.iter().zip(failures).filter_map(|(record, failure)| match record.puzzle {
        Puzzle::Board(board) if failure.is_none() => Some((board, failure)),
        _ => None,
    });
    let (puzzles, failures): (Vec<Board>, Vec<_>) = sound.unzip();
    for (failure, redundant) in failures.into_iter().zip(Solver::new().redundant_clues(&puzzles)) {
        *failure = redundant.map(|location| {
            (Count::NotMinimal, format!("the clue in {location} follows from the others"))
        });
    }
}
