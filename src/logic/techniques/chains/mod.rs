//! Chains. Each search returns its lowest-rated step, and of those the one with the fewest nodes. A
//! *node* is one fact of a chain. A *victim* is a candidate that a chain eliminates. The *rivals*
//! of a candidate are those that it rules out if it holds.
//!
//! A *static* chain uses only the links that the marks already have. So the chains from all
//! starting candidates can be followed at once, on bitsets (`links`, `graph`). A *dynamic* chain
//! makes new links as it eliminates, so each start gets a `trial` of its own. `nested` chains have
//! chains of either kind inside.

mod cases;
pub(super) mod dynamic;
mod graph;
mod links;
pub(super) mod multiple;
pub(super) mod nested;
pub(super) mod nishio;
mod patterns;
mod set;
pub(super) mod single;
mod trial;

pub(in crate::logic) use set::MOST_CANDIDATES;
