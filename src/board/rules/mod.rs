//! The rules that a puzzle has beyond rows, columns and boxes, and the texts that spell them.
//!
//! They are kept as a setter states them: cages, lines and dots. `solve/ruled` translates them into a
//! few kinds of constraint, and `check` does not, so each can catch the other's mistakes.

mod check;
mod export;
mod fpuzzles;
mod groups;
mod link;
mod names;
mod node;
mod rule;
mod set;
mod solo;

pub(super) use check::broken_rule;
pub(super) use export::to_json;
pub(super) use fpuzzles::from_json;
pub(crate) use groups::{Groups, edges, moves};
pub(crate) use link::is_link;
pub(super) use link::{from_link, to_link};
pub use names::{ParseVariantError, Variant};
pub(crate) use rule::{Key, Rule};
pub(crate) use set::{NO_REGION, Rules};
pub(super) use solo::from_solo;
pub(crate) use solo::is_solo;
