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

/// Calls `take` with each step, pointing before claiming, until it returns `Some`.
pub(in crate::logic) fn search<T>(
    marks: &Marks,
    focus: Focus,
    mut take: impl FnMut(Step) -> Option<T>,
) -> Option<T> {
    search_locks(marks, focus, |lock| {
        let victims = lock.victims(marks).map(|cell| Candidate::at(cell, lock.digit));
        take(lock.step(Technique::Pointing, Technique::Claiming).eliminating(victims)?)
    })
}

/// A lock that leaves its digit one place in another unit of the same kind as the base. The step
/// only places that digit, since someone who works without pencil marks would not keep the
/// eliminations.
pub(super) fn find_direct(marks: &Marks, focus: Focus) -> Option<Step> {
    search_locks(marks, focus, |lock| {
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

/// Calls `take` with each lock that eliminates something, until it returns `Some`.
fn search_locks<T>(
    marks: &Marks,
    focus: Focus,
    mut take: impl FnMut(Lock) -> Option<T>,
) -> Option<T> {
    let (bases, locked) = locked_digits(marks, focus);
    bases.iter().find_map(|base| {
        ones(locked[base.index()]).find_map(|digit| {
            let cells = Some(marks.cells(digit) & base.cells()).filter(|set| set.has_several())?;
            let cover = Units::shared_by(cells).iter().find(|&unit| unit != base)?;
            take(Lock { digit, base, cover, cells })
        })
    })
}

/// The units that are the base of a lock, and for each unit its locked digits. A digit is locked if
/// its places all lie where the unit crosses another, and that other unit has further places for
/// it.
///
/// A lock lies within one band (a row of boxes) or stack (a column of boxes), so only those that
/// have changed are looked at.
fn locked_digits(marks: &Marks, focus: Focus) -> (Units, [u16; 27]) {
    let (mut bases, mut locked) = (Units::default(), [0; 27]);
    let mut note = |unit: usize, digits: u16| {
        locked[unit] |= digits & focus.digits;
        bases.0 |= u32::from(digits & focus.digits != 0) << unit;
    };
    for band in 0..3 {
        let [first_column, first_row] = [9 + 3 * band, 18 + 3 * band];
        if focus.units.0 >> first_row & 0b111 != 0 {
            let in_rows = |line, along| marks.digits(27 * band + 9 * line + along);
            let (boxes, lines) = locked_in_band(in_rows);
            for index in 0..3 {
                note(3 * band + index, boxes[index]);
                note(first_row + index, lines[index]);
            }
        }
        if focus.units.0 >> first_column & 0b111 != 0 {
            let in_columns = |line, along| marks.digits(3 * band + line + 9 * along);
            let (boxes, lines) = locked_in_band(in_columns);
            for index in 0..3 {
                note(band + 3 * index, boxes[index]);
                note(first_column + index, lines[index]);
            }
        }
    }
    (bases, locked)
}

/// The same for the three boxes and the three lines of a band or stack.
#[inline(always)]
fn locked_in_band(digits_at: impl Fn(usize, usize) -> u16) -> ([u16; 3], [u16; 3]) {
    let mut crossings = [[0; 3]; 3];
    for (line, crossings) in crossings.iter_mut().enumerate() {
        (0..9).for_each(|along| crossings[along / 3] |= digits_at(line, along));
    }
    let crossing = |line: usize, at: usize| crossings[line % 3][at % 3];
    let (mut boxes, mut lines) = ([0; 3], [0; 3]);
    for (line, in_line) in lines.iter_mut().enumerate() {
        for (at, in_box) in boxes.iter_mut().enumerate() {
            let rest_of_line = crossing(line, at + 1) | crossing(line, at + 2);
            let rest_of_box = crossing(line + 1, at) | crossing(line + 2, at);
            *in_box |= crossing(line, at) & rest_of_line & !rest_of_box;
            *in_line |= crossing(line, at) & rest_of_box & !rest_of_line;
        }
    }
    (boxes, lines)
}
