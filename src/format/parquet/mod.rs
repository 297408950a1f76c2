//! Parquet, through the `parquet` crate: its column readers, and its writers of pages and indexes.
//!
//! A file is read by turning its rows into JSON Lines, so that every rule for JSON records holds for
//! it too. Each value has one spelling as text (`scalar`), from which the writer gets the same value
//! back. With the types that the reader declares, a carried column thus comes out as it went in.

mod chunk;
mod column;
mod column_types;
mod cursor;
mod file;
mod leaf;
mod node;
mod pages;
mod read;
mod scalar;
mod shred;
mod write;

pub(crate) use column_types::FieldTypes;
pub(super) use read::READER;
pub(super) use write::ENCODING;
