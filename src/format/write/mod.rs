//! From typed rows to the bytes of a file. Each format has one [`Writer`]: those of text are files
//! here, and the binary ones stand with their readers.
//!
//! ```text
//!  a task's values ──▶ Printer ──▶ Encoder::row ──▶ a piece          on any worker
//!  Encoder::begin, then Encoder::append for each piece, then end     in order, for each file
//! ```

mod book;
mod cell;
mod choice;
pub(super) mod csv;
mod delimited;
mod drawing;
mod encoder;
mod facet;
mod figures;
pub(super) mod grid;
mod header;
pub(super) mod json_array;
pub(super) mod jsonl;
pub(super) mod lines;
pub(super) mod packed;
pub(super) mod pdf;
mod printer;
mod row;
mod schema;
mod spelling;
pub(super) mod svg;

pub(crate) use book::Book;
pub use book::{Font, Length, Paper, Words};
pub(super) use cell::ColumnType;
pub(crate) use cell::{Cell, Passage, Plain};
pub use choice::Columns;
pub(crate) use csv::append_record as append_csv_record;
pub(crate) use delimited::Style;
pub(super) use encoder::held_back;
pub(crate) use encoder::{Encoder, Report, Setup, View, Writer};
pub(crate) use facet::Facets;
pub(crate) use header::Header;
pub(crate) use pdf::check as check_book;
pub(crate) use printer::{Printed, Printer};
pub(super) use row::Row;

pub(crate) use schema::{Column, Schema, Values};
