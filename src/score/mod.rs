//! Grades a model's answers: one at a time, and in totals with confidence intervals.

mod mark;
mod scores;
mod totals;

pub(crate) use mark::{CORRECT, INCORRECT, MALFORMED, Mark};
pub(crate) use scores::Scores;
