//! The patterns that a dynamic chain may use on its way: locked candidates, pairs and X-wings, and the
//! steps that a variant's cages, lines and dots give each by itself.

use crate::logic::layout::Layout;
use crate::logic::marks::{Focus, Marks};
use crate::logic::step::{Proof, all_steps};
use crate::logic::techniques::{fish, hidden_set, locked_candidates, naked_set, rules};
use crate::logic::{Candidate, Place, Step, Technique};

pub(super) struct Patterns<L: Place> {
    /// What has changed since the last search.
    pub(super) changed: Focus<L>,
    /// For each kind of pattern, what had changed before that, since it was last looked for.
    earlier: [Focus<L>; 5],
}

impl<L: Place> Patterns<L> {
    /// For marks that have no pattern yet.
    pub(super) fn new() -> Self {
        Self { changed: Focus::nothing(), earlier: [Focus::nothing(); _] }
    }

    /// All steps of the first kind of pattern that has any.
    pub(super) fn find(&mut self, marks: &Marks<L>) -> Vec<Step<L>> {
        let changed = std::mem::replace(&mut self.changed, Focus::nothing());
        self.earlier.iter_mut().for_each(|earlier| *earlier |= changed);
        let find = |kind, focus| match kind {
            0 => rules::all_steps(marks, focus),
            1 => all_steps(|take| locked_candidates::search(marks, focus, take)),
            2 => all_steps(|take| hidden_set::search::<L, 2, _>(marks, focus, take)),
            3 => all_steps(|take| naked_set::search::<L, 2, _>(marks, focus, take)),
            _ => all_steps(|take| fish::search::<L, 2, _>(marks, focus, take)),
        };
        (self.earlier.iter_mut().enumerate())
            .map(|(kind, changed)| find(kind, std::mem::replace(changed, Focus::nothing())))
            .find(|steps| !steps.is_empty())
            .unwrap_or_default()
    }
}

/// The candidates of `start` that had to be eliminated for the step's pattern to appear in `now`.
pub(super) fn premises<L: Place>(
    step: &Step<L>,
    start: &Marks<L>,
    now: &Marks<L>,
) -> impl Iterator<Item = Candidate<L>> {
    let cells_of = |units| start.layout.cells_of_all(units);
    let (cells, digits) = match step.proof {
        Proof::Sum(_) | Proof::Rule(..) => (step.cells | step.helpers, !0),
        _ if step.technique == Technique::NakedPair => (step.cells, !step.digits),
        _ => (cells_of(step.base) - cells_of(step.cover) - step.cells, step.digits),
    };
    start.among(cells, digits).filter(|&candidate| !now.has(candidate))
}
