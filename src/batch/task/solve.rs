//! The records that `solve` writes.

use super::{Context, Traits, clash};
use crate::batch::tally::Count;
use crate::format::Record;
use crate::format::write::Cell;
use crate::solve::Outcome;

pub(super) const TRAITS: Traits = Traits {
    name: "solve",
    columns: &["line", "puzzle", "solution", "status", "clues", "guesses", "detail"],
    statuses: &[Count::Unique, Count::Multiple, Count::Solved, Count::Unsolvable, Count::Invalid],
    totals: &[],
};

/// `outcome` means nothing for an invalid record.
#[inline]
pub(super) fn write(record: &Record, outcome: &Outcome, context: &mut Context<'_>) {
    let outcome = record.flaw().is_none().then_some(outcome);
    let status = outcome.map_or(Count::Invalid, |outcome| outcome.status.into());
    let solution = outcome.and_then(|outcome| outcome.solution.as_ref());
    let guesses = outcome.map(|outcome| outcome.guesses);
    let clues = context.count(record, status);
    if let Some(guesses) = guesses {
        context.product.tally.add_guesses(guesses);
    }

    if !context.writer.format.has_columns() {
        let word = (!matches!(status, Count::Unique | Count::Solved)).then(|| status.name());
        return context.writer.plain(solution, word, &mut context.product.text);
    }
    let detail = match status {
        Count::Unsolvable => clash(record),
        _ => record.flaw().map(ToString::to_string),
    };
    let (line, puzzle, status) =
        (record.line.into(), (&record.puzzle).into(), Cell::Text(status.name()));
    context.row(
        record,
        &[
            line,
            puzzle,
            solution.into(),
            status,
            clues.into(),
            guesses.into(),
            detail.as_ref().into(),
        ],
    );
}
