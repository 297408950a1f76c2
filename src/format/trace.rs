//! Steps of reasoning as JSON, from which a program can replay them.

use serde::{Serialize, Serializer};
use serde_json::Value;

use crate::board::{Grid, GridLocation};
use crate::logic::{Candidate, Inference, Step, Unit, Worksheet};

impl Step<GridLocation> {
    /// The step as the JSON object that traces have.
    pub fn to_json(&self) -> String {
        serde_json::to_string(&TracedStep::from(self))
            .expect("numbers, strings and lists serialize")
    }
}

/// A list with an object for each step.
pub(crate) fn steps(steps: &[Step<GridLocation>]) -> String {
    serde_json::to_string(&steps.iter().map(TracedStep::from).collect::<Vec<_>>())
        .expect("numbers, strings and lists serialize")
}

/// A list with the cells after each step.
pub(crate) fn boards(puzzle: &Grid, steps: &[Step<GridLocation>]) -> String {
    let (size, mut grid) = (puzzle.shape().size(), puzzle.without_rules());
    let after = steps.iter().map(|step| {
        let placed = step.placements().iter().map(|it| (it.location, it.digit));
        for (at, digit) in step.erasures().map(|at| (at, 0)).chain(placed) {
            grid.cells_mut()[at.row() * size + at.column()] = digit;
        }
        grid.to_string()
    });
    after.collect::<Value>().to_string()
}

/// An object with the digits that each empty cell can still take.
pub(crate) fn candidates(sheet: &Worksheet<GridLocation>) -> String {
    let empty = sheet.board().locations().filter(|&cell| sheet.board().at(cell).is_none());
    let left = |cell: GridLocation| (cell.to_string(), sheet.candidates(cell).collect::<Value>());
    empty.map(left).collect::<Value>().to_string()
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
    cells: Vec<Shown<GridLocation>>,
    placements: Vec<TracedCandidate>,
    eliminations: Vec<TracedCandidate>,
    chains: Vec<Vec<TracedLink<'a>>>,
    text: String,
    units: Vec<Shown<Unit>>,
    digits: Vec<u8>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    erasures: Vec<Shown<GridLocation>>,
}

#[derive(Serialize)]
struct TracedCandidate {
    cell: Shown<GridLocation>,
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

fn candidate(&Candidate { location, digit }: &Candidate<GridLocation>) -> TracedCandidate {
    TracedCandidate { cell: Shown(location), digit }
}

fn chains<'a>(
    all: impl Iterator<Item = &'a [Inference<GridLocation>]>,
) -> Vec<Vec<TracedLink<'a>>> {
    let link = |link: &'a Inference<GridLocation>| TracedLink {
        candidate: candidate(&link.fact.candidate),
        holds: link.fact.holds,
        causes: &link.causes,
        chains: chains(link.inner_chains()),
    };
    all.map(|chain| chain.iter().map(link).collect()).collect()
}

impl<'a> From<&'a Step<GridLocation>> for TracedStep<'a> {
    fn from(step: &'a Step<GridLocation>) -> Self {
        Self {
            technique: step.technique().name(),
            rating: step.rating().to_f64(),
            cells: step.cells().map(Shown).collect(),
            placements: step.placements().iter().map(candidate).collect(),
            eliminations: step.eliminations().iter().map(candidate).collect(),
            chains: chains(step.chains()),
            text: step.to_string(),
            units: step.units().map(Shown).collect(),
            digits: step.digits().collect(),
            erasures: step.erasures().map(Shown).collect(),
        }
    }
}
