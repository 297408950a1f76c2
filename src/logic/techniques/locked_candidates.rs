//! Pointing and claiming: a digit's places in one unit all lie in another, so the rest of that
//! other unit cannot have it.

use crate::board::IndexSet;
use crate::logic::layout::Layout;
use crate::logic::marks::{Focus, Marks};
use crate::logic::mask::ones;
use crate::logic::unit::Units;
use crate::logic::{Candidate, Place, Step, Technique};

/// A digit's places in `base`, all of which lie in `cover`. In a variant they may just have peers in
/// common, and then there is no cover.
struct Lock<L: Place> {
    digit: usize,
    base: usize,
    cover: Option<usize>,
    cells: L::Cells,
    /// The cells that lose the digit.
    victims: L::Cells,
}

impl<L: Place> Lock<L> {
    fn step(&self, marks: &Marks<L>, in_box: Technique, elsewhere: Technique) -> Step<L> {
        let technique = if marks.layout.name(self.base).is_box() { in_box } else { elsewhere };
        let step = Step::new(marks, technique, self.cells, 1 << self.digit);
        Step { cover: self.cover.into_iter().collect(), ..step }.within(self.base)
    }
}

/// Calls `take` with each step, pointing before claiming, until it returns `Some`.
pub(in crate::logic) fn search<L: Place, T>(
    marks: &Marks<L>,
    focus: Focus<L>,
    mut take: impl FnMut(Step<L>) -> Option<T>,
) -> Option<T> {
    search_locks(marks, focus, |lock| {
        let victims = lock.victims.map(|cell| Candidate::at(cell, lock.digit));
        take(lock.step(marks, Technique::Pointing, Technique::Claiming).eliminating(victims)?)
    })
}

/// A lock that leaves its digit one place in another unit of the same kind as the base. The step
/// only places that digit, since someone who works without pencil marks would not keep the
/// eliminations.
pub(super) fn find_direct<L: Place>(marks: &Marks<L>, mut focus: Focus<L>) -> Option<Step<L>> {
    // An old lock becomes direct by a change in another unit. On a board that is in the same band.
    if !L::IS_BOARD {
        focus.units = marks.layout.all_units();
    }
    search_locks(marks, focus, |lock| {
        let victims = lock.victims;
        let cell = victims.into_iter().find_map(|victim| {
            let neighbour = marks.layout.home_like(victim, lock.base)?;
            let mut left = (marks.cells(lock.digit) & marks.layout.cells_of(neighbour)) - victims;
            left.next().filter(|_| left.is_empty())
        })?;
        let step = lock.step(marks, Technique::DirectPointing, Technique::DirectClaiming);
        Some(step.placing(Candidate::at(cell, lock.digit)))
    })
}

/// Calls `take` with each lock that eliminates something, until it returns `Some`.
fn search_locks<L: Place, T>(
    marks: &Marks<L>,
    focus: Focus<L>,
    mut take: impl FnMut(Lock<L>) -> Option<T>,
) -> Option<T> {
    let layout = &marks.layout;
    let on_board = L::IS_BOARD.then(|| locked_digits(marks, focus));
    // A new lock needs a change in its base, since candidates elsewhere only go.
    let mut bases = on_board.map_or(focus.units, |(bases, _)| bases);
    bases.find_map(|base| {
        ones(on_board.map_or(focus.digits, |(_, locked)| locked[base].into())).find_map(|digit| {
            let places =
                Some(marks.places(base, digit)).filter(|&it| it & it.wrapping_sub(1) != 0)?;
            let cells = layout.cells_at(base, places);
            let seen = Some(marks.cells(digit) & layout.common_peers(cells))
                .filter(|it| !it.is_empty())?;
            let in_unit = |unit| seen & layout.cells_of(unit);
            let cover = layout.shared_units(cells).find(|&unit| !in_unit(unit).is_empty());
            take(Lock { digit, base, cover, cells, victims: cover.map_or(seen, in_unit) })
        })
    })
}

/// For a board: the units that are the base of a lock, and for each unit its locked digits. A digit is locked if
/// its places all lie where the unit crosses another, and that other unit has further places for
/// it.
///
/// A lock lies within one band (a row of boxes) or stack (a column of boxes), so only those that
/// have changed are looked at.
fn locked_digits<L: Place>(marks: &Marks<L>, focus: Focus<L>) -> (Units, [u16; 27]) {
    let (mut bases, mut locked) = (Units::default(), [0; 27]);
    let mut note = |unit: usize, digits: u16| {
        locked[unit] |= digits & focus.digits as u16;
        bases.0 |= u128::from(u32::from(digits & focus.digits as u16 != 0) << unit);
    };
    for band in 0..3 {
        let [first_column, first_row] = [9 + 3 * band, 18 + 3 * band];
        if focus.units.0 >> first_row & 0b111 != 0 {
            let in_rows = |line, along| marks.digits(27 * band + 9 * line + along) as u16;
            let (boxes, lines) = locked_in_band(in_rows);
            for index in 0..3 {
                note(3 * band + index, boxes[index]);
                note(first_row + index, lines[index]);
            }
        }
        if focus.units.0 >> first_column & 0b111 != 0 {
            let in_columns = |line, along| marks.digits(3 * band + line + 9 * along) as u16;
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
