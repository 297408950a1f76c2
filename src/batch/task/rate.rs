//! The records that `rate` writes.

use serde_json::Value;

use super::{Context, Traits, clash};
use crate::batch::tally::Count;
use crate::format::Record;
use crate::format::write::{Cell, Format};
use crate::logic::{Grade, Technique};
use crate::solve::{Outcome, Status};

pub(super) const TRAITS: Traits = Traits {
    name: "rate",
    columns: &[
        "line",
        "puzzle",
        "solution",
        "status",
        "clues",
        "rating",
        "technique",
        "steps",
        "techniques",
        "detail",
    ],
    statuses: &[Count::Unique, Count::Multiple, Count::Unsolvable, Count::Invalid],
    totals: &[Count::Rated],
};

/// The hardest puzzles take a hundred times the usual, and a piece is finished once begun.
pub(super) const LARGEST_PIECE: usize = 256;

/// `outcome` means nothing for an invalid record.
pub(super) fn write(record: &Record, outcome: &Outcome, context: &mut Context<'_>) {
    let status = record.board().map_or(Count::Invalid, |_| outcome.status.into());
    let grade = record.board().filter(|_| outcome.status == Status::Unique).map(Grade::of_unique);
    let hardest = grade.and_then(|grade| grade.hardest).map(Technique::name);
    let clues = context.count(record, status);
    if let Some(grade) = grade {
        context.product.tally.add_rating(grade.rating);
    }

    if !context.writer.format.has_columns() {
        let words = grade.map(|grade| format!("{} {}", grade.rating, hardest.unwrap_or("none")));
        let board = record.board().filter(|_| context.writer.format == Format::Grid);
        let words = words.as_deref().unwrap_or(status.name());
        return context.writer.plain(board, Some(words), &mut context.product.text);
    }
    let used = grade.map(|grade| grade.techniques().map(Technique::name).collect::<Vec<_>>());
    let used = used.map(|names| match context.writer.format {
        Format::Csv => Value::from(names.join("|")),
        _ => Value::from(names),
    });
    let detail = match status {
        Count::Unsolvable => clash(record),
        _ => record.flaw().map(ToString::to_string),
    };
    context.row(
        record,
        &[
            record.line.into(),
            record.board().into(),
            grade.and(outcome.solution.as_ref()).into(),
            Cell::Text(status.name()),
            clues.into(),
            grade.map(|grade| Cell::Rating(grade.rating)).into(),
            hardest.map(Cell::Text).into(),
            grade.map(|grade| grade.steps as u64).into(),
            used.as_ref().map(Cell::Value).into(),
            detail.as_ref().into(),
        ],
    );
}
