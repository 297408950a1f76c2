//! Steps of reasoning as numbered lines, for people.

use crate::logic::{Step, Technique};

/// A line for each step, with more for its chains.
pub(crate) fn all_steps(steps: &[Step]) -> Vec<String> {
    steps.iter().zip(1..).map(tell).collect()
}

/// The same, with each run of singles on one line. Those after the last other step are only counted.
pub(crate) fn key_steps(steps: &[Step]) -> Vec<String> {
    let (mut lines, mut first) = (Vec::new(), 1);
    for run in steps.chunk_by(|a, b| is_single(a) && is_single(b)) {
        let last = first + run.len() - 1;
        let numbers = if first == last { first.to_string() } else { format!("{first}-{last}") };
        let singles =
            format!("{numbers}. {} single{}", run.len(), if first == last { "" } else { "s" });
        let placed =
            run.iter().flat_map(Step::placements).map(|at| format!("{}={}", at.location, at.digit));
        lines.push(match &run[0] {
            step if !is_single(step) => tell((step, first)),
            _ if last == steps.len() => singles,
            _ => format!("{singles}: {}", placed.collect::<Vec<_>>().join(" ")),
        });
        first = last + 1;
    }
    lines
}

fn is_single(step: &Step) -> bool {
    matches!(
        step.technique(),
        Technique::LastCell | Technique::HiddenSingle | Technique::NakedSingle
    )
}

fn tell((step, number): (&Step, usize)) -> String {
    format!("{number}. {} ({}): {step}", step.technique(), step.rating())
}
