//! The sums over some marks, and the accuracies that follow from them.

use serde_json::{Map, Value, json};

use super::mark::{CORRECT, INCORRECT, MALFORMED, Mark};

/// The normal distribution has 95% of its weight within so many standard deviations.
const Z: f64 = 1.959_963_984_540_054;

/// All sums are whole numbers, so the order in which marks are added does not matter.
#[derive(Clone, Default)]
pub(super) struct Totals {
    pub(super) answers: u64,
    pub(super) correct: u64,
    pub(super) malformed: u64,
    /// The answers with each kind of fault. One answer may have several kinds.
    pub(super) changed_clues: u64,
    pub(super) broken_rules: u64,
    pub(super) unfinished: u64,
    blanks: u64,
    correct_blanks: u64,
    /// For the variance: the sums of blanks², of blanks × correct blanks, and of correct blanks².
    products: [u64; 3],
}

/// A share, and its 95% confidence interval.
#[derive(Clone, Copy)]
pub(super) struct Estimate {
    pub(super) share: f64,
    pub(super) interval: [f64; 2],
}

impl Totals {
    pub(super) fn add(&mut self, mark: &Mark) {
        let (blanks, right) = (mark.blanks, mark.correct_blanks);
        self.answers += 1;
        self.correct += u64::from(mark.status == CORRECT);
        self.malformed += u64::from(mark.status == MALFORMED);
        self.changed_clues += u64::from(mark.changed_clues > 0);
        self.broken_rules += u64::from(mark.clashes > 0);
        self.unfinished += u64::from(mark.empty_cells > 0);
        self.blanks += blanks;
        self.correct_blanks += right;
        self.products[0] += blanks * blanks;
        self.products[1] += blanks * right;
        self.products[2] += right * right;
    }

    pub(super) fn accuracy(&self) -> Option<Estimate> {
        let answers = self.answers as f64;
        (self.answers > 0).then(|| Estimate::wilson(self.correct as f64 / answers, answers))
    }

    /// The cells of one answer tend to be right or wrong together, so they do not count as so many
    /// trials. The spread between answers says how many trials they are worth.
    pub(super) fn cell_accuracy(&self) -> Option<Estimate> {
        let (answers, blanks) = (self.answers as f64, self.blanks as f64);
        let share = self.correct_blanks as f64 / blanks;
        let [blanks_squared, mixed, right_squared] = self.products.map(|sum| sum as f64);
        let squared_errors = right_squared - 2.0 * share * mixed + share * share * blanks_squared;
        let variance = squared_errors / (blanks * blanks) * answers / (answers - 1.0);
        let trials = match share * (1.0 - share) / variance {
            trials if trials.is_finite() && trials > 0.0 => trials.min(blanks),
            // With one answer, or with all alike, there is no spread to go by.
            _ => answers,
        };
        (self.blanks > 0).then(|| Estimate::wilson(share, trials))
    }

    pub(super) fn to_json(&self) -> Map<String, Value> {
        let (accuracy, cell_accuracy) = (self.accuracy(), self.cell_accuracy());
        let figures = [
            (CORRECT, json!(self.correct)),
            (INCORRECT, json!(self.answers - self.correct - self.malformed)),
            (MALFORMED, json!(self.malformed)),
            ("accuracy", json!(accuracy.map(|estimate| estimate.share))),
            ("accuracy_interval", json!(accuracy.map(|estimate| estimate.interval))),
            ("cell_accuracy", json!(cell_accuracy.map(|estimate| estimate.share))),
            ("cell_accuracy_interval", json!(cell_accuracy.map(|estimate| estimate.interval))),
            ("blanks", json!(self.blanks)),
            ("correct_blanks", json!(self.correct_blanks)),
            ("changed_clues", json!(self.changed_clues)),
            ("broken_rules", json!(self.broken_rules)),
            ("unfinished", json!(self.unfinished)),
        ];
        figures.into_iter().map(|(name, value)| (name.into(), value)).collect()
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
