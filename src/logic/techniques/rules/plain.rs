//! The one step that any other rule gives: the candidates of its cells that cannot keep it.

use crate::board::{GridCells, Key};
use crate::locks::lock;
use crate::logic::layout::Layout;
use crate::logic::marks::Marks;
use crate::logic::mask::ones;
use crate::logic::step::Proof;
use crate::logic::{Candidate, Place, Step, Technique};

/// Fails if the rule cannot be kept.
pub(super) fn step<L: Place>(
    marks: &Marks<L>,
    cells: GridCells,
    (key, value): (Key, u16),
    part: usize,
) -> Result<Option<Step<L>>, Box<Step<L>>> {
    let Some(arithmetic) = marks.layout.variant().and_then(|it| it.arithmetic.as_ref()) else {
        return Ok(None);
    };
    let mask = |cell| (marks.digits(cell) | 1 << marks.value(cell) >> 1) as u16;
    let mut masks = Vec::from_iter(cells.map(mask));
    let pattern = |digits| Step {
        proof: Proof::Rule(key, value),
        ..Step::new(marks, Technique::Rule, cells.collect(), digits)
    };
    if !lock(&arithmetic.separate).narrow(part, &mut masks) {
        return Err(pattern(0).into());
    }
    let lost =
        || cells.zip(&masks).map(|(cell, &left)| (cell, marks.digits(cell) & !u32::from(left)));
    let victims = lost().flat_map(|(cell, lost)| ones(lost).map(move |it| Candidate::at(cell, it)));
    Ok(match lost().fold(0, |all, (_, lost)| all | lost) {
        0 => None,
        digits => pattern(digits).eliminating(victims),
    })
}
