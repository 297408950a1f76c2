//! Aligned exclusion in plain words, with a line for each way to fill the cells that is ruled out.

use std::fmt::{self, Formatter};

use super::{and, braced, candidates_of, locations, with_candidates};
use crate::board::IndexSet;
use crate::logic::layout::Layout;
use crate::logic::{Candidate, Fact, Place, Step};

pub(super) fn write<L: Place>(
    f: &mut Formatter<'_>,
    step: &Step<L>,
    marks: &[Candidate<L>],
) -> fmt::Result {
    let cells = with_candidates(step.cells, marks);
    write!(f, "These ways to fill {cells} would empty a cell that sees them all. ")?;
    write!(f, "So {}.", step.conclusion())?;
    for filling in fillings(step, marks) {
        let taken = filling.iter().fold(0, |taken, mark| taken | 1 << mark.indices().1);
        let is_emptied = |&cell: &_| candidates_of(cell, marks) & !taken == 0;
        let has_victim = filling.iter().any(|mark| step.eliminations.contains(mark));
        if let Some(emptied) = locations(step.helpers).find(is_emptied).filter(|_| has_victim) {
            let (facts, own) =
                (and(filling.into_iter().map(Fact::on)), braced(candidates_of(emptied, marks)));
            write!(f, "\n  if {facts}, {emptied} {own} has nothing left")?;
        }
    }
    Ok(())
}

/// Each way to fill the step's cells with no digit in two peers.
fn fillings<L: Place>(step: &Step<L>, marks: &[Candidate<L>]) -> Vec<Vec<Candidate<L>>> {
    locations::<L>(step.cells).fold(vec![Vec::new()], |fillings, cell| {
        let mut longer = Vec::new();
        for filling in &fillings {
            for mark in marks.iter().filter(|mark| mark.location == cell) {
                let clashes = |other: &Candidate<L>| {
                    other.digit == mark.digit
                        && step.layout.peers(cell.cell()).contains(other.location.cell())
                };
                if !filling.iter().any(clashes) {
                    longer.push([filling, &[*mark][..]].concat());
                }
            }
        }
        longer
    })
}
