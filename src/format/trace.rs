//! Steps of reasoning as JSON, from which a program can replay them.

use serde::{Serialize, Serializer};
use serde_json::Value;

use crate::board::{Board, Location};
use crate::logic::{Candidate, Inference, Step, Worksheet};

/// A list with an object for each step.
pub(crate) fn steps(steps: &[Step]) -> String {
    serde_json::to_string(&steps.iter().map(TracedStep::from).collect::<Vec<_>>())
        .expect("numbers, strings and lists serialize")
}

/// A list with the board after each step.
pub(crate) fn boards(puzzle: &Board, steps: &[Step]) -> String {
    let after = steps.iter().scan(*puzzle, |board, step| {
        step.placements().iter().for_each(|at| board.set(at.location, Some(at.digit)));
        Some(board.to_string())
    });
    after.collect::<Value>().to_string()
}

/// An object with the digits that each empty cell can still take.
pub(crate) fn candidates(sheet: &Worksheet) -> String {
    let digits = |cell| sheet.candidates(cell).iter().map(|digit| digit.get()).collect::<Value>();
    let left = |cell: Location| (cell.to_string(), digits(cell));
    sheet.board().empty_locations().map(left).collect::<Value>().to_string()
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
    #[serde(skip_serializing_if = "Vec::is_empty")]
    chains: Vec<Vec<Self>>,
}

fn candidate(&Candidate { location, digit }: &Candidate) -> TracedCandidate {
    TracedCandidate { cell: Shown(location), digit: digit.get() }
}

fn chains<'a>(all: impl Iterator<Item = &'a [Inference]>) -> Vec<Vec<TracedLink<'a>>> {
    let link = |link: &'a Inference| TracedLink {
        candidate: candidate(&link.fact.candidate),
        holds: link.fact.holds,
        causes: &link.causes,
        chains: chains(link.inner_chains()),
    };
    all.map(|chain| chain.iter().map(link).collect()).collect()
}

impl<'a> From<&'a Step> for TracedStep<'a> {
    fn from(step: &'a Step) -> Self {
        Self {
            technique: step.technique().name(),
            rating: step.rating().to_f64(),
            cells: step.cells().map(Shown).collect(),
            placements: step.placements().iter().map(candidate).collect(),
            eliminations: step.eliminations().iter().map(candidate).collect(),
            chains: chains(step.chains()),
            text: step.to_string(),
        }
    }
}
