//! The engine for puzzles with rules of their own: one propagating search.
//!
//! `translate` turns the rules into a few kinds of constraint, each of which has a file. `derive`
//! adds the sums that follow from the others, and `leftovers` what follows from a jigsaw's regions.
//! `search` then guesses, most readily in the cells that have had a part in dead ends, and `share`
//! spreads a long search over threads.

mod at_least;
mod between;
mod bits;
mod constraint;
mod derive;
mod differ;
mod domains;
mod leftovers;
mod model;
mod outside;
mod pair;
mod search;
mod separate;
mod serve;
mod sets;
pub(crate) mod share;
mod skyscraper;
mod strand;
mod sum;
mod translate;

pub(crate) use separate::SeparateRules;
pub(super) use serve::{finish, run};
