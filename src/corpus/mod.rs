//! Algorithms on a whole corpus: which puzzles are the same, which part each goes to, and samples.

mod classes;
mod parts;
mod sample;

pub use classes::Equivalence;
pub(crate) use classes::{Classes, Keys};
pub use parts::Parts;
pub(crate) use sample::Sample;
