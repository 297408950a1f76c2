//! Aligned exclusion in plain words, with a line for each way to fill the cells that is ruled out.

use std::fmt::{self, Formatter};

use super::{and, candidates_of, locations, with_candidates};
use crate::board::{CellSet, DigitSet};
use crate::logic::{Candidate, Fact, Step};

pub(super) fn write(f: &mut Formatter<'_>, step: &Step, marks: &[Candidate]) -> fmt::Result {
    let cells = with_candidates(step.cells, marks);
    write!(f, "These ways to fill {cells} would empty a cell that sees them all. ")?;
    write!(f, "So {}.", step.conclusion())?;
    for filling in fillings(step.cells, marks) {
        let taken: DigitSet = filling.iter().map(|mark| mark.digit).collect();
        let is_emptied = |&cell: &_| (candidates_of(cell, marks) - taken).is_empty();
        let has_victim = filling.iter().any(|mark| step.eliminations.contains(mark));
        if let Some(emptied) = locations(step.helpers).find(is_emptied).filter(|_| has_victim) {
            let (facts, own) =
                (and(filling.into_iter().map(Fact::on)), candidates_of(emptied, marks));
            write!(f, "\n  if {facts}, {emptied} {own:?} has nothing left")?;
        }
    }
    Ok(())
}

/// Each way to fill `cells` with no digit twice in a unit.
fn fillings(cells: CellSet, marks: &[Candidate]) -> Vec<Vec<Candidate>> {
    locations(cells).fold(vec![Vec::new()], |fillings, cell| {
        let mut longer = Vec::new();
        for filling in &fillings {
            for mark in marks.iter().filter(|mark| mark.location == cell) {
                let clashes =
                    |other: &Candidate| other.digit == mark.digit && other.location.sees(cell);
                if !filling.iter().any(clashes) {
                    longer.push([filling, &[*mark][..]].concat());
                }
            }
        }
        longer
    })
}
