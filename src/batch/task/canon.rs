//! The records that `canon` writes.

use super::{Context, Traits};
use crate::batch::tally::Count;
use crate::board::Board;
use crate::format::Record;

pub(super) const TRAITS: Traits = Traits {
    name: "canon",
    columns: &["line", "puzzle", "solution", "canonical", "clues", "detail"],
    statuses: &[Count::Converted, Count::Invalid],
    totals: &[],
};

#[inline]
pub(super) fn write(record: &Record, context: &mut Context<'_>) {
    let form = record.board().map(Board::canonical);
    let status = if form.is_some() { Count::Converted } else { Count::Invalid };
    let clues = context.count(record, status);
    if !context.writer.format.has_columns() {
        let word = form.is_none().then_some(status.name());
        return context.writer.plain(form.as_ref(), word, &mut context.product.text);
    }
    let (solution, detail) =
        (context.given_solution(record), record.flaw().map(ToString::to_string));
    context.row(
        record,
        &[
            record.line.into(),
            record.board().into(),
            solution.into(),
            form.as_ref().into(),
            clues.into(),
            detail.as_ref().into(),
        ],
    );
}
