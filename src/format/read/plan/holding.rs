//! Whether a row has a puzzle at all, for those who choose a file's syntax.

use super::prompt::Prose;
use super::spread;
use super::survey::Survey;
use crate::format::read::board::Likeness::Other;
use crate::format::read::board::Notation;
use crate::format::read::row::Row;

/// The most that a row shows by its content alone.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Holding {
    Board,
    Prompt,
    Damage,
}

impl Holding {
    pub(crate) fn of(row: &Row, notation: &Notation) -> Option<Self> {
        let survey = Survey::of(row, &[], notation);
        let asks = |value| Prose::of(value, notation).puzzle().is_some_and(|it| it.is_ok());
        if survey.likenesses.iter().any(|it| it.is_sound()) || spread::find(&survey) != Ok(None) {
            Some(Self::Board)
        } else if row.values().any(asks) {
            Some(Self::Prompt)
        } else {
            survey.likenesses.iter().any(|&it| it != Other).then_some(Self::Damage)
        }
    }
}
