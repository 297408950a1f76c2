//! The sums over some marks, and the accuracies that follow from them.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

use super::mark::{CORRECT, INCORRECT, MALFORMED, Mark, Marks};
use crate::report::RECORDS;

/// The normal distribution has 95% of its weight within so many standard deviations.
const Z: f64 = 1.959_963_984_540_054;

/// All sums are whole numbers, so the order in which marks are added does not matter.
#[derive(Clone, Default)]
pub(super) struct Totals {
    puzzles: u64,
    /// The correct answers among all, and the correct blanks among all.
    pub(super) answers: Share,
    pub(super) blanks: Share,
    pub(super) malformed: u64,
    /// The answers with each kind of fault. One answer may have several kinds.
    pub(super) changed_clues: u64,
    pub(super) broken_rules: u64,
    pub(super) unfinished: u64,
    pub(super) by_given_solution: u64,
    /// How many puzzles had so many answers, with so many of them correct. One that has no list
    /// and no grid is left out, since it fails for every k.
    samples: BTreeMap<(u64, u64), u64>,
    has_lists: bool,
}

/// So many trials that were right, of so many. Those of one puzzle tend to go the same way.
#[derive(Clone, Default)]
pub(super) struct Share {
    pub(super) trials: u64,
    pub(super) right: u64,
    /// For the variance: the sums over the puzzles of trials², of trials × right, and of right².
    products: [u128; 3],
}

/// A share, and its 95% confidence interval.
#[derive(Clone, Copy)]
pub(super) struct Estimate {
    pub(super) share: f64,
    pub(super) interval: [f64; 2],
}

impl Totals {
    pub(super) fn add(&mut self, marks: &Marks) {
        let sum = |count: fn(&Mark) -> u64| marks.each.iter().map(count).sum::<u64>();
        let (answers, correct) = (sum(|_| 1), sum(|mark| (mark.status() == CORRECT).into()));
        let malformed = sum(|mark| mark.prediction.is_none().into());
        self.puzzles += 1;
        self.answers.add(answers, correct);
        self.blanks.add(sum(|mark| mark.blanks), sum(|mark| mark.correct_blanks));
        self.malformed += malformed;
        self.changed_clues += sum(|mark| (mark.changed_clues > 0).into());
        self.broken_rules += sum(|mark| (mark.clashes > 0).into());
        self.unfinished += sum(|mark| (mark.empty_cells > 0).into());
        self.by_given_solution += u64::from(marks.is_by_given_solution);
        self.has_lists |= marks.is_list;
        if marks.is_list || malformed == 0 {
            *self.samples.entry((answers, correct)).or_default() += 1;
        }
    }

    pub(super) fn accuracy(&self) -> Option<Estimate> {
        self.answers.estimate(self.puzzles)
    }

    pub(super) fn cell_accuracy(&self) -> Option<Estimate> {
        self.blanks.estimate(self.puzzles)
    }

    /// For each k from 1 to the length of the shortest list, the chance that k of a puzzle's
    /// answers, drawn at random, include a correct one. This is unbiased (Chen et al., 2021).
    pub(super) fn pass_at_k(&self) -> Vec<f64> {
        let shortest = self.samples.keys().next().filter(|_| self.has_lists);
        let mut passes = vec![0.0; shortest.map_or(0, |&(answers, _)| answers as usize)];
        for (&(answers, correct), &puzzles) in &self.samples {
            let mut all_wrong = 1.0;
            for (drawn, sum) in (0..).zip(&mut passes) {
                let wrong = (answers - correct).saturating_sub(drawn);
                all_wrong *= wrong as f64 / (answers - drawn) as f64;
                *sum += puzzles as f64 * (1.0 - all_wrong);
            }
        }
        passes.into_iter().map(|sum| sum / self.puzzles as f64).collect()
    }

    pub(super) fn to_json(&self) -> Map<String, Value> {
        let (accuracy, cell_accuracy) = (self.accuracy(), self.cell_accuracy());
        let Share { trials: answers, right: correct, .. } = self.answers;
        let figures = [
            (RECORDS, json!(self.puzzles)),
            ("answers", json!(answers)),
            (CORRECT, json!(correct)),
            (INCORRECT, json!(answers - correct - self.malformed)),
            (MALFORMED, json!(self.malformed)),
            ("accuracy", json!(accuracy.map(|estimate| estimate.share))),
            ("accuracy_interval", json!(accuracy.map(|estimate| estimate.interval))),
            ("cell_accuracy", json!(cell_accuracy.map(|estimate| estimate.share))),
            ("cell_accuracy_interval", json!(cell_accuracy.map(|estimate| estimate.interval))),
            ("blanks", json!(self.blanks.trials)),
            ("correct_blanks", json!(self.blanks.right)),
            ("changed_clues", json!(self.changed_clues)),
            ("broken_rules", json!(self.broken_rules)),
            ("unfinished", json!(self.unfinished)),
            ("by_given_solution", json!(self.by_given_solution)),
        ];
        let passes = (1u64..).zip(self.pass_at_k()).map(|(k, share)| (k.to_string(), share));
        let passes = self.has_lists.then(|| ("pass_at_k", passes.collect()));
        figures.into_iter().chain(passes).map(|(name, value)| (name.into(), value)).collect()
    }
}

impl Share {
    fn add(&mut self, trials: u64, right: u64) {
        self.trials += trials;
        self.right += right;
        let factors = [(trials, trials), (trials, right), (right, right)];
        for (sum, (first, second)) in self.products.iter_mut().zip(factors) {
            *sum += u128::from(first) * u128::from(second);
        }
    }

    /// The spread between the puzzles says how many independent trials these are worth.
    fn estimate(&self, puzzles: u64) -> Option<Estimate> {
        let (puzzles, trials) = (puzzles as f64, self.trials as f64);
        let share = self.right as f64 / trials;
        let [trials_squared, mixed, right_squared] = self.products.map(|sum| sum as f64);
        let squared_errors = right_squared - 2.0 * share * mixed + share * share * trials_squared;
        let variance = squared_errors / (trials * trials) * puzzles / (puzzles - 1.0);
        let worth = match share * (1.0 - share) / variance {
            worth if worth.is_finite() && worth > 0.0 && trials != puzzles => worth.min(trials),
            // With one puzzle, one trial each, or all alike, there is no spread to go by.
            _ => puzzles,
        };
        (self.trials > 0).then(|| Estimate::wilson(share, worth))
    }
}

impl Estimate {
    /// Wilson's score interval, which stays sensible for few trials and for shares near 0 or 1.
    fn wilson(share: f64, trials: f64) -> Self {
        let pull = Z * Z / trials;
        let middle = (share + pull / 2.0) / (1.0 + pull);
        let reach = (pull * share * (1.0 - share) + pull * pull / 4.0).sqrt() / (1.0 + pull);
        let interval = [(middle - reach).clamp(0.0, share), (middle + reach).clamp(share, 1.0)];
        Self { share, interval }
    }
}
