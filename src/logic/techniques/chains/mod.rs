//! Chains. Each search returns its cheapest step, and of those the one with the fewest nodes.
//!
//! A static chain follows links that the marks already have, so all its starts are followed at
//! once, on bitsets (`links`, `graph`). A dynamic chain makes new links as it eliminates, so each start
//! gets a `trial` of its own. `nested` chains have chains of either kind inside.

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
