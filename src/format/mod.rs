//! Puzzle files: reading whatever people have, and writing what they ask for.

pub(crate) mod compress;
mod fields;
mod flaw;
pub(crate) mod read;
mod record;
mod remedy;
pub(crate) mod table;
pub(crate) mod trace;
pub(crate) mod write;

pub use fields::FieldValue;
pub(crate) use fields::Fields;
pub(crate) use flaw::Flaw;
pub(crate) use record::{Extras, Puzzle, Record};
pub use remedy::Remedy;
