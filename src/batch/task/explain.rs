//! The records that `explain` writes: steps in words, or traces that a program can replay.

use std::fmt::Write;
use std::time::Instant;

use serde::{Serialize, Serializer};
use serde_json::Value;

use super::{Context, Traits};
use crate::batch::tally::Count;
use crate::board::{Board, Location};
use crate::format::Record;
use crate::format::write::{Cell, Format};
use crate::logic::{Candidate, Ending, Explanation, Inference, Rating, Step};
use crate::solve::Status;

pub(super) const TRAITS: Traits = Traits {
    name: "explain",
    columns: &[
        "line",
        "puzzle",
        "status",
        "rating",
        "steps",
        "board",
        "candidates",
        "microseconds",
        "detail",
    ],
    statuses: &[Count::Solved, Count::TooHard, Count::NoSolution, Count::Invalid],
    totals: &[],
};

/// A record can take a megabyte.
pub(super) const LARGEST_PIECE: usize = 32;

pub(super) fn write(record: &Record, max_rating: Rating, context: &mut Context<'_>) {
    let Some(puzzle) = record.board() else { return write_invalid(record, context) };
    let started = Instant::now();
    let explanation = puzzle.explain(max_rating);
    let told = Told { puzzle, microseconds: started.elapsed().as_micros() as u64, explanation };
    context.count(record, told.status());
    if context.writer.format.has_columns() {
        told.write_trace(record, context);
    } else {
        let words = told.in_words(context.writer.format);
        context.product.text.extend_from_slice(words.as_bytes());
    }
}

fn write_invalid(record: &Record, context: &mut Context<'_>) {
    context.count(record, Count::Invalid);
    if !context.writer.format.has_columns() {
        return context.product.text.extend_from_slice(b"invalid\n\n");
    }
    let detail = record.flaw().map(ToString::to_string);
    let mut cells = [Cell::Empty; TRAITS.columns.len()];
    (cells[0], cells[2]) = (record.line.into(), Cell::Text(Count::Invalid.name()));
    cells[cells.len() - 1] = detail.as_ref().into();
    context.row(record, &cells);
}

struct Told<'a> {
    puzzle: &'a Board,
    explanation: Explanation,
    microseconds: u64,
}

impl Told<'_> {
    fn status(&self) -> Count {
        match self.explanation.ending {
            Ending::Solved => Count::Solved,
            Ending::NoSolution => Count::NoSolution,
            Ending::TooHard => Count::TooHard,
        }
    }

    /// That of the hardest step, if the steps solve the puzzle.
    fn rating(&self) -> Option<Rating> {
        let hardest = self.explanation.steps.iter().map(Step::rating).max();
        (self.explanation.ending == Ending::Solved).then(|| hardest.unwrap_or(Rating::ZERO))
    }

    fn detail(&self) -> Option<String> {
        let sheet = &self.explanation.sheet;
        match (sheet.status(), sheet.dead_end()) {
            (_, Some(dead_end)) => Some(dead_end.to_string()),
            (Status::Unsolvable, None) => Some("search proves it, these techniques do not".into()),
            (Status::Multiple, None) => Some("the puzzle has more than one solution".into()),
            _ => None,
        }
    }

    fn in_words(&self, format: Format) -> String {
        let Explanation { steps, ending, sheet } = &self.explanation;
        let draw = |board: &Board| match format {
            Format::Grid => format!("{board:#}"),
            _ => board.to_string(),
        };
        let mut words = draw(self.puzzle) + "\n";
        for (step, number) in steps.iter().zip(1..) {
            let _ = writeln!(words, "{number}. {} ({}): {step}", step.technique(), step.rating());
        }
        let (last_board, verdict) = match ending {
            Ending::Solved => (draw(sheet.board()), "solved"),
            Ending::NoSolution => (sheet.to_string(), "no solution"),
            Ending::TooHard => (sheet.to_string(), "too hard for these techniques"),
        };
        let why = self.rating().map(|rating| format!("hardest step {rating}")).or(self.detail());
        let why = why.map(|why| format!(": {why}")).unwrap_or_default();
        let steps = format!("{} step{}", steps.len(), if steps.len() == 1 { "" } else { "s" });
        words
            + &format!(
                "{last_board}\n{verdict}{why} ({steps}, {} microseconds)\n\n",
                self.microseconds
            )
    }

    fn write_trace(&self, record: &Record, context: &mut Context<'_>) {
        let Explanation { steps, ending, sheet } = &self.explanation;
        let steps = serde_json::to_string(&steps.iter().map(TracedStep::from).collect::<Vec<_>>())
            .expect("numbers, strings and lists serialize");
        let digits =
            |cell| sheet.candidates(cell).iter().map(|digit| digit.get()).collect::<Value>();
        let left = |cell: Location| (cell.to_string(), digits(cell));
        let candidates: Option<Value> = (*ending != Ending::Solved)
            .then(|| sheet.board().empty_locations().map(left).collect());
        context.row(
            record,
            &[
                record.line.into(),
                self.puzzle.into(),
                Cell::Text(self.status().name()),
                self.rating().map(Cell::Rating).into(),
                Cell::Json(&steps),
                sheet.board().into(),
                candidates.as_ref().map(Cell::Value).into(),
                self.microseconds.into(),
                self.detail().as_ref().into(),
            ],
        );
    }
}

/// A value that is written as the string that it displays as.
struct Shown<T>(T);

impl<T: std::fmt::Display> Serialize for Shown<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

#[derive(Serialize)]
struct TracedStep<'a> {
    technique: &'static str,
    rating: f64,
    cells: Vec<Shown<Location>>,
    placements: Vec<TracedCandidate>,
    eliminations: Vec<TracedCandidate>,
    chains: Vec<Vec<TracedLink<'a>>>,
    text: String,
}

#[derive(Serialize)]
struct TracedCandidate {
    cell: Shown<Location>,
    digit: u8,
}

#[derive(Serialize)]
struct TracedLink<'a> {
    #[serde(flatten)]
    candidate: TracedCandidate,
    holds: bool,
    causes: &'a [usize],
}

impl<'a> From<&'a Step> for TracedStep<'a> {
    fn from(step: &'a Step) -> Self {
        let candidate = |&Candidate { location, digit }: &Candidate| TracedCandidate {
            cell: Shown(location),
            digit: digit.get(),
        };
        let link = |link: &'a Inference| TracedLink {
            candidate: candidate(&link.fact.candidate),
            holds: link.fact.holds,
            causes: &link.causes,
        };
        Self {
            technique: step.technique().name(),
            rating: step.rating().to_f64(),
            cells: step.cells().map(Shown).collect(),
            placements: step.placements().iter().map(candidate).collect(),
            eliminations: step.eliminations().iter().map(candidate).collect(),
            chains: step.chains().map(|chain| chain.iter().map(link).collect()).collect(),
            text: step.to_string(),
        }
    }
}
