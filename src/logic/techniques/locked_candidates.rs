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

/// Shows `take` each step, pointing before claiming, until it gives something.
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

/// A lock that leaves its digit one place in another unit like the base. Only that is concluded:
/// someone who works without pencil marks would not keep the eliminations.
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

/// Shows `take` each lock that has victims, until it gives something.
fn search_locks<T>(
    marks: &Marks,
    focus: Focus,
    mut take: impl FnMut(Lock) -> Option<T>,
) -> Option<T> {
    let locked = locked_digits(marks).map(|digits| digits & focus.digits);
    let bases = Units((0..27).map(|unit| u32::from(locked[unit] != 0) << unit).sum());
    bases.iter().find_map(|base| {
        ones(locked[base.index()]).find_map(|digit| {
            let cells = Some(marks.cells(digit) & base.cells()).filter(|set| set.has_several())?;
            let cover = Units::shared_by(cells).iter().find(|&unit| unit != base)?;
            take(Lock { digit, base, cover, cells })
        })
    })
}

/// For each unit, the digits that it has only where it crosses another unit, which has more.
fn locked_digits(marks: &Marks) -> [u16; 27] {
    let mut locked = [0; 27];
    for band in 0..3 {
        let in_rows = |line, along| marks.digits(27 * band + 9 * line + along);
        let (boxes, lines) = locked_in_band(in_rows);
        for index in 0..3 {
            locked[3 * band + index] |= boxes[index];
            locked[18 + 3 * band + index] = lines[index];
        }
        let in_columns = |line, along| marks.digits(3 * band + line + 9 * along);
        let (boxes, lines) = locked_in_band(in_columns);
        for index in 0..3 {
            locked[band + 3 * index] |= boxes[index];
            locked[9 + 3 * band + index] = lines[index];
        }
    }
    locked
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
