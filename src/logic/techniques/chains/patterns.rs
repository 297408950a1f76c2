//! The patterns that a dynamic chain may use on its way: locked candidates, pairs and X-wings.

use crate::board::ANY_DIGIT;
use crate::logic::marks::{Focus, Marks};
use crate::logic::step::all_steps;
use crate::logic::techniques::{fish, hidden_set, locked_candidates, naked_set};
use crate::logic::{Candidate, Step, Technique};

/// For each kind of pattern, what has changed since it was last looked for.
pub(super) struct Patterns([Focus; 4]);

impl Patterns {
    /// For marks that have no pattern yet.
    pub(super) fn new() -> Self {
        Self([Focus::NOTHING; 4])
    }

    #[inline]
    pub(super) fn note(&mut self, change: Focus) {
        self.0.iter_mut().for_each(|changed| *changed |= change);
    }

    /// All steps of the first kind of pattern that has any.
    pub(super) fn find(&mut self, marks: &Marks) -> Vec<Step> {
        let kinds: [fn(&Marks, Focus) -> Vec<Step>; 4] = [
            |marks, focus| all_steps(|take| locked_candidates::search(marks, focus, take)),
            |marks, focus| all_steps(|take| hidden_set::search::<2, _>(marks, focus, take)),
            |marks, focus| all_steps(|take| naked_set::search::<2, _>(marks, focus, take)),
            |marks, focus| all_steps(|take| fish::search::<2, _>(marks, focus, take)),
        ];
        (kinds.iter().zip(&mut self.0))
            .map(|(find, changed)| find(marks, std::mem::replace(changed, Focus::NOTHING)))
            .find(|steps| !steps.is_empty())
            .unwrap_or_default()
    }
}

/// The candidates of `start` that had to be eliminated for the step's pattern to appear.
pub(super) fn premises(step: &Step, start: &Marks) -> impl Iterator<Item = Candidate> {
    let (cells, digits) = match step.technique {
        Technique::NakedPair => (step.cells, ANY_DIGIT ^ step.digits),
        _ => (step.base.cells() - step.cover.cells() - step.cells, step.digits),
    };
    start.among(cells, digits)
}
