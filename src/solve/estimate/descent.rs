//! Weighted random descents, many at once on the lanes.
//!
//! A state with a weight stands for that many like it. Each step tries every digit of one cell. Where
//! more states come together than there is room for, some are dropped at random, and the weights of
//! the others grow to make up for them. So the weights of the solutions add up, on average, to the count.
//! Lone descents would do that too, but their weights soon lie many powers of ten apart.

use rand_xoshiro::rand_core::Rng;

use crate::board::{Genre, Masks, Shape, Sudoku};
use crate::solve::lanes::OnLanes;
use crate::solve::search::{Purpose, Subtree};
use crate::solve::{Backend, wave};
use crate::stop::{self, Stop, Stopped};

/// A state is taken to have as many solutions as the product of its cells' numbers of candidates, to
/// this power. That only steers which states are kept: a poor guess widens the interval, but brings no bias.
const PROMISE: f64 = 0.4;

pub(super) struct Descents<'a, B: Sudoku> {
    pub(super) backend: Backend,
    pub(super) genre: Genre,
    pub(super) root: Subtree<B>,
    pub(super) stop: Stop<'a>,
}

/// What one run has found and cost.
#[derive(Clone, Copy, Default)]
pub(super) struct Run {
    pub(super) weight: f64,
    pub(super) states: u64,
}

struct Weighted<B: Sudoku> {
    tree: Subtree<B>,
    weight: f64,
    /// The logarithm of the product of its cells' numbers of candidates.
    freedom: f64,
    /// The open cell with the fewest candidates, in the first row that has one. States that fill their rows in order are
    /// alike, and so easier to weigh against each other.
    cell: usize,
}

impl<B: Sudoku> Weighted<B> {
    /// With its number of open cells. `logs` has the logarithm of each number of candidates.
    #[inline]
    fn new(tree: Subtree<B>, weight: f64, shape: Shape, logs: &[f64; 33]) -> (usize, Self) {
        let (mut open, mut freedom, mut fewest, mut best) = (0, 0.0, u32::MAX, 0);
        for row in 0..shape.size() {
            let is_first = open == 0;
            for cell in row * shape.size()..(row + 1) * shape.size() {
                let count = tree.root.get(cell).count_ones();
                (open, freedom) = (open + usize::from(count > 1), freedom + logs[count as usize]);
                if is_first && count > 1 && count < fewest {
                    (fewest, best) = (count, cell);
                }
            }
        }
        (open, Self { tree, weight, freedom, cell: best })
    }
}

impl<B: OnLanes> Descents<'_, B> {
    /// Descends from a root of this `weight`. Of the states with any one number of open cells, it keeps about `width`.
    pub(super) fn run(
        &self,
        weight: f64,
        width: usize,
        rng: &mut impl Rng,
    ) -> Result<Run, Stopped> {
        let cells = self.genre.shape.cell_count();

        let logs: [f64; 33] = std::array::from_fn(|count| (count.max(1) as f64).ln());
        let mut by_open_cells: Vec<Vec<Weighted<B>>> = (0..=cells).map(|_| Vec::new()).collect();
        let (mut trees, mut weights, mut run) =
            (vec![self.root.clone()], vec![weight], Run::default());
        loop {
            stop::check(self.stop)?;
            run.states += trees.len() as u64;
            let results = wave::search(self.backend, self.genre, &trees, Purpose::Deduce, false);
            for ((verdict, mut left), weight) in results.into_iter().zip(weights.drain(..)) {
                run.weight += weight * verdict.count as f64;
                let Some(tree) = left.pop() else { continue };
                let (open, state) = Weighted::new(tree, weight, self.genre.shape, &logs);
                by_open_cells[open].push(state);
            }
            let Some(states) = by_open_cells.iter_mut().rfind(|states| !states.is_empty()) else {
                return Ok(run);
            };
            trees.clear();
            for Weighted { tree, weight, cell, .. } in thinned(std::mem::take(states), width, rng) {
                let mask = tree.root.get(cell);
                for digit in
                    (0..u32::BITS - mask.leading_zeros()).filter(|digit| mask >> digit & 1 == 1)
                {
                    let mut child = tree.clone();
                    child.root.set(cell, 1 << digit);
                    trees.push(child);
                    weights.push(weight);
                }
            }
        }
    }
}

/// Keeps each state with a chance in proportion to its promise, and divides its weight by that chance.
/// One random number decides for all, so that the states which are kept are evenly spread.
fn thinned<B: Sudoku>(
    mut states: Vec<Weighted<B>>,
    width: usize,
    rng: &mut impl Rng,
) -> Vec<Weighted<B>> {
    if states.len() > width {
        let most = states.iter().map(|state| state.freedom).fold(0.0, f64::max);
        let promise = |state: &Weighted<B>| state.weight * (PROMISE * (state.freedom - most)).exp();
        let scale = width as f64 / states.iter().map(promise).sum::<f64>();
        let mut credit = f64::from(rng.next_u32()) / 2f64.powi(32);
        states.retain_mut(|state| {
            let chance = (scale * promise(state)).min(1.0);
            credit += chance;
            let is_kept = credit >= 1.0;
            (credit, state.weight) = (credit.fract(), state.weight / chance);
            is_kept
        });
    }
    states
}
