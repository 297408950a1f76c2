//! The records that `convert` writes.

use super::{Context, Traits};
use crate::batch::tally::Count;
use crate::format::{Flaw, Record};

pub(super) const TRAITS: Traits = Traits {
    name: "convert",
    columns: &["line", "puzzle", "solution", "clues", "detail"],
    statuses: &[Count::Converted, Count::Invalid],
    totals: &[],
};

#[inline]
pub(super) fn write(record: &Record, context: &mut Context<'_>) {
    let board = record.board();
    let clues =
        context.count(record, if board.is_some() { Count::Converted } else { Count::Invalid });
    if !context.writer.format.has_columns() {
        return context.writer.plain(
            board,
            board.is_none().then_some(Count::Invalid.name()),
            &mut context.product.text,
        );
    }
    let (solution, detail) = match (record.flaw(), record.solution()) {
        (Some(flaw), _) => (None, Some(flaw.to_string())),
        (None, Some(Ok(solution))) => (Some(solution), None),
        (None, None | Some(Err(Flaw::Missing))) => (None, None),
        (None, Some(Err(flaw))) => (None, Some(format!("the solution is left out: {flaw}"))),
    };
    context.row(
        record,
        &[record.line.into(), board.into(), solution.into(), clues.into(), detail.as_ref().into()],
    );
}
