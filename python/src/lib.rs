//! `gridmill._native`: the loops of the Python package, run without the GIL.
//!
//! The Python half checks options and allocates the output arrays, so that a request too big for
//! memory raises `MemoryError`. This half fills them in.

mod cells;
mod count;
mod generate;
mod hunt;
mod items;
mod measure;
mod minimize;
mod puzzles;
mod rate;
mod read;
mod score;
mod solve;
mod steps;
mod symmetry;
mod workers;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        count::count,
        count::estimate,
        generate::{generate, pattern_size},
        hunt::hunt,
        items::{box_sides, find_size},
        measure::measure,
        minimize::minimize,
        puzzles::{check_variant, givens, to_strings},
        rate::rate,
        read::read,
        score::{Grades, score},
        solve::solve,
        steps::{explain, hint},
        symmetry::{augment, canon},
    };

    #[pymodule_export]
    const SIZES: &[usize] = gridmill::Shape::SIZES;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
