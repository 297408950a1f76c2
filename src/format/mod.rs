//! Puzzle files: reading whatever people have, and writing what they ask for.

mod boxes;
pub(crate) mod compress;
mod fields;
mod flaw;
mod formula;
mod json;
mod mistake;
pub(crate) mod narration;
mod numpy;
mod parquet;
pub(crate) mod read;
mod record;
mod reply;
pub(crate) mod table;
pub(crate) mod trace;
pub(crate) mod write;

pub(crate) use boxes::{describe_clash, is_unusual};
pub use fields::FieldValue;
pub(crate) use fields::Fields;
pub(crate) use flaw::{Flaw, Place};
pub(crate) use mistake::describe_mistake;
pub(crate) use parquet::FieldTypes;
pub(crate) use record::{Extras, Puzzle, Record, Searched};
pub(crate) use reply::{Reply, ReplyValue};
