//! Killer cages: connected, with no digit twice, and over the whole grid. Neighbours join at random.

use crate::board::{Grid, Key, Rule, Shape, bits, edges};
use crate::generate::Symmetry;
use crate::generate::random::Stream;
use crate::shuffle::{below, shuffle};

/// Two cages join if they then have at most a random one of these numbers of cells. A large grid needs
/// small cages to have one solution.
const LIMITS: &[u32] = &[2, 2, 2, 2, 2, 2, 3, 5];
const LIMITS_PAST_9X9: &[u32] = &[2];
/// A cell that is left alone joins a neighbour, and the smaller ones first.
const LIMITS_FOR_THE_REST: [u32; 3] = [3, 4, 5];

/// For each pair of neighbours: that pair and its images under a symmetry.
pub(super) type Joints = Vec<Vec<[usize; 2]>>;

pub(super) fn joints(shape: Shape, symmetry: Symmetry) -> Joints {
    let images = |cell: u8| symmetry.orbit::<Vec<usize>>(shape, cell.into());
    edges(shape.size())
        .map(|[a, b]| images(a).into_iter().zip(images(b)).map(Into::into).collect())
        .collect()
}

pub(super) fn draw(grid: &Grid, joints: &Joints, rng: &mut Stream) -> Vec<Rule> {
    let cells = 0..grid.cells().len();
    let digits = grid.cells().iter().map(|digit| 1 << (digit - 1)).collect();
    let mut cages =
        Cages { joined_to: cells.clone().collect(), digits, joins: Vec::new(), twins: twins(grid) };
    let mut joints = Vec::from_iter(joints);
    shuffle(rng, &mut joints);
    let limits = if grid.shape().size() > 9 { LIMITS_PAST_9X9 } else { LIMITS };
    for joint in &joints {
        cages.join_all(joint, limits[below(rng, limits.len())]);
    }
    for limit in LIMITS_FOR_THE_REST {
        joints.retain(|joint| {
            let has_lone_cell =
                joint[0].iter().any(|&cell| cages.digits[cages.head(cell)].is_power_of_two());
            has_lone_cell && !cages.join_all(joint, limit)
        });
    }
    let mut members = vec![Vec::new(); cells.len()];
    cells.for_each(|cell| members[cages.head(cell)].push(cell as u8));
    let sum = |digits: u32| bits(digits).map(|bit| bit as u16 + 1).sum();
    let all = members.into_iter().zip(cages.digits).filter(|(cells, _)| !cells.is_empty());
    all.map(|(cells, digits)| Rule::new(Key::Cage, cells, sum(digits))).collect()
}

/// The opposite sides of each rectangle whose corners could trade their two digits. If both sides lay in
/// cages, no sum would tell.
fn twins(grid: &Grid) -> Vec<[[usize; 2]; 2]> {
    let (size, digit, mut twins) =
        (grid.shape().size(), |cell: usize| usize::from(grid.cells()[cell]), Vec::new());
    for top in (0..size * size).step_by(size) {
        let mut column_of = [0; 17];
        (0..size).for_each(|column| column_of[digit(top + column)] = column);
        for bottom in (top + size..size * size).step_by(size) {
            for left in 0..size {
                let right = column_of[digit(bottom + left)];
                if digit(bottom + right) == digit(top + left) && left < right {
                    let [a, b, c, d] = [top + left, top + right, bottom + left, bottom + right];
                    twins.extend((right - left < 5).then_some([[a, b], [c, d]]));
                    twins.extend((bottom - top < 5 * size).then_some([[a, c], [b, d]]));
                }
            }
        }
    }
    twins
}

/// A cage goes by its *head*, the cell that is joined to itself.
struct Cages {
    joined_to: Vec<usize>,
    /// For each head, those of its cage.
    digits: Vec<u32>,
    /// The former heads, while a join may yet be undone.
    joins: Vec<usize>,
    twins: Vec<[[usize; 2]; 2]>,
}

impl Cages {
    fn head(&self, mut cell: usize) -> usize {
        while self.joined_to[cell] != cell {
            cell = self.joined_to[cell];
        }
        cell
    }

    /// Joins the cages of each pair of cells, or of none.
    fn join_all(&mut self, pairs: &[[usize; 2]], limit: u32) -> bool {
        let are_joined = pairs.iter().all(|&[a, b]| {
            let (a, b) = (self.head(a), self.head(b));
            let fits = self.digits[a] & self.digits[b] == 0
                && (self.digits[a] | self.digits[b]).count_ones() <= limit;
            if fits {
                self.joined_to[b] = a;
                self.digits[a] |= self.digits[b];
                self.joins.push(b);
            }
            fits || a == b
        });
        let is_caged = |&[a, b]: &[usize; 2]| self.head(a) == self.head(b);
        let are_joined = are_joined && !self.twins.iter().any(|sides| sides.iter().all(is_caged));
        for former in self.joins.drain(..).rev().filter(|_| !are_joined) {
            self.digits[self.joined_to[former]] ^= self.digits[former];
            self.joined_to[former] = former;
        }
        are_joined
    }
}
