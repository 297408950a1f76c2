//! Steps of reasoning as numbered lines, for people.

use crate::board::{GridLocation, symbol};
use crate::logic::{Rating, Step, Technique};

/// A line for each step, with more for its chains.
pub(crate) fn all_steps(steps: &[Step<GridLocation>]) -> Vec<String> {
    steps.iter().zip(1..).map(tell).collect()
}

/// The same, with each run of singles on one line. Those after the last other step are only counted.
pub(crate) fn key_steps(steps: &[Step<GridLocation>]) -> Vec<String> {
    let (mut lines, mut first) = (Vec::new(), 1);
    for run in steps.chunk_by(|a, b| is_single(a) && is_single(b)) {
        let last = first + run.len() - 1;
        let numbers = if first == last { first.to_string() } else { format!("{first}-{last}") };
        let singles =
            format!("{numbers}. {} single{}", run.len(), if first == last { "" } else { "s" });
        let placed = run
            .iter()
            .flat_map(Step::placements)
            .map(|at| format!("{}={}", at.location, char::from(symbol(at.digit))));
        lines.push(match &run[0] {
            step if !is_single(step) => tell((step, first)),
            _ if last == steps.len() => singles,
            _ => format!("{singles}: {}", placed.collect::<Vec<_>>().join(" ")),
        });
        first = last + 1;
    }
    lines
}

fn is_single(step: &Step<GridLocation>) -> bool {
    matches!(
        step.technique(),
        Technique::LastCell | Technique::HiddenSingle | Technique::NakedSingle
    )
}

fn tell((step, number): (&Step<GridLocation>, usize)) -> String {
    format!("{number}. {}", self::step(step))
}

/// The technique, the rating if the step has one, and its sentences.
pub(crate) fn step(step: &Step<GridLocation>) -> String {
    match step.rating() {
        Rating::ZERO => format!("{}: {step}", step.technique()),
        rating => format!("{} ({rating}): {step}", step.technique()),
    }
}
