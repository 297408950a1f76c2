//! The rules that a puzzle has beyond rows, columns and boxes, and the texts that spell them.
//!
//! They are kept as a setter states them: cages, lines and dots. `solve/ruled` translates them into a
//! few kinds of constraint, and `check` does not, so each can catch the other's mistakes.

mod check;
mod export;
mod fpuzzles;
mod link;
mod names;
mod rule;
mod set;
mod solo;

pub(super) use check::broken_rule;
pub(super) use export::{extended, to_json};
pub(super) use fpuzzles::from_json;
pub(super) use link::{from_link, is_link, to_link};
pub use names::{ParseVariantError, Variant};
pub(crate) use rule::{Key, Rule};
pub(crate) use set::{NO_REGION, Rules};
pub(super) use solo::{from_solo, is_solo};
