//! Pointing and claiming: a digit's places in one unit all lie in another, so the rest of that
//! other unit cannot have it.

use crate::board::CellSet;
use crate::logic::marks::{Focus, Marks};
use crate::logic::mask::ones;
use crate::logic::unit::Units;
use crate::logic::{Candidate, Step, Technique, Unit};

/// A digit's places in `base`, all of which lie in `cover`.
struct Lock {
    digit: usize,
    base: Unit,
    cover: Unit,
    cells: CellSet,
}

impl Lock {
    /// The cells that lose the digit.
    fn victims(&self, marks: &Marks) -> CellSet {
        (marks.cells(self.digit) & self.cover.cells()) - self.cells
    }

    fn step(&self, in_box: Technique, in_line: Technique) -> Step {
        let technique = if self.base.is_box() { in_box } else { in_line };
        let step = Step::new(technique, self.cells, 1 << self.digit);
        Step { cover: self.cover.into(), ..step }.within(self.base)
    }
}

/// Pointing first, then claiming.
pub(in crate::logic) fn steps(marks: &Marks, focus: Focus) -> impl Iterator<Item = Step> {
    locks(marks, focus).filter_map(|lock| {
        let victims = lock.victims(marks).map(|cell| Candidate::at(cell, lock.digit));
        lock.step(Technique::Pointing, Technique::Claiming).eliminating(victims)
    })
}

/// A lock that leaves its digit one place in another unit like the base. Only that is concluded:
/// someone who works without pencil marks would not keep the eliminations.
pub(super) fn find_direct(marks: &Marks, focus: Focus) -> Option<Step> {
    locks(marks, focus).find_map(|lock| {
        let victims = lock.victims(marks);
        let cell = victims.into_iter().find_map(|victim| {
            let (neighbour, _) = Unit::homes_of(victim)[lock.base.index() / 9];
            let mut left = (marks.cells(lock.digit) & neighbour.cells()) - victims;
            left.next().filter(|_| left.is_empty())
        })?;
        let step = lock.step(Technique::DirectPointing, Technique::DirectClaiming);
        Some(step.placing(Candidate::at(cell, lock.digit)))
    })
}

/// The locks that have victims.
fn locks(marks: &Marks, focus: Focus) -> impl Iterator<Item = Lock> {
    Units::ALL.iter().flat_map(move |base| {
        let (places, in_one_crossing) =
            (marks.places(base), &IN_ONE_CROSSING[usize::from(base.is_box())]);
        let locked = (0..9).fold(0, |locked, digit| {
            locked | u16::from(in_one_crossing[usize::from(places[digit]) % 512]) << digit
        });
        ones(locked & focus.digits).filter_map(move |digit| {
            let cells = marks.cells(digit) & base.cells();
            let cover = Units::shared_by(cells).iter().find(|&unit| unit != base)?;
            Some(Lock { digit, base, cover, cells }).filter(|lock| !lock.victims(marks).is_empty())
        })
    })
}

/// For a line and for a box: whether a mask has several slots, all shared with one other unit.
static IN_ONE_CROSSING: [[bool; 512]; 2] = {
    let mut table = [[false; 512]; 2];
    let mut slots: usize = 0;
    while slots < 512 {
        if slots.count_ones() > 1 {
            let first = slots.trailing_zeros();
            table[0][slots] = slots & !(0o007 << (first / 3 * 3)) == 0;
            table[1][slots] = table[0][slots] || slots & !(0o111 << (first % 3)) == 0;
        }
        slots += 1;
    }
    table
};
