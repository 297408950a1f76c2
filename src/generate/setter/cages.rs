//! Killer cages: connected, with no digit twice, and over the whole grid. Neighbours join at random.

use crate::board::{Grid, Key, Rule, bits, edges};
use crate::generate::Symmetry;
use crate::generate::random::Stream;
use crate::shuffle::{below, shuffle};

/// Two cages join if they then have at most a random one of these numbers of cells. A large grid needs
/// small cages to have one solution.
const LIMITS: &[u32] = &[2, 2, 2, 2, 2, 3, 3, 4];
const LIMITS_PAST_9X9: &[u32] = &[2];
/// A cell that is left alone joins a neighbour, and the smaller ones first.
const LIMITS_FOR_THE_REST: [u32; 3] = [3, 4, 5];

pub(super) fn draw(grid: &Grid, symmetry: Symmetry, rng: &mut Stream) -> Vec<Rule> {
    let (shape, cells) = (grid.shape(), 0..grid.cells().len());
    let digits = grid.cells().iter().map(|digit| 1 << (digit - 1)).collect();
    let mut cages = Cages { joined_to: cells.clone().collect(), digits, joins: Vec::new() };
    let mut edges = Vec::from_iter(edges(shape.size()).map(|edge| edge.map(usize::from)));
    shuffle(rng, &mut edges);
    let images =
        Vec::from_iter(cells.clone().map(|cell| symmetry.orbit::<Vec<usize>>(shape, cell)));
    let limits = if shape.size() > 9 { LIMITS_PAST_9X9 } else { LIMITS };
    for &[a, b] in &edges {
        cages.join_all(&images[a], &images[b], limits[below(rng, limits.len())]);
    }
    for limit in LIMITS_FOR_THE_REST {
        for &[a, b] in &edges {
            if [a, b].iter().any(|&cell| cages.digits[cages.head(cell)].is_power_of_two()) {
                cages.join_all(&images[a], &images[b], limit);
            }
        }
    }
    let mut members = vec![Vec::new(); cells.len()];
    cells.for_each(|cell| members[cages.head(cell)].push(cell as u8));
    let sum = |digits: u32| bits(digits).map(|bit| bit as u16 + 1).sum();
    let all = members.into_iter().zip(cages.digits).filter(|(cells, _)| !cells.is_empty());
    all.map(|(cells, digits)| Rule::new(Key::Cage, cells, sum(digits))).collect()
}

/// A cage goes by its *head*, the cell that is joined to itself.
struct Cages {
    joined_to: Vec<usize>,
    /// For each head, those of its cage.
    digits: Vec<u32>,
    /// The former heads, while a join may yet be undone.
    joins: Vec<usize>,
}

impl Cages {
    fn head(&self, mut cell: usize) -> usize {
        while self.joined_to[cell] != cell {
            cell = self.joined_to[cell];
        }
        cell
    }

    /// Joins the cages of each pair of cells, or of none.
    fn join_all(&mut self, firsts: &[usize], seconds: &[usize], limit: u32) {
        let are_joined = firsts.iter().zip(seconds).all(|(&a, &b)| {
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
        for former in self.joins.drain(..).rev().filter(|_| !are_joined) {
            self.digits[self.joined_to[former]] ^= self.digits[former];
            self.joined_to[former] = former;
        }
    }
}
