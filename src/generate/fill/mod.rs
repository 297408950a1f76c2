//! Random full grids. At 4x4, 6x6 and 9x9 every grid is exactly as likely as any other.
//!
//! A seed must give the same grid in every release, so no step here may change. That is why none of
//! it uses an engine.

mod classic;
mod listed;
mod matched;
mod mixing;

use super::random::Stream;
use crate::board::{Shape, Sudoku};
use crate::symmetry::{GridTransform, Transform};

/// Each method fixes the names of the digits and the order of the lines in some way of its own. A
/// uniformly random transform leaves no trace of that.
pub(super) fn random_grid<B: Sudoku>(shape: Shape, rng: &mut Stream) -> B {
    let grid = match shape.size() {
        ..=6 => listed::draw(shape, rng),
        9 => {
            let board = classic::draw(rng);
            return B::of_kind(Transform::random(rng).apply(&board));
        }
        _ => mixing::mixed(matched::draw(shape, rng), rng),
    };
    B::of_kind(GridTransform::random(shape, rng).apply(&grid))
}
