//! Connected regions for a jigsaw. They start as the boxes, and neighbours then trade cells.

use crate::board::{Rules, Shape};
use crate::generate::random::Stream;
use crate::shuffle::below;

/// The trades that are tried for each cell: of any two cells, or of two with one digit.
const TRADES: usize = 4;
const TRADES_OF_EQUALS: usize = 40;

/// Each cell's region. With `digits`, every region keeps one of each. `None` if one is still a box or a line.
pub(super) fn draw(shape: Shape, digits: Option<&[u8]>, rng: &mut Stream) -> Option<Vec<u8>> {
    let size = shape.size();
    // Rows can trade only at their ends, and take longer to lose their form.
    let trades = if digits.is_some() || shape.box_rows() == 1 { TRADES_OF_EQUALS } else { TRADES };
    let [rows, columns, boxes] = Rules::NONE.houses(shape);
    let mut map =
        Map { size, region_of: Rules::NONE.region_of_each_cell(shape), members: boxes.clone() };
    for _ in 0..trades * size * size {
        let cell = below(rng, size * size);
        let across = map.sides(cell)[below(rng, 4)];
        let (own, other) = (map.region_of[cell], map.region_of[across]);
        if own == other {
            continue;
        }
        let may_come = |&coming: &usize| {
            digits.is_none_or(|digits| digits[coming] == digits[cell])
                && map.sides(coming).iter().any(|&side| side != cell && map.region_of[side] == own)
        };
        let members = &map.members[usize::from(other)];
        let first = below(rng, size);
        let in_turn =
            members[first..].iter().chain(&members[..first]).map(|&member| usize::from(member));
        if let Some(coming) = { in_turn }.find(may_come) {
            map.trade(cell, coming);
            if !(map.is_connected(own) && map.is_connected(other)) {
                map.trade(cell, coming);
            }
        }
    }
    map.members.iter_mut().for_each(|region| region.sort_unstable());
    let count =
        |plain: &[Vec<u8>]| map.members.iter().filter(|region| plain.contains(region)).count();
    let are_boxes =
        || Shape::all().any(|it| it.size() == size && count(&Rules::NONE.houses(it)[2]) == size);
    (count(&rows) + count(&columns) == 0 && 4 * count(&boxes) <= size && (size > 6 || !are_boxes()))
        .then_some(map.region_of)
}

struct Map {
    size: usize,
    region_of: Vec<u8>,
    members: Vec<Vec<u8>>,
}

impl Map {
    /// A cell stands in for the neighbours that it lacks.
    fn sides(&self, cell: usize) -> [usize; 4] {
        let (size, column) = (self.size, usize::from(cell as u8 % self.size as u8));
        let below = if cell + size < size * size { cell + size } else { cell };
        [
            cell.checked_sub(size).unwrap_or(cell),
            cell - usize::from(column > 0),
            cell + usize::from(column + 1 < size),
            below,
        ]
    }

    fn trade(&mut self, a: usize, b: usize) {
        for (leaving, coming) in [(a, b), (b, a)] {
            let members = &mut self.members[usize::from(self.region_of[leaving])];
            members
                .iter_mut()
                .filter(|it| usize::from(**it) == leaving)
                .for_each(|it| *it = coming as u8);
        }
        self.region_of.swap(a, b);
    }

    fn is_connected(&self, region: u8) -> bool {
        let (mut reached, mut count, mut is_reached) = ([0; 17], 1, [false; 256]);
        reached[0] = usize::from(self.members[usize::from(region)][0]);
        is_reached[reached[0]] = true;
        for next in 0..self.size {
            if next == count {
                return false;
            }
            for side in self.sides(reached[next]) {
                reached[count] = side;
                count += usize::from(
                    (self.region_of[side] == region)
                        & !std::mem::replace(&mut is_reached[side], true),
                );
            }
        }
        true
    }
}
