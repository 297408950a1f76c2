//! The totals of a whole run and of each group, as a table and as JSON.

use std::collections::HashMap;
use std::fmt;

use serde_json::{Map, Value};

use super::mark::Marks;
use super::totals::{Estimate, Totals};
use crate::report::{grouped, plural};

const HEADINGS: [&str; 9] = [
    "",
    "answers",
    "correct",
    "accuracy (95% CI)",
    "blank cells (95% CI)",
    "changed clues",
    "broke rules",
    "unfinished",
    "malformed",
];

/// The totals of some marks, overall and for each group. They display as a table.
#[derive(Clone, Default)]
pub struct Scores {
    overall: Totals,
    groups: HashMap<String, Totals>,
}

impl Scores {
    /// Counts the answers to one puzzle, overall and in its group.
    pub fn add(&mut self, marks: &Marks, group: Option<String>) {
        self.overall.add(marks);
        group.into_iter().for_each(|group| self.groups.entry(group).or_default().add(marks));
    }

    /// The share of the answers that are correct, if there are any.
    pub fn accuracy(&self) -> Option<f64> {
        self.overall.accuracy().map(|estimate| estimate.share)
    }

    /// The share of the blank cells that are right, if there are any.
    pub fn cell_accuracy(&self) -> Option<f64> {
        self.overall.cell_accuracy().map(|estimate| estimate.share)
    }

    /// A JSON object with the overall figures, and `groups` with those of each group.
    pub fn to_json(&self) -> String {
        Value::from(self.figures()).to_string()
    }

    pub(crate) fn figures(&self) -> Map<String, Value> {
        let groups = self.sorted_groups().map(|(name, totals)| (name, totals.to_json()));
        let mut all = self.overall.to_json();
        all.insert("groups".into(), groups.collect());
        all
    }

    /// What is likely wrong with a file of answers, if nearly all of them fail in one telling way.
    pub(crate) fn doubt(&self) -> Option<&'static str> {
        let Totals { changed_clues, malformed, .. } = self.overall;
        let answers = self.overall.answers.trials;
        let is_nearly_all = |count: u64| count > 1 && 10 * count >= 9 * answers;
        if is_nearly_all(changed_clues) {
            Some(
                "nearly all answers change their puzzle's clues; check that they are in the order \
                 of the puzzles, and that their digits start at 1",
            )
        } else {
            is_nearly_all(malformed)
                .then_some("nearly all answers hold no grid; check that their digits start at 1")
        }
    }

    /// Numbers in rising order, and then other names in alphabetical order.
    fn sorted_groups(&self) -> impl Iterator<Item = (&str, &Totals)> {
        let number = |name: &str| name.parse().unwrap_or(f64::INFINITY);
        let mut groups: Vec<_> =
            self.groups.iter().map(|(name, totals)| (&**name, totals)).collect();
        groups.sort_by(|(a, _), (b, _)| number(a).total_cmp(&number(b)).then(a.cmp(b)));
        groups.into_iter()
    }
}

/// A row for each group, and then one for all answers.
impl fmt::Display for Scores {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = self.sorted_groups().chain([("all", &self.overall)]).map(row);
        let rows: Vec<_> = [HEADINGS.map(String::from)].into_iter().chain(rows).collect();
        let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
        let widths: [usize; 9] = std::array::from_fn(|column| width(column).unwrap_or(0));
        for [name, figures @ ..] in &rows {
            write!(f, "{name:<0$}", widths[0])?;
            let mut figures = figures.iter().zip(&widths[1..]);
            figures.try_for_each(|(figure, width)| write!(f, "  {figure:>width$}"))?;
            writeln!(f)?;
        }

        let passes = self.overall.pass_at_k();
        let shown =
            (1usize..).zip(&passes).filter(|&(k, _)| k.is_power_of_two() || k == passes.len());
        let shown: Vec<_> = shown.map(|(k, it)| format!("pass@{k} {:.1}%", 100.0 * it)).collect();
        if !shown.is_empty() {
            writeln!(f, "{}", shown.join(", "))?;
        }
        if let puzzles @ 1.. = self.overall.by_given_solution {
            let puzzles = plural(puzzles, "puzzle");
            writeln!(f, "graded against the given solution, for want of clues: {puzzles}")?;
        }
        Ok(())
    }
}

fn row((name, totals): (&str, &Totals)) -> [String; 9] {
    let percent = |estimate: Option<Estimate>| {
        estimate.map_or("-".into(), |Estimate { share, interval: [low, high] }| {
            format!("{:.1}% ({:.1}-{:.1})", 100.0 * share, 100.0 * low, 100.0 * high)
        })
    };
    [
        // A terminal would obey control characters in a group's name.
        if name.is_empty() { "(none)".into() } else { name.replace(char::is_control, "\u{fffd}") },
        grouped(totals.answers.trials),
        grouped(totals.answers.right),
        percent(totals.accuracy()),
        percent(totals.cell_accuracy()),
        grouped(totals.changed_clues),
        grouped(totals.broken_rules),
        grouped(totals.unfinished),
        grouped(totals.malformed),
    ]
}
