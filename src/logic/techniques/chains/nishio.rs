//! Nishio: assuming where one digit is, or is not, leaves some unit without it or with it twice.

use super::trial::{Rules, Trial};
use crate::board::CellSet;
use crate::logic::marks::{Focus, Marks};
use crate::logic::mask::count;
use crate::logic::unit::Units;
use crate::logic::{Fact, Step, Technique};

pub(in crate::logic) fn find(marks: &Marks, focus: Focus) -> Option<Step> {
    let mut trial = Trial::new(marks, Rules::OneDigit);
    let (mut fewest, mut best) = (usize::MAX, None);
    for candidate in marks.among(CellSet::ALL, focus.digits) {
        let (cell, digit) = candidate.indices();
        // Nothing follows from ruling out a candidate that has no strong link.
        let is_linked = Units::of(cell).iter().any(|unit| count(marks.places(unit)[digit]) == 2);
        for holds in [true, false].into_iter().filter(|&holds| holds || is_linked) {
            trial.assume(Fact { candidate, holds });
            if let Some((nodes, step)) = trial.refutation(Technique::Nishio, fewest) {
                (fewest, best) = (nodes, Some(step));
            }
        }
    }
    best
}
