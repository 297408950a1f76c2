//! Puzzle files: reading whatever people have, and writing what they ask for.

pub(crate) mod compress;
mod flaw;
pub(crate) mod read;
mod record;
pub(crate) mod write;

pub(crate) use flaw::Flaw;
pub(crate) use record::{Extras, Field, Puzzle, Record};
