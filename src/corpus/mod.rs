//! Algorithms on a whole corpus: which puzzles are the same, which part each goes to, and samples.

mod classes;
mod families;
mod group;
mod invariant;
mod links;
mod lottery;
mod parts;
mod sample;
mod stand_in;

pub use classes::Equivalence;
pub(crate) use classes::{Classes, Keys};
pub(crate) use families::{Families, Members, is_small};
pub(crate) use group::Grouping;
pub(crate) use lottery::Lottery;
pub use parts::Parts;
pub(crate) use sample::Sample;
