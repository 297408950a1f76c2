//! Parquet, through the `parquet` crate: its column readers, and its writers of pages and indexes.
//!
//! Strings and lists of small numbers are read as they are. Any other value that is carried has one
//! spelling as text (`scalar`), from which the writer gets the same value back.
//! With the types that the reader declares, a carried column thus comes out as it went in.

mod chunk;
mod cursor;
mod field_types;
mod file;
mod inferred;
mod leaf;
mod nesting;
mod pages;
mod read;
mod scalar;
mod shred;
mod write;

pub(crate) use field_types::FieldTypes;
pub(super) use read::open;
pub(super) use write::WRITER;
