//! The totals of a whole run and of each group, as a table and as JSON.

use std::collections::HashMap;

use serde_json::{Map, Value};

use super::mark::Mark;
use super::totals::{Estimate, Totals};
use crate::report::{RECORDS, grouped};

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

#[derive(Default)]
pub(crate) struct Scores {
    overall: Totals,
    groups: HashMap<String, Totals>,
}

impl Scores {
    pub(crate) fn add(&mut self, mark: &Mark, group: Option<String>) {
        self.overall.add(mark);
        group.into_iter().for_each(|group| self.groups.entry(group).or_default().add(mark));
    }

    /// The overall figures, and `groups` with those of each group.
    pub(crate) fn to_json(&self) -> Map<String, Value> {
        let figures = |(name, totals): (&str, &Totals)| {
            let mut figures = Map::from_iter([(RECORDS.into(), totals.answers.into())]);
            figures.extend(totals.to_json());
            (name.to_owned(), Value::from(figures))
        };
        let mut all = self.overall.to_json();
        all.insert("groups".into(), self.sorted_groups().map(figures).collect());
        all
    }

    /// A row for each group, and then one for all answers.
    pub(crate) fn to_table(&self) -> String {
        let rows = self.sorted_groups().chain([("all", &self.overall)]).map(row);
        let rows: Vec<_> = [HEADINGS.map(String::from)].into_iter().chain(rows).collect();
        let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
        let widths: [usize; 9] = std::array::from_fn(|column| width(column).unwrap_or(0));
        let line = |[name, figures @ ..]: &[String; 9]| {
            let figure = |(figure, width): (&String, &usize)| format!("  {figure:>width$}");
            let figures: String = figures.iter().zip(&widths[1..]).map(figure).collect();
            format!("{name:<0$}{figures}\n", widths[0])
        };
        rows.iter().map(line).collect()
    }

    /// Numbers in rising order, and then other names in alphabetical order.
    /// What is likely wrong with a file of answers, if nearly all of them fail in one telling way.
    pub(crate) fn doubt(&self) -> Option<&'static str> {
        let Totals { answers, changed_clues, malformed, .. } = self.overall;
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

    fn sorted_groups(&self) -> impl Iterator<Item = (&str, &Totals)> {
        let number = |name: &str| name.parse().unwrap_or(f64::INFINITY);
        let mut groups: Vec<_> =
            self.groups.iter().map(|(name, totals)| (&**name, totals)).collect();
        groups.sort_by(|(a, _), (b, _)| number(a).total_cmp(&number(b)).then(a.cmp(b)));
        groups.into_iter()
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
        grouped(totals.answers),
        grouped(totals.correct),
        percent(totals.accuracy()),
        percent(totals.cell_accuracy()),
        grouped(totals.changed_clues),
        grouped(totals.broken_rules),
        grouped(totals.unfinished),
        grouped(totals.malformed),
    ]
}
